"""A live run with the flight recorder on, at full speed."""

from contextlib import closing

from referee.feed import CameraFeed
from referee.flight.packing import Wanted, pack
from referee.flight.recorder import FlightRecorder
from referee.flight.recording import read_recording
from referee.flight.replay import replay
from referee.jobs import Runner
from referee.profiles import Profiles
from referee.records.archive import Archive
from referee.records.recorder import Recorder
from referee.settings import Settings
from referee.watching import Referee

EVERYTHING = Wanted(pictures=True, names=True)


class Camera:
    name, identity, live = "A camera", "camera", True

    def __init__(self, frames):
        self._frames = frames

    def __iter__(self):
        return iter(self._frames)


def fly(folder, frames, start=None, host=None, *, finished=True, **settings):
    """Gives the calls that frames brought. `host` has what is done to the referee, by the number of the next frame."""

    def hosted():
        for number, frame in enumerate(frames):
            if host and number in host:
                host[number](referee)
            yield frame

    settings, camera = Settings(**settings), Camera(hosted())
    recorder = Recorder(Archive(folder, settings.evidence_mb), camera)
    referee = Referee(recorder.take_up(lambda _: True) or start)
    feed = CameraFeed(camera, Profiles(folder), referee, recorder.use)
    with closing(Runner()) as jobs, FlightRecorder(feed, recorder, settings, referee.report, jobs) as flight:
        referee.outputs += [recorder, flight]
        calls = [line.to_json() for report in feed for line in report.lines]
    recorder.close(finished=finished)
    assert (referee.failures, jobs.failures, flight.trouble) == ((), (), None)
    return calls


def packed(folder, wanted=EVERYTHING):
    report = pack(folder, Archive(folder).flights.runs()[0], Settings(), wanted)
    (path := folder / "report.zip").write_bytes(report.content)
    return path


def replayed(path, **options):
    return [line.to_json() for report in replay(read_recording(path), **options) for line in report.lines]
