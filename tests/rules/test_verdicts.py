from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.rules.verdict import verdict_on
from referee.sheet.verdict_words import say_verdict
from tests.support.table import DRAWN_GAME, round_after

NAMES = {"A": "red", "B": "yellow"}


def grid_of(rows):
    return ["......."] * (5 - rows.count("/")) + rows.split("/")


@pytest.mark.parametrize(
    ("rows", "finding", "words"),
    [
        (".......", "in_play", "Nobody has four in a row yet."),
        ("AAA..../BBBB...", "won", "Yellow has won, along row 1 from column 1 to 4."),
        ("A....../A....../A.....B/A.BB.BB", "won", "Red has won, up column 1."),
        ("AAA..../BBBB..?", "won", "Yellow has won"),
        ("?....../......./...A...", "in_play", "Nobody"),
        ("BB...../AAA?...", "unsure", "can't be read"),
        ("AAA?.../BBBB...", "unsure", "can't be read"),
        ("...A.../..B....", "impossible", "above a gap"),
        ("AA.A..B", "impossible", "too many discs"),
        ("AA.A.?B", "in_play", "Nobody"),
        ("AAAA.../BBBB...", "impossible", "Both colours"),
    ],
)
def test_a_verdict_says_what_the_discs_settle(rows, finding, words):
    verdict = verdict_on(grid_of(rows))
    assert (verdict.finding, words in say_verdict(verdict, NAMES)) == (finding, True)


def test_a_full_frame_is_a_draw_unless_a_top_hole_may_be_empty():
    top, *rest = round_after(DRAWN_GAME).position.grid
    assert verdict_on([top, *rest]).finding == "draw"
    assert verdict_on(["?" + top[1:], *rest]).finding == "unsure"


@given(st.integers().map(Random), st.sets(st.integers(0, 41), max_size=8))
def test_unread_cells_make_a_verdict_unsure_but_never_wrong(rng, unread):
    game = round_after("")
    while not game.outcome and rng.random() > 0.03:
        game = game.play(rng.choice(game.legal_plies()))
    whole = verdict_on(game.position.grid)
    assert (whole.winner, whole.lines) == ((game.outcome.winner, game.outcome.lines) if game.outcome else (None, ()))
    symbols = "".join("?" if n in unread else symbol for n, symbol in enumerate("".join(game.position.grid)))
    partial = verdict_on([symbols[n : n + 7] for n in range(0, 42, 7)])
    assert (partial.finding, partial.winner) in ((whole.finding, whole.winner), ("unsure", None))
