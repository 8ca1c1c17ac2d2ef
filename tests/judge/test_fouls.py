import pytest

from referee.judge import Status
from referee.rules import POP_OUT, Cell, Outcome, Position, Result, Side
from referee.sheet import Foul, FoulKind, Move, Resumed, RoundEnd
from tests.support.table import Table, round_after

A, B = Side
ABANDONED = RoundEnd(Outcome(Result.ABANDONED))
FULL_COLUMN = " B...... A...... B...... A...... B...... A......"


def foul(kind, *pairs, player=None):
    return Foul(FoulKind(kind), tuple(Cell(*divmod(pair, 10)) for pair in pairs), player)


FOULS = [
    ("44", "...B... ...AB..", foul("out_of_turn", 51, player=B)),
    ("445", "...AA..", foul("disc_removed", 42, player=B)),
    ("44", "....A.. ...B... ...A...", foul("floating_disc", 53, player=A)),
    ("445", "...B... ....A..", foul("floating_disc", 41, 42, player=B)),
    ("111111", "A......" + FULL_COLUMN, foul("full_column", 17, player=A)),
    ("445", "...BA..", foul("board_shifted", 41, 42)),
    ("445312", "...B... AB.A...", foul("board_shifted", 31, 51)),
    ("1122334", "BBB.... AAAA..B", foul("move_after_end", 71, player=B)),
]


@pytest.mark.parametrize(("moves", "board", "expected"), FOULS)
def test_a_foul_is_flagged_once_and_play_resumes_when_it_is_put_right(moves, board, expected):
    table = Table.after(moves)
    assert table.show(board, seconds=20) == [expected]
    assert (table.status, table.judge.sheet.foul) == (Status.HELD, expected)
    assert table.hide() + table.show(board) == []
    assert table.show(round_after(moves).position.grid) == [Resumed()]
    assert table.show(board) == [expected]


@pytest.mark.parametrize(("moves", "board", "expected"), FOULS)
def test_a_foul_needs_more_than_a_second(moves, board, expected):
    table = Table.after(moves)
    assert table.appear(board, seconds=1) + table.appear(round_after(moves).position.grid) == []


@pytest.mark.parametrize(("moves", "board", "expected"), FOULS)
def test_emptying_ends_a_hold_with_no_resumed(moves, board, expected):
    table = Table.after(moves)
    table.show(board)
    assert table.empty() == ([] if expected.kind is FoulKind.MOVE_AFTER_END else [ABANDONED])
    assert table.status is Status.WATCHING


def test_a_jammed_disc_that_falls_is_the_move():
    table = Table.after("44")
    table.show("....A.. ...B... ...A...")
    assert table.show("...B... ...AA..") == [Resumed(), Move(A, 5)]


def test_a_jammed_disc_of_the_wrong_side_is_out_of_turn_when_it_falls():
    table = Table.after("44")
    table.show("....B.. ...B... ...A...")
    assert table.show("...B... ...AB..") == [foul("out_of_turn", 51, player=B)]


def test_play_that_went_on_round_a_jam_is_caught_up_with_when_it_is_freed():
    table = Table.after("44")
    table.show("....A.. ...B... ...A...")
    assert table.show("....A.. ...B... B..A...") == []
    assert table.show("...B... B..AA..") == [Resumed(), Move(A, 5), Move(B, 1)]


def test_a_disc_left_on_a_full_column_is_flagged_only_once():
    table = Table.after("111111")
    table.show("A......" + FULL_COLUMN)
    assert table.show("A......" + FULL_COLUMN[:-1] + "A", seconds=20) == [Resumed(), Move(A, 7)]


def test_one_legal_move_on_from_the_last_position_resumes_play():
    table = Table.after("44")
    table.show("...B... ...AB..")
    assert table.show("...B... ..AA...") == [Resumed(), Move(A, 3)]


@pytest.mark.parametrize(
    ("moves", "standing", "one_more", "two_more", "played"),
    [
        ("44", "...B... ...AB..", "...B... A..AB..", "...B... AB.AB..", [Move(A, 1), Move(B, 2)]),
        ("445", "...AA..", "B..AA..", "B..AA.A", [Move(B, 1), Move(A, 7)]),
        ("445", "...BA..", "...BA.B", "A..BA.B", [Move(B, 7), Move(A, 1)]),
    ],
)
def test_two_more_discs_let_a_foul_stand(moves, standing, one_more, two_more, played):
    table = Table.after(moves)
    table.show(standing)
    assert table.show(one_more) == []
    assert table.show(two_more) == [Resumed(Position.from_grid(standing.split(), played[0].player)), *played]
    assert table.empty() == [RoundEnd(Outcome(Result.ABANDONED), irregular=True)]


def test_a_second_foul_during_a_hold_is_flagged_too():
    table = Table.after("44")
    table.show("...B... ...AB..")
    assert table.show("...B... ...ABB.") == [foul("out_of_turn", 61, player=B)]
    assert table.show("...ABB.") == [foul("disc_removed", 42, player=B)]


def test_taking_out_two_wrong_discs_one_at_a_time_is_no_new_foul():
    table = Table.after("44")
    table.show("...B... ...AB..")
    table.show("...B... ...ABB.")
    assert table.show("...B... ...AB..") + table.show("...B... ...A...") == [Resumed()]


def test_putting_knocked_discs_back_one_at_a_time_is_not_playing_on():
    table = Table.after("1234567")
    table.show("A...ABA")
    steps = ("AB..ABA", "ABA.ABA", "ABABABA")
    assert [call for step in steps for call in table.show(step)] == [Resumed()]


def test_emptying_a_shifted_column_to_fill_it_again_is_no_new_foul():
    table = Table.after("444512")
    table.show("...A... AB.BB..")
    steps = ("AB..B..", "AB.AB..", "...B... AB.AB..", "...A... ...B... AB.AB..")
    assert [call for step in steps for call in table.show(step)] == [Resumed()]


def test_a_hidden_move_and_a_hidden_foul_are_both_called():
    table = Table.after("44")
    table.hide()
    assert table.show("A..B... A..A...") == [Move(A, 1), foul("out_of_turn", 12, player=A)]


def test_popping_the_other_sides_disc_is_a_shifted_board():
    assert Table.after("445", POP_OUT).show("...BA..") == [foul("board_shifted", 41, 42)]


def test_a_disc_lifted_out_in_plain_view_is_not_taken_for_two_pops_and_a_drop():
    assert Table.after("217", POP_OUT).show("BA.....") == [foul("disc_removed", 71, player=A)]


def test_two_jams_are_each_flagged_once_and_play_resumes_when_both_are_gone():
    table = Table.after("44")
    assert table.show("A...... ...B... ...A...") == [foul("floating_disc", 13, player=A)]
    assert table.show("A.....B ...B... ...A...", seconds=15) == [foul("floating_disc", 73, player=B)]
    assert table.show("...B... ...A...") == [Resumed()]


def test_one_hole_that_looks_like_a_disc_from_the_start_does_not_keep_the_referee_out():
    table = Table()
    assert table.show("B...... ....... .......") == []
    assert [(type(call), call.column) for call in table.show("B...... ....... ...A...")] == [(Move, 4)]


def test_two_columns_that_fall_at_once_are_a_knock_even_in_pop_out():
    assert Table.after("122134", POP_OUT).show("BAAB...") == [foul("board_shifted", 11, 12, 21, 22)]


def test_one_misread_disc_deep_in_a_column_does_not_stop_the_game():
    table = Table.after("444")
    table.misread = {(4, 2): "A"}
    assert table.show("...A... ...B... ...A...", seconds=30) == []
    assert table.show("...A... ...B... B..A...") == [Move(B, 1)]


def test_a_shirt_behind_the_holes_is_no_foul_but_is_not_passed_over_in_silence():
    table = Table.after("44")
    assert table.appear("aa..... aa..... ...B... ...A...", seconds=10) == []
    assert table.status is Status.UNEXPLAINED
    assert table.appear("...B... ...A..A") == [Move(A, 7)]
    assert table.status is Status.WATCHING


def test_playing_on_is_a_way_out_of_a_board_that_cannot_be_explained():
    table = Table.after("")
    table.hide()
    table.show("A.A.A.A")
    assert table.status in (Status.UNEXPLAINED, Status.HELD)
    table.show("ABA.A.A")
    calls = table.show("A...... ABA.A.A")
    assert calls[0].irregular
    assert calls[1:] == [Move(B, 2), Move(A, 1)]


@pytest.mark.parametrize(
    ("drawing", "kind"),
    [("d...... ...B... ...A...", FoulKind.FLOATING_DISC), ("...g... ...A...", FoulKind.DISC_REMOVED)],
)
def test_a_change_of_which_the_film_net_is_fairly_sure_is_a_foul_though_nothing_was_seen_to_move(drawing, kind):
    table = Table.after("44")
    assert [foul.kind for foul in table.appear(drawing, seconds=8)] == [kind]
