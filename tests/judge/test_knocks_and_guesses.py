"""One thing that happens is one event, and what the referee has only guessed is held against nobody."""

import pytest

from referee.judge import Status
from referee.rules import POP_OUT, Cell, Ply, Side
from referee.sheet import ColoursSeen, Enter, Foul, FoulKind, Joined, Move, NoWin, Pop, Resumed, RoundEnd, Undo
from tests.support.afternoon import Afternoon
from tests.support.table import Table, kinds, round_after, with_cell

A, B = Side


@pytest.mark.parametrize("moves", ["3313112", "4757776546", "555566", "172737"])
@pytest.mark.parametrize("sees_falls", [True, False])
def test_top_discs_that_turn_up_in_other_columns_are_one_knock(moves, sees_falls):
    table = Table.after(moves, sees_falls=sees_falls)
    position, rows = table.judge.sheet.position, table.rows
    free = [column for column in range(1, 8) if not position.height(column)]
    tops = [cell for cell, _ in position.discs() if cell.row == position.height(cell.column)]
    for cell, column in zip([*tops, Cell(tops[0].column, tops[0].row - 1)][:3], free[::-1], strict=False):
        rows = with_cell(with_cell(rows, *cell, "."), column, 1, position[cell])
    (call,) = (call for call in table.appear(rows, seconds=10) if not isinstance(call, NoWin))
    assert (call.kind, table.status, table.judge.sheet.position) == (FoulKind.BOARD_SHIFTED, Status.HELD, position)


def test_a_disc_that_is_seen_to_fall_after_a_knock_is_a_drop():
    table = Table.after("1212")
    table.appear("AB.....", seconds=1)
    table.drop("A", 6, seconds=4)
    assert table.drop("B", 7)[-2:] == [Move(A, 6), Move(B, 7)]


def test_two_quick_pops_are_no_knock():
    table = Table.after("1234", POP_OUT)
    assert table.appear(".BAB...", seconds=0.3) + table.appear("..AB...") == [Pop(A, 1), Pop(B, 2)]


def test_a_whole_column_may_stay_in_after_a_round():
    table = Table.after("7777771212121")
    assert table.show("......B ......A " * 3, seconds=8) == []
    assert table.status is Status.PLEASE_EMPTY
    assert kinds(table.drop("B", 3)) == [Resumed, Move]
    table.play("434343")
    assert [(each.winner, each.irregular) for each in table.judge.sheet.rounds] == [(A, False), (B, True)]


def test_clearing_what_stayed_in_makes_no_round_and_a_line_among_it_wins_nothing():
    table = Table.after("1212121")
    assert table.show("A...... " * 4, seconds=8) + table.empty() == []
    assert (len(table.judge.sheet.rounds), table.play("4")) == (1, [Move(A, 4)])


@pytest.mark.parametrize("opener", Side)
@pytest.mark.parametrize("between", ["", "77"])
def test_the_next_disc_says_who_began_hidden_moves_and_the_record_takes_that_order(opener, between):
    table = Table.after("")
    table.hide()
    table.show("...BA.. ...AB..")
    table.play(between)
    if between and opener is not table.judge.sheet.round.plies[0].side:  # then it is a foul: those two were seen
        assert kinds(table.drop(opener, 1, seconds=4)) == [Foul]
        return
    calls = table.drop(opener, 1, seconds=4)
    (round_,) = table.judge.sheet.rounds
    assert (calls[-1], {*kinds(calls)} <= {Joined, Move}) == (Move(opener, 1), True)
    assert (round_.starter, len(round_.moves), round_.is_whole) == (opener, 5 + len(between), True)


def test_a_round_that_is_stated_again_keeps_its_moves():
    table = Table()
    table.misread = {(2, 1): "A"}
    table.empty()
    table.drop("B", 3)
    table.drop("A", 3)
    table.misread = {}
    assert kinds(table.appear(table.rows, seconds=8)) == [Joined]
    assert (table.judge.sheet.rounds[0].moves, table.judge.sheet.rounds[0].is_whole) == ("33", True)


def test_a_hedge_that_passed_for_discs_names_no_colour():
    table = Table()
    table.misread = dict.fromkeys([(1, 1), (2, 1), (3, 1), (3, 2)], "x")
    table.empty()
    table.misread = {}
    table.drop("B", 3, seconds=8)
    named = {
        colour.name for entry in table.entries if isinstance(entry, ColoursSeen) for colour in entry.colours if colour
    }
    assert (named, table.judge.sheet.rounds[0].moves) == ({"yellow"}, "3")


def test_the_camera_may_be_carried_round_in_a_pause(home):
    party = Afternoon(home)
    party.play("11223")
    party.ask("PUT", "pause", paused=True)
    party.columns.reverse()
    party.look()
    party.ask("PUT", "pause", paused=False)
    party.play("54")
    assert [(each["moves"], each["winner"]) for each in party.ask("GET", "matches")[0]["rounds"]] == [("1122334", "A")]


def test_the_starter_alternates_after_a_foul_that_was_let_stand():
    table = Table.after("1")
    table.drop("A", 7, seconds=4)
    table.drop("B", 2)
    table.drop("A", 1)
    assert kinds(table.play("2121"))[-1] is RoundEnd
    table.empty()
    assert table.judge.sheet.due_to_start is B


def test_no_ring_comes_back_on_a_cell_in_which_the_camera_agrees():
    table = Table.after("445")
    table.correct(Undo())
    assert table.judge.overruled == (Cell(5, 1),)
    table.show(round_after("44").position.grid)
    table.correct(Enter(1))
    assert table.judge.overruled == (Cell(1, 1),)
    table.show(table.judge.sheet.position.after(Ply(B, 7)).grid)
    assert table.judge.overruled == ()
