"""A signal's exception can strike the reader's thread anywhere, and closing must work all the same."""

import pytest

from vision import Frame
from vision.sources.latest_frame import LatestFrame


def test_the_reader_never_takes_the_lock_that_closing_needs(monkeypatch):
    newest = LatestFrame()
    monkeypatch.setattr(newest.closed, "wait", lambda *_: pytest.fail("a signal could leave its lock held"))
    frames = newest.frames_from(Frame(newest.now(), None))
    next(frames)
    newest.put("a picture")
    assert next(frames).image_bgr == "a picture"
    newest.closed.set()
    assert list(frames) == []
