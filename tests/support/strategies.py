"""What Hypothesis draws for the property-based tests: any JSON, rounds, corrections and meddled games."""

from contextlib import suppress

from hypothesis import strategies as st

from referee.rules import VARIANTS, Ply, Position, Round, Side
from referee.sheet import (
    Accept,
    Change,
    DeclareDraw,
    Enter,
    MatchStart,
    RefusedError,
    Rename,
    Resign,
    Restart,
    SwapSides,
    Undo,
    read_teams,
)
from tests.support.table import Table

anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@st.composite
def rounds(draw, variant=None):
    played = Round(variant or draw(st.sampled_from(list(VARIANTS.values()))))
    for _ in range(draw(st.integers(0, 70))):
        if not played.outcome:
            played = played.play(draw(st.sampled_from(played.legal_plies())))
    return played


ANN_AND_BEN = read_teams(["Ann", "Ben"])

sides, columns = st.sampled_from(Side), st.integers(1, 7)

corrections = st.one_of(
    st.sampled_from([Undo(), Undo(), Restart(), DeclareDraw(), SwapSides(), Rename(ANN_AND_BEN), MatchStart()]),
    st.builds(Enter, columns, st.booleans()),
    st.builds(Change, st.integers(1, 6), columns),
    st.builds(Accept, st.none() | sides),
    st.builds(Resign, sides),
)


def meddled_with(variant, steps):
    """A game in which discs of any side are dropped, and any correction is tried."""
    table, stacks = Table.after("", variant, first_to=2), Position()
    for step in steps:
        if isinstance(step, tuple):
            stacks = stacks.after(Ply(*step)) if stacks.height(step[1]) < 6 else Position()
            table.photo(stacks.grid)
        else:
            with suppress(RefusedError):
                table.correct(step)
    return table


meddling = st.builds(
    meddled_with,
    st.sampled_from(list(VARIANTS.values())),
    st.lists(st.tuples(sides, columns) | corrections, min_size=15, max_size=50),
)
