"""The runner of background work."""

import threading
from contextlib import closing

import pytest

from referee.jobs import Runner
from tests.support.served import until


@pytest.fixture
def runner():
    with closing(Runner()) as runner:
        yield runner


def test_a_failure_is_logged_and_warned_of_until_that_kind_of_work_goes_well(runner, caplog):
    runner.lane("The disk").start(lambda: 1 / 0).result()
    runner.lane("The voice").start(lambda: None).result()
    assert ([each.split(" has")[0] for each in runner.failures], "ZeroDivisionError" in caplog.text) == (
        ["The disk"],
        True,
    )
    runner.lane("The disk").start(lambda: None).result()
    assert runner.failures == ()


def test_whoever_waits_for_a_job_gets_its_failure(runner):
    with pytest.raises(ZeroDivisionError):
        runner.lane("The disk").ask(lambda: 1 / 0).result()


def test_a_stalled_lane_holds_up_no_other_and_keeps_its_order(runner):
    released, done = threading.Event(), []
    for job in (released.wait, lambda: done.append("first"), lambda: done.append("second")):
        runner.lane("The disk").start(job)
    runner.lane("The voice").start(lambda: done.append("said")).result()
    released.set()
    runner.lane("The disk").finish()
    assert done == ["said", "first", "second"]


def test_a_repeated_job_goes_on_after_a_failure(runner):
    tries = []
    runner.repeat("The disk", lambda: tries.append(None) or 1 / 0, 0.001)
    assert until(lambda: len(tries) > 2 and runner.failures)
