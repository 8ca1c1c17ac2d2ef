"""A live run with the flight recorder on, at full speed."""

from calibration.store import Profiles
from referee.feed import CameraFeed
from referee.flight.recorder import FlightRecorder
from referee.records.archive import Archive
from referee.records.recorder import Recorder
from referee.settings import Settings
from referee.watching import Referee


class Camera:
    name, identity, live = "A camera", "camera", True

    def __init__(self, frames):
        self._frames = frames

    def __iter__(self):
        return iter(self._frames)


def fly(folder, frames, start=None, **settings):
    """Gives the calls."""
    settings, referee, camera = Settings(**settings), Referee(start), Camera(frames)
    recorder = Recorder(Archive(folder, settings.evidence_mb), camera)
    feed = CameraFeed(camera, Profiles(folder), referee, recorder.use)
    with FlightRecorder(feed, recorder, settings, referee.report) as flight:
        referee.outputs += [recorder, flight]
        calls = [line.to_json() for report in feed for line in report.lines]
    recorder.close(finished=True)
    assert (referee.failures, flight.trouble) == ((), None)
    return calls
