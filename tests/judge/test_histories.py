"""How rival histories are scored, where no call shows it plainly."""

import numpy as np
import pytest

from referee.judge.board import PLACES, Board, BoardEvent, Kind
from referee.judge.tracking import History
from referee.judge.tracking.chances import Chances
from referee.judge.tracking.explaining import Explainer
from referee.judge.tracking.rivals import Rivals, _is_testable
from referee.judge.tracking.sightings import NOWHERE, Sightings
from referee.rules import CLASSIC, Cell, Side
from vision.reading.palette import Palette

A, B = Side
START = History(CLASSIC).after(BoardEvent(Kind.FOUND))


def landed(side, column):
    return BoardEvent(Kind.LANDED, ((Cell(column, 1), side),))


def test_the_later_an_event_was_seen_the_dearer_it_is_to_put_it_first():
    def cost(first_t):
        first = BoardEvent(Kind.LANDED, ((Cell(1, 1), A),), first_t, first_t)
        return (
            History(CLASSIC)
            .after(BoardEvent(Kind.FOUND), first, BoardEvent(Kind.LANDED, ((Cell(2, 1), B),), 5, 5))
            .cost
        )

    assert cost(1) == cost(4) < cost(5.5) < cost(7)


def test_one_fall_does_not_count_both_for_a_jam_and_for_its_end():
    def seen_falling_free(jammed_t):
        sightings, cells, chances = Sightings(), np.array(PLACES), Chances(Palette())
        for t, row in ((10.0, 3), (10.1, 2), (10.2, 1)):
            here = (cells == (1, row)).all(axis=1)
            sightings.note(t, ~NOWHERE, np.where(here, 4, -4), here & (row == 1), here & (row == 1))
        jam = BoardEvent(Kind.JAMMED, ((Cell(1, 4), A),), jammed_t, jammed_t)
        history = History(CLASSIC).after(BoardEvent(Kind.FOUND), jam)
        explainer = Explainer(sightings, chances, history, None, False)
        way = next(explainer.ways(history, Board().changed([(Cell(1, 1), A)])))
        return way.events[-1].kind, way.events[-1].fall > 0

    assert (seen_falling_free(5), seen_falling_free(9.9)) == ((Kind.FREED, True), (Kind.FREED, False))


def test_after_a_foul_only_the_offending_disc_is_expected_to_be_lifted():
    fouled = START.after(landed(A, 4), landed(A, 1))
    offending, other = (fouled.after(BoardEvent(Kind.LEFT, ((Cell(column, 1), "."),))) for column in (1, 4))
    assert offending.cost < other.cost


def test_no_history_has_the_camera_go_round_just_before_an_emptying():
    given, turned, emptied = START.after(landed(A, 1)), BoardEvent(Kind.TURNED), BoardEvent(Kind.EMPTIED)
    assert _is_testable(given.after(turned), given)
    assert _is_testable(given.after(emptied), given)
    assert not _is_testable(given.after(turned, emptied), given)


def test_a_claim_is_as_likely_as_all_the_histories_that_make_it():
    red, yellow = START.after(landed(A, 1)), START.after(landed(B, 1))
    rivals = Rivals((red, yellow, START), tuple(np.log([0.6, 0.3, 0.1])))
    assert rivals.log_odds(lambda history: history.board.count() == 1) == pytest.approx(np.log(9))
    assert rivals.log_odds(lambda history: history is red) == pytest.approx(np.log(1.5))
