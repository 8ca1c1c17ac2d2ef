"""What `vision` makes of the nets' answers."""

import numpy as np
import pytest

from tests.support.table import embedding_of
from vision import Sight
from vision.following.glimpse import DISC, READING_LENGTH, Glimpse, Look
from vision.following.memory import Beliefs, Memory
from vision.following.observer import Observer
from vision.reading.cells import CELLS_WITH_RIM, EMBEDDING_SIZE
from vision.reading.palette import UNTOLD, Palette

ALL = np.ones(CELLS_WITH_RIM)
HOLES_PX = np.zeros((6, 7, 2))


def glimpse_of(disc=0):
    readings = np.full((CELLS_WITH_RIM, READING_LENGTH), -1.0)
    readings[:, DISC] = disc
    return Glimpse(np.zeros((56, 56, 3), np.uint8), readings, 0 * ALL)


@pytest.fixture
def evidence_if(monkeypatch):
    """The evidence of the next picture, if the film net says this of every cell."""
    observer = Observer()

    def evidence(disc, covered=-9, moving=-9):
        looks = (np.zeros((CELLS_WITH_RIM, EMBEDDING_SIZE)), np.zeros((CELLS_WITH_RIM, 3)))
        monkeypatch.setattr(
            Memory, "take_in", lambda *_, **__: Beliefs(disc * ALL, moving * ALL, covered * ALL, *looks)
        )
        return observer.observe(Look(0, Sight.FRAME, glimpse_of(), HOLES_PX)).evidence

    return evidence


@pytest.mark.parametrize("hindrance", ["covered", "moving"])
def test_a_cell_that_is_out_of_view_keeps_its_reading(evidence_if, hindrance):
    evidence_if(-8)
    evidence = evidence_if(5, **{hindrance: 3})
    assert (evidence.in_view.any(), set(evidence.readings.disc)) == (False, {-8})


def test_a_reading_that_only_wavers_is_no_news_unless_it_changes_sides(evidence_if):
    assert evidence_if(-9).readings is evidence_if(-10).readings
    assert [evidence_if(disc).readings.disc[0] for disc in (-3, -0.125, 0.125)] == [-3, -0.125, 0.125]


def test_a_photo_is_read_as_it_stands_whatever_came_before():
    observer = Observer()
    looks = (Look(t, Sight.FRAME, glimpse_of(disc), HOLES_PX, settled=True) for t, disc in enumerate((-9, 3)))
    assert [observer.observe(look).evidence.readings.disc[-1] for look in looks] == [-9, 3]


def test_a_board_that_is_hidden_altogether_gives_no_evidence():
    assert Observer().observe(Look(0, Sight.FRAME)).evidence is None


def test_one_disc_that_was_given_the_wrong_side_does_not_spoil_the_colours():
    embeddings = np.array([embedding_of(symbol) for symbol in "AAABBB"])
    palette = Palette().fitted(embeddings, np.array([0, 0, 1, 1, 1, UNTOLD]))
    assert np.array_equal(palette.embeddings, embeddings[[0, -1]])


def test_two_shades_of_one_sides_colour_are_not_split_between_the_sides():
    known = Palette(np.array([embedding_of("A"), embedding_of("B")]))
    embeddings = np.array([embedding_of("A"), embedding_of("A")])
    embeddings[:, 0] += (-1.4, 1.4)
    assert np.allclose(known.fitted(embeddings).embeddings, known.embeddings)
