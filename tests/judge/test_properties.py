import json
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from referee.judge import Status
from referee.rules import CLASSIC, COLUMNS, FIVE, POP_OUT, Position, Round, Side
from referee.sheet import Move, Pop, RefusedError, RoundEnd
from referee.sheet.lines import Line
from tests.support.client import followed_by_a_client
from tests.support.strategies import corrections, rounds
from tests.support.table import Table, with_cell

seeds = st.integers(0, 2**32)


def any_cell(rng):
    return int(rng.integers(1, 8)), int(rng.integers(1, 7))


def misread_something(rng, table):
    """It stays so until this is next called, which is seconds later."""
    table.misread = {any_cell(rng): rng.choice(list("AB.x"))} if rng.random() < 0.5 else {}


def play_badly_seen(rng, table, plies, start):
    """Holes are misread for seconds on end, an arm comes and goes, and some drops are made out of sight."""
    position, shown, calls, unseen = start, start, [], False
    for index, ply in enumerate(plies, 1):
        position = position.after(ply)
        misread_something(rng, table)
        # A disc that is misread from the moment it can first be seen is past any judge.
        for cell in position.differences(shown) | {position.landing(ply.column)}:
            table.misread.pop(cell, None)
        # Two hidden drops have one order; three may have more, and with pops even two may leave no trace.
        unseen = not (unseen or table.judge.sheet.variant.allows_pops) and 1 < index < len(plies) and rng.random() < 0.2
        if unseen:
            calls += table.hide(2)
            continue
        calls += table.show((shown := position).grid, 2)
        rows, (column, row) = table.rows, any_cell(rng)
        for each in range(column, 8):
            rows = with_cell(rows, each, row, "?")
        calls += table.appear(rows, rng.uniform(0, 2)) + table.appear(position.grid, 1.5)
    table.misread = {}
    return calls + table.show(position.grid)


@given(rounds(), seeds)
def test_any_legal_game_seen_badly_gives_exactly_its_moves(played, seed):
    table = Table.after("12", played.variant)
    table.empty()
    calls = play_badly_seen(np.random.default_rng(seed), table, played.plies, Position())
    expected = [(Pop if ply.pop else Move)(ply.side, ply.column) for ply in played.plies]
    assert calls == expected + ([RoundEnd(played.outcome)] if played.outcome else [])


class Mayhem:
    """The discs in a frame, to which anything may be done. Each column is seven symbols, from the bottom."""

    EVENTS = (*["drop"] * 6, "jam", "shake", "lift", "let_out", "knock", "turn", "hide", "misread", "wave", "empty")

    def __init__(self, rng, table):
        self.rng, self.table, self.columns = rng, table, ["......."] * 7

    @property
    def rows(self):
        return ["".join(row) for row in zip(*self.columns, strict=True)][::-1]

    def do(self, event):
        getattr(self, event)(int(self.rng.integers(7)))
        self.table.show(self.rows, self.rng.choice([0.5, 2, 4]))

    def put(self, index, discs):
        self.columns[index] = discs[:7].ljust(7, ".")

    def drop(self, index, gap=""):
        self.put(index, self.columns[index].rstrip(".") + gap + self.rng.choice(list("AB")))
        if self.columns[index][6] != "." and "." in self.columns[index]:
            self.lift(index)

    def jam(self, index):
        self.drop(index, gap=".")

    def shake(self, index):
        self.put(index, self.columns[index].replace(".", ""))

    def lift(self, index):
        self.put(index, self.columns[index].rstrip(".")[:-1])

    def let_out(self, index):
        self.put(index, self.columns[index][1:].replace(".", ""))

    def knock(self, index):
        self.let_out(index)
        self.let_out((index + 2) % 7)

    def turn(self, _):
        self.table.hide(2)
        self.columns.reverse()

    def hide(self, index):
        self.table.hide(3)
        self.drop(index)

    def misread(self, _):
        misread_something(self.rng, self.table)

    def wave(self, index):
        height = len(self.columns[index].rstrip("."))
        self.table.appear(with_cell(self.rows, index + 1, height + 1, "A"), self.rng.uniform(0.2, 2))

    def empty(self, _):
        self.columns = ["......."] * 7


def orderly_game(rng, variant, start):
    """Drops until the round ends, or until there is no room."""
    played = Round.starting_at(start, variant)
    while drops := [ply for ply in played.legal_plies() if not ply.pop]:
        played = played.play(drops[rng.integers(len(drops))])
    return played


def emptied(rng, mayhem, way, variant):
    """The round that is played next, and how many of its plies are made before anyone sees the frame again."""
    table, count = mayhem.table, sum(len(column.replace(".", "")) for column in mayhem.columns)
    table.misread = {}
    if not count:  # only a frame with a disc in it can be emptied
        mayhem.drop(0)
    table.show(mayhem.rows)
    column = int(rng.choice(COLUMNS))
    left = mayhem.columns[column - 1].replace(".", "")[-2:] if way == "with leftovers" and count >= 6 else ""
    played = orderly_game(rng, variant, Position(tuple(tuple(map(Side, left)) * (n == column) for n in COLUMNS)))
    if way == "unseen" and count >= 8:
        table.hide()
        return played, 3
    table.show(played.positions[0].grid, 8)
    return played, 0


@given(
    st.sampled_from([CLASSIC, FIVE, POP_OUT]),
    st.lists(st.sampled_from(Mayhem.EVENTS) | st.sampled_from(Mayhem.EVENTS) | corrections, min_size=5, max_size=40),
    st.sampled_from(["in view", "with leftovers", "unseen"]),
    seeds,
)
def test_after_anything_at_all_an_emptying_and_an_orderly_game_give_the_right_result(variant, steps, way, seed):
    rng = np.random.default_rng(seed)
    mayhem = Mayhem(rng, table := Table.after("12", variant, first_to=2, sees_falls=rng.random() < 0.8))
    table.empty()
    for step in steps:
        with suppress(RefusedError):
            mayhem.do(step) if isinstance(step, str) else table.correct(step)
    played, unseen = emptied(rng, mayhem, way, table.judge.sheet.variant)
    table.show(played.positions[unseen].grid, 8)
    play_badly_seen(rng, table, played.plies[unseen:], played.positions[unseen])
    sheet = table.judge.sheet
    position = Position(sheet.position.stacks[:: -1 if table.judge.from_behind else 1])
    assert position.stacks == played.position.stacks
    assert (sheet.outcome and sheet.outcome.winner) is (played.outcome and played.outcome.winner)
    assert table.status is (Status.ROUND_OVER if played.outcome else Status.WATCHING)


@given(st.lists(st.sampled_from([*Mayhem.EVENTS, "wave", "wave"]), min_size=10, max_size=30), seeds)
def test_a_client_that_follows_undo_stays_right_when_the_referee_changes_its_mind(events, seed):
    mayhem = Mayhem(np.random.default_rng(seed), table := Table.after(""))
    for event in events:
        mayhem.do(event)
        assert followed_by_a_client(table.entries).stacks == table.judge.sheet.position.stacks
    assert json.dumps([Line(entry, 0, datetime.now(UTC), "").to_json() for entry in table.entries])
