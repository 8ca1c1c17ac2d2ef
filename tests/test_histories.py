"""How rival histories are scored, where no call shows it plainly."""

import numpy as np

from referee.judge.board import PLACES, Board, Event, Kind
from referee.judge.tracking import History
from referee.judge.tracking.beam import _is_testable
from referee.judge.tracking.explaining import Explainer
from referee.judge.tracking.hypotheses import Hypothesis, renewed
from referee.judge.tracking.likelihood import Likelihood, codes
from referee.judge.tracking.sightings import NOWHERE, News, Sightings
from referee.rules import CLASSIC, Cell, Side
from tests.table import embedding_of
from vision.evidence import Readings
from vision.reading.palette import Palette

A, B = Side
START = History(CLASSIC).after(Event(Kind.FOUND))


def landed(side, column):
    return Event(Kind.LANDED, ((Cell(column, 1), side),))


def test_the_later_an_event_was_seen_the_dearer_it_is_to_put_it_first():
    def cost(first_t):
        first = Event(Kind.LANDED, ((Cell(1, 1), A),), first_t, first_t)
        return History(CLASSIC).after(Event(Kind.FOUND), first, Event(Kind.LANDED, ((Cell(2, 1), B),), 5, 5)).cost

    assert cost(1) == cost(4) < cost(5.5) < cost(7)


def test_one_fall_does_not_count_both_for_a_jam_and_for_its_end():
    def seen_falling_free(jammed_t):
        sightings, cells = Sightings(), np.array(PLACES)
        for t, row in ((10.0, 3), (10.1, 2), (10.2, 1)):
            here = (cells == (1, row)).all(axis=1)
            sightings.note(t, ~NOWHERE, np.where(here, 4, -4), News(changed=here & (row == 1)))
        jam = Event(Kind.JAMMED, ((Cell(1, 4), A),), jammed_t, jammed_t)
        history = History(CLASSIC).after(Event(Kind.FOUND), jam)
        way = next(Explainer(sightings, history, None, False).ways(history, Board().changed([(Cell(1, 1), A)])))
        return way.events[-1].kind, way.events[-1].fall > 0

    assert (seen_falling_free(5), seen_falling_free(9.9)) == ((Kind.FREED, True), (Kind.FREED, False))


def test_after_a_foul_only_the_offending_disc_is_expected_to_be_lifted():
    fouled = START.after(landed(A, 4), landed(A, 1))
    offending, other = (fouled.after(Event(Kind.LEFT, ((Cell(column, 1), "."),))) for column in (1, 4))
    assert offending.cost < other.cost


def test_no_history_has_the_camera_go_round_just_before_an_emptying():
    given, turned, emptied = START.after(landed(A, 1)), Event(Kind.TURNED), Event(Kind.EMPTIED)
    assert _is_testable(given.after(turned), given)
    assert _is_testable(given.after(emptied), given)
    assert not _is_testable(given.after(turned, emptied), given)


def test_a_history_banks_nothing_by_putting_a_disc_in_a_hole_that_has_not_changed():
    likelihood, empty = Likelihood(Palette()), codes(Board())
    hypotheses = [Hypothesis(START, empty)]
    for more in ([], [Hypothesis(START.after(landed(A, 1)), empty)]):
        likelihood.take(Readings(np.full(49, -9), np.array([embedding_of(".")] * 49), np.full(49, -0.1)), 0)
        likelihood.classify(empty, empty, empty, NOWHERE, 0)
        hypotheses = renewed(hypotheses + more, likelihood, ~NOWHERE, np.zeros(49))
    assert hypotheses[1].banked <= hypotheses[0].banked
