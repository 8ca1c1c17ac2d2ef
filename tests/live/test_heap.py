"""Freed memory goes back to the system between rounds."""

import psutil
import pytest

from referee.cli.running.heap import USES_GLIBC, HeapTrimmer
from referee.sheet import Restart
from tests.support.matches import enter, recording


def resident_mb():
    return psutil.Process().memory_info().rss / 1e6


@pytest.mark.skipif(not USES_GLIBC, reason="only glibc's heap is trimmed")
def test_room_that_was_freed_between_blocks_in_use_is_given_back_as_the_next_round_starts(tmp_path):
    recorder, referee = recording(tmp_path)
    referee.outputs.append(HeapTrimmer())
    enter(referee, "1122334")
    blocks = [bytes([1]) * 50_000 for _ in range(2000)]  # too small to be mapped one by one
    blocks[:] = blocks[::10]
    before_mb = resident_mb()
    referee.correct(Restart())
    assert before_mb - resident_mb() > 60
    recorder.close(finished=True)
