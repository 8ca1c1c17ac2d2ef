"""Who has which colour, from the first disc to the stored result."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.judge import Status
from referee.rules import CLASSIC, POP_OUT, Result, Side
from referee.sheet import (
    CarriedOver,
    Decide,
    Enter,
    MatchEnd,
    MatchStart,
    Move,
    RoundEnd,
    SwapSides,
    Undo,
    make_teams,
    read_teams,
)
from referee.sheet.commentary import say
from referee.sheet.headlines import say_missing_colour
from tests.support.table import Table

A, B = Side


def teams(names):
    return make_teams(names.split())


def win_for(table, colour, other):
    """From any position with room in the last three columns, whoever is to move."""
    turn = table.judge.sheet.position.turn
    if turn and table.judge.sheet.lineup.colour(turn).name != {"A": "red", "B": "yellow"}[colour]:
        table.drop(other, 5)
    for symbol, column in [(colour, 7), (other, 6)] * 3 + [(colour, 7)]:
        table.drop(symbol, column)
    sheet = table.judge.sheet
    return sheet.lineup.players(sheet.outcome.winner)


def test_discs_left_by_the_last_pair_tie_no_name_and_make_no_round():
    table = Table.after("445", teams=teams("Ann Ben"))
    table.correct(MatchStart(teams=teams("Cat Dan")))
    table.empty()
    assert win_for(table, "B", "A") == ("Cat",)
    assert [each.result for each in table.judge.sheet.rounds] == [Result.WIN]


def test_a_pop_out_match_begun_just_after_its_first_disc_keeps_that_for_the_first_name():
    table = Table.after("1")
    table.correct(MatchStart(POP_OUT, teams=teams("Ann Ben")))
    assert table.drop("B", 2)[-1] == Move(B, 2)
    assert table.judge.sheet.lineup.players(B) == ("Ben",)


def test_a_named_colour_that_is_not_there_leaves_two_names_and_a_warning():
    table = Table(teams=read_teams(["Ann:green", "Ben"]))
    table.empty()
    names = []
    for symbol, column in zip("ABAB", [1, 2, 3, 4], strict=True):
        [move] = table.drop(symbol, column)
        names.append(table.judge.sheet.lineup.last_played(move.player))
    table.correct(Undo())
    assert names == ["Ben", "Ann", "Ben", "Ann"]
    assert say_missing_colour(table.judge.sheet.lineup).startswith("No discs are green. Ben has red. Ann has yellow.")


def test_a_pair_whose_colours_are_known_is_told_them_before_it_plays():
    table = Table.after("12")
    table.correct(MatchStart(teams=teams("Cat Dan"), first=B))
    table.empty()
    assert say(table.entries[-1], table.judge.sheet) == "The frame is empty. Dan has red. Cat has yellow. Cat to start."


OTHER = {"A": "B", "B": "A"}
steps = st.one_of(
    st.tuples(st.just("new match"), st.sampled_from([CLASSIC, POP_OUT])),
    st.tuples(st.sampled_from(["rename", "respell", "empty", "swap"]), st.none()),
    st.tuples(st.sampled_from(["drop", "win"]), st.sampled_from("AB")),
)


class People:
    """What those at the frame take to be so, told without the scoresheet."""

    def __init__(self):
        self.table, self.count, self.discs, self.left_over = Table(first_to=1, teams=teams("a0 b0")), 0, [], False
        self.names, self.first, self.opener, self.swapped, self.won = ["a0", "b0"], None, None, False, False
        self.table.empty()

    def new_names(self):
        self.count += 1
        self.names = [f"a{self.count}", f"b{self.count}"]
        return make_teams(self.names)

    def new_match(self, variant):
        self.table.correct(MatchStart(variant, 1, self.new_names()))
        self.table.show(self.table.rows, 1)
        self.first, self.opener, self.swapped, self.left_over = None, None, False, True

    def rename(self, _):
        self.table.correct(self.table.judge.sheet.renaming(self.new_names()))
        self.first, self.swapped = self.first if self.swapped else self.opener, False

    def respell(self, _):
        self.names[0] += "x"
        self.table.correct(self.table.judge.sheet.renaming(make_teams(self.names)))
        self.swapped = False

    def swap(self, _):
        if self.first:
            self.table.correct(SwapSides())
            self.first, self.swapped = OTHER[self.first], not self.swapped

    def empty(self, _):
        self.table.empty()
        if self.won and not self.left_over:  # a rematch, in which everyone keeps their colour
            self.opener, self.swapped = None, False
        self.discs, self.won, self.left_over = [], False, False

    def drop(self, colour, column=None):
        if self.won or (len(self.discs) > 2 and not column):
            return
        self.discs.append(OTHER[self.discs[-1]] if self.discs else colour)
        self.table.drop(self.discs[-1], column or len(self.discs))
        self.opener, self.left_over = self.opener or self.discs[0], False
        self.first = self.first or self.opener

    def win(self, colour):
        if self.won:
            self.empty(None)
        if self.discs and self.discs[-1] == colour:
            self.drop(None, 5)
        for column in (7, 6, 7, 6, 7, 6, 7):
            self.drop(colour, column)
        self.won, sheet = True, self.table.judge.sheet
        assert sheet.lineup.players(sheet.match.winner) == (self.names[colour != self.first],)


@given(st.lists(steps, max_size=7), st.sampled_from("AB"))
def test_no_order_of_new_match_rename_emptying_and_first_disc_gives_a_win_to_the_wrong_name(order, winner):
    people = People()
    for name, value in [*order, ("win", winner)]:
        getattr(people, name.replace(" ", "_"))(value)


def test_an_earlier_round_is_decided_while_the_next_goes_on_and_may_win_the_match():
    table = Table.after("1212121", first_to=2)
    table.empty()
    table.play("1212121", starter="B")
    table.empty()
    table.play("44")
    assert table.correct(Decide(2, Result.WIN, A))[1:3] == [MatchEnd(A), CarriedOver()]
    assert (table.judge.sheet.match.outcomes, table.play("5")) == ((), [Move(A, 5)])


@pytest.mark.parametrize("kept", [True, False])
def test_nothing_is_called_in_a_pause_and_the_round_goes_on_only_if_its_discs_are_as_they_were(kept):
    table = Table.after("44")
    table.judge.paused = True
    if not kept:
        assert [call for column in (1, 1, 1, 1) for call in table.drop("A", column)] == []
    resumed = table.judge.resume()
    if not kept:
        assert [end.outcome.result for end in resumed if isinstance(end, RoundEnd)] == [Result.ABANDONED]
        assert (table.drop("B", 2), table.status) == ([], Status.PLEASE_EMPTY)
        table.empty()
    assert table.drop("A", 5) == [Move(A, 5)]


def test_discs_that_were_only_entered_by_hand_do_not_hold_up_a_new_match():
    table = Table.after("")
    table.correct(Enter(4))
    table.correct(MatchStart())
    table.empty()
    assert table.drop("A", 4) == [Move(A, 4)]
