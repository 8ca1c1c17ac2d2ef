"""What the LEDs are told, as the referee's view comes and goes."""

import itertools
from dataclasses import replace

import pytest

from hardware import shows
from referee.judge import Status
from referee.lights import Lights
from referee.settings import Settings
from referee.sheet import Restart
from tests.support.table import Table, report_of


@pytest.fixture
def lit(monkeypatch):
    """Gives the colours that are on, some seconds after the lights have been told of these reports."""
    monkeypatch.setattr(shows.time, "monotonic", itertools.cycle([0, 9]).__next__)

    def lit(*reports):
        lights = Lights(Settings(), reports[0].sheet)
        for report in reports:
            lights.show(report)
        lights.colours()
        return {tuple(bool(level) for level in colour) for colour in lights.colours() if any(colour)}

    return lit


WHITE = (True, True, True)


@pytest.mark.parametrize("status", [Status.SEARCHING, Status.BLOCKED, Status.TOO_DARK, Status.CAMERA_LOST])
def test_they_go_white_while_the_referee_cannot_see_but_not_for_a_passer_by(lit, status):
    table = Table.after("44")
    well, passing, lost = report_of(table), report_of(table, 0.5, status), report_of(table, 2, status)
    assert lit(well, passing, lost) == {WHITE}
    assert lit(well, passing) == lit(well, lost, report_of(table, 3)) == lit(well) != {WHITE}


def test_stored_discs_and_a_restarted_round_get_a_colour_of_their_own(lit):
    stored, restarted = Table(), Table.after("44")
    stored.appear("AAAABBB")
    playing = lit(report_of(restarted))
    restarted.correct(Restart())
    (colour,) = lit(report_of(restarted))
    assert (colour in {WHITE, *playing}, len(lit(report_of(stored)) - {WHITE})) == (False, 1)


def test_nobody_is_to_move_during_a_pause(lit):
    report = report_of(Table.after("44"))
    assert lit(report, replace(report, paused=True)) - lit(report) == {WHITE}
