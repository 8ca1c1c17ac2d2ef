"""Leftovers, unseen emptyings, jams that stay, and lines made by fouls."""

from referee.judge import Status
from referee.rules import Outcome, Position, Result, Side
from referee.sheet import Award, FoulKind, Move, NoWin, Resumed, RoundEnd
from tests.support.table import Table

A, B = Side
ABANDONED = Outcome(Result.ABANDONED)


def test_leftovers_are_asked_to_be_cleared_and_then_the_round_is_regular():
    table = Table.after("1122334")
    assert table.show("...A...") == []
    assert table.status is Status.PLEASE_EMPTY
    table.empty()
    assert (table.play("5"), table.judge.sheet.irregular) == ([Move(A, 5)], False)


def test_play_that_starts_on_leftovers_is_judged_as_the_discs_lie():
    table = Table.after("1122334")
    table.show("...A...")
    assert table.drop("B", 4) == [Resumed(Position.from_grid(["...A..."], B)), Move(B, 4)]
    assert table.play("51617")[-1].irregular


def test_an_emptying_that_nobody_saw_is_no_foul():
    table = Table.after("1122335")
    table.hide()
    calls = table.show("......B ...AB.A")
    assert calls[0] == RoundEnd(ABANDONED)
    assert sorted((call.player, call.column) for call in calls[1:]) == [(A, 4), (A, 7), (B, 5), (B, 7)]


def test_a_jam_that_is_played_round_is_left_out_and_joins_the_position_if_it_falls():
    table = Table.after("44")
    table.show("A...... ...B... ...A...")
    calls = table.drop("B", 6) + table.drop("A", 7)
    assert calls == [Resumed(Position.from_grid(["...B...", "...A..."], B)), Move(B, 6), Move(A, 7)]
    assert table.show("...B... A..A.BA") == [Resumed(Position.from_grid(["...B...", "A..A.BA"], B))]


def test_a_line_made_out_of_turn_wins_nothing_and_the_other_side_may_still_win():
    table = Table.after("11223")
    foul, no_win = table.drop("A", 4, seconds=3)
    assert (foul.kind, no_win) == (FoulKind.OUT_OF_TURN, NoWin(A))
    table.drop("B", 3)
    assert not any(isinstance(call, RoundEnd) for call in table.drop("A", 5))
    end = table.drop("B", 4)[-1]
    assert (end.outcome.winner, end.irregular) == (B, True)


def test_a_line_by_the_other_side_during_a_hold_wins_at_once():
    table = Table.after("112233")
    table.drop("B", 7, seconds=3)
    resumed, move, end = table.drop("A", 4)
    assert (resumed.irregular, move, end.outcome.winner) == (True, Move(A, 4), A)


def test_a_disc_that_is_lifted_and_played_again_for_a_line_wins_nothing():
    table = Table.after("1122337")
    table.show("BBB.... AAA....")
    calls = table.drop("A", 4) + table.drop("B", 7) + table.show("")
    assert NoWin(A) in calls
    assert calls[-1] == RoundEnd(ABANDONED, irregular=True)


def test_the_host_may_award_a_round_in_which_a_foul_made_a_line():
    table = Table.after("11223")
    table.drop("A", 4, seconds=3)
    assert table.correct(Award(A)) == [Award(A), RoundEnd(Outcome(Result.WIN, A), irregular=True)]
    assert table.empty() == []
