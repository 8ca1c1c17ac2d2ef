"""Records matches without a camera."""

from types import SimpleNamespace

from referee.records.archive import Archive
from referee.records.recorder import Recorder
from referee.rules import CLASSIC, Side, read_plies
from referee.sheet import Enter, MatchStart, Restart, make_teams
from referee.watching import Referee

WEBCAM = SimpleNamespace(name="Camera 0 (HD Webcam)", identity="camera HD Webcam", live=True)
FILM = SimpleNamespace(name="films/party.mp4", identity="film 1234", live=False)


def recording(folder, names=("Ann", "Ben"), source=WEBCAM, variant=CLASSIC, first_to=None):
    recorder, referee = Recorder(Archive(folder), source), Referee(MatchStart(variant, first_to, make_teams(names)))
    referee.outputs.append(recorder)
    return recorder, referee


def enter(referee, *rounds):
    """The first name starts every round."""
    for moves in rounds:
        if referee.report.sheet.outcome:
            referee.correct(Restart())
        for ply in read_plies(moves, referee.report.sheet.position.turn or Side.A):
            referee.correct(Enter(ply.column, ply.pop, ply.side))


def record(folder, *rounds, **terms):
    recorder, referee = recording(folder, **terms)
    enter(referee, *rounds)
    recorder.close(finished=True)
    return recorder.match_id
