"""The camera is fooled, and the referee sees through it or takes its own calls back."""

import pytest

from referee.judge import Status
from referee.rules import Cell, Position, Side
from referee.sheet import Accept, Enter, Foul, FoulKind, Joined, MatchEnd, Move, Resumed, RoundEnd, Undo
from tests.support.client import followed_by_a_client
from tests.support.table import Table, round_after, with_cell
from vision.colours import TYPICAL

A, B = Side
OWN_UNDO = Undo(by_referee=True)


def test_a_hole_that_is_misread_for_minutes_costs_no_more_than_for_a_second():
    table = Table.after("44")
    table.misread = {(1, 1): "A"}
    assert table.show("...B... ...A...", seconds=600) == []
    assert table.drop("A", 7) == [Move(A, 7)]


def test_a_faint_disc_is_called_if_it_was_seen_to_fall_and_only_then():
    table = Table.after("44")
    assert table.appear("...B... f..A...", seconds=8) + table.appear("...B... ...A...") == []
    assert table.drop("f", 1, seconds=5) == [Move(A, 1)]


def test_a_fall_makes_no_disc_in_a_hole_that_is_plainly_empty():
    assert Table.after("44").fall(1, 1) == []


def test_a_tray_behind_the_bottom_holes_is_seen_through_at_the_first_drop():
    table = Table()
    table.show("..xx...")
    first = table.drop("A", 4, seconds=3)[-1]
    assert table.drop("B", 3)[-1] == Move(first.player.other, 3)
    assert table.judge.sheet.position.count() == 2


def test_a_game_that_was_joined_with_a_false_disc_is_joined_again_without_it():
    table = Table()
    table.show("AB...x.")
    calls = table.show("AB...A.")
    assert calls == [Joined(Position.from_grid(["AB....."]), corrected=True), Move(A, 6)]


def test_a_fall_towards_a_disc_that_nobody_saw_come_shows_that_its_hole_was_empty():
    table = Table()
    table.show("...A...")
    assert table.fall(4, 1)[-1] == Move(A, 4)
    assert table.judge.sheet.position.count() == 1


def test_a_false_win_is_taken_back_and_the_round_stays_regular():
    table = Table.after("112233", first_to=1)
    won = table.appear("BBB.... AAAA...", seconds=2)
    assert [type(call) for call in won] == [Move, RoundEnd, MatchEnd]
    assert table.appear("BBB.... AAA....") == [OWN_UNDO]
    assert table.status is Status.WATCHING
    assert table.play("774")[-2:] == [RoundEnd(round_after("112233774").outcome), MatchEnd(A)]


def test_a_win_that_was_seen_to_fall_stands_when_its_disc_is_lifted():
    table = Table.after("1122334")
    assert table.show("BBB.... AAA....", seconds=10) == []
    assert table.judge.sheet.outcome.winner is A


def test_a_false_move_is_taken_back_from_under_the_real_one_that_follows():
    table = Table.after("44")
    assert table.appear("...B... a..A...", seconds=8) == [Move(A, 1)]
    assert [type(call) for call in table.drop("A", 7, seconds=5)] == [Foul]
    assert table.appear("...B... ...A..A") == [OWN_UNDO, OWN_UNDO, Move(A, 7)]
    assert not table.judge.sheet.irregular


def test_a_false_foul_is_taken_back():
    table = Table.after("44")
    assert [type(call) for call in table.appear("...B... B..A...")] == [Foul]
    assert table.appear("...B... ...A...") == [OWN_UNDO]


def test_a_jam_that_is_glimpsed_falling_free_was_a_jam():
    table = Table.after("445533")
    rows = table.rows
    table.appear(with_cell(rows, 1, 6, "A"), seconds=4)
    for row, symbol in ((4, "v"), (2, "v"), (1, "A")):
        table.appear(with_cell(with_cell(rows, 1, 6, "?"), 1, row, symbol), seconds=0)
    assert table.appear(with_cell(rows, 1, 1, "A")) == [Resumed(), Move(A, 1)]


def test_a_jammed_disc_that_grows_faint_is_still_there():
    table = Table.after("44")
    table.show(jammed := with_cell(table.rows, 1, 5, "A"))
    table.misread = {(1, 5): "o"}
    assert (table.appear(jammed), table.status) == ([], Status.HELD)


def test_play_resumes_soon_after_the_offending_disc_is_lifted():
    table = Table.after("44")
    rows = table.rows
    table.drop("B", 1, seconds=3)
    assert table.show(rows, seconds=1.4) == [Resumed()]


def test_discs_in_three_columns_after_an_unseen_emptying_are_moves_rather_than_leftovers():
    table = Table.after("1234567123")
    table.hide()
    assert [type(call) for call in table.show("A.B.A..", seconds=8)] == [RoundEnd, Move, Move, Move]


def test_a_drop_that_is_read_late_goes_before_the_next_one_if_it_was_seen_to_fall_first():
    table = Table.after("44")
    table.fall(1, 1, seconds=1.2)
    calls = table.show(with_cell(table.rows, 7, 1, "B"), seconds=0.3)
    assert calls + table.appear(with_cell(table.rows, 1, 1, "A")) == [Move(A, 1), Move(B, 7)]


def test_a_new_colour_that_was_called_for_the_wrong_side_moves_over_when_the_old_one_shows():
    table = Table.after("1122334")
    table.empty()
    table.drop("C", 1, seconds=8)
    stays = "AB"[table.judge.sheet.position[Cell(1, 1)] is B]
    table.drop(stays, 2, seconds=5)
    assert table.judge.sheet.position[Cell(2, 1)] == stays


def test_hidden_moves_are_put_in_order_again_when_the_colour_of_one_proves_to_be_misread():
    table = Table.after("1345")
    table.hide(2)
    table.appear("ABBAB.B", seconds=8)
    table.appear("ABBAB.A", seconds=8)
    sheet = table.judge.sheet
    assert (sheet.position, sheet.foul, sheet.irregular) == (round_after("134572").position, None, False)


def test_two_false_fouls_take_two_undos():
    table = Table.after("44")
    assert [type(call) for call in table.appear("...B... B..A...") + table.appear("...B... B..A..B")] == [Foul, Foul]
    assert table.appear("...B... ...A...") == [OWN_UNDO, OWN_UNDO]


def test_a_foul_that_was_let_stand_by_a_false_move_is_held_again_with_no_undo_of_the_resumption():
    table = Table.after("44")
    (foul,) = table.drop("B", 1, seconds=3)
    table.drop("A", 7)
    rows = table.rows
    assert [type(call) for call in table.appear(with_cell(rows, 6, 1, "B"), seconds=1.15)] == [Resumed, Move, Move]
    assert table.appear(rows)[-1] == foul
    assert followed_by_a_client(table.entries).stacks == round_after("44").position.stacks
    assert not table.judge.sheet.irregular


def test_a_called_disc_that_was_glimpsed_falling_and_is_soon_lifted_is_a_foul_and_no_mistake():
    table = Table.after("44")
    rows = table.rows
    table.appear(with_cell(rows, 1, 4, "v"), seconds=0)
    assert table.appear(with_cell(rows, 1, 1, "A"), seconds=0.5) == [Move(A, 1)]
    assert [type(call) for call in table.appear(rows, seconds=8)] == [Foul]


def test_a_disc_that_is_lifted_is_not_taken_for_the_fall_of_another():
    table = Table.after("44")
    rows = table.rows
    for row in range(2, 7):
        table.appear(with_cell(rows, 1, row, "v"), seconds=0)
    assert table.appear(with_cell(rows, 1, 1, "A"), seconds=0.6) == []


def test_from_a_camera_that_never_sees_a_fall_a_foul_that_goes_was_put_right():
    table = Table.after("445533", sees_falls=False)
    table.show("..BBB.. B.AAA..")
    assert table.show("..BBB.. ..AAA..") == [Resumed()]


def test_it_never_undoes_past_a_persons_correction_but_states_the_position_again():
    table = Table.after("44")
    table.appear("...B... A..A...")
    table.correct(Enter(7))
    calls = table.fall(1, 1, seconds=8)
    assert OWN_UNDO not in calls
    assert table.judge.sheet.position.grid[-1][-1] == "B"


def test_a_disc_that_hovers_over_a_column_counts_for_less_than_one_that_falls():
    table = Table.after("44")
    table.appear(["v......", *round_after("44").position.grid], seconds=1)
    table.misread = {(1, 1): "."}
    assert table.appear("...B... A..A...") == []


def test_a_lifted_disc_is_not_taken_for_one_that_falls():
    table = Table.after("445")
    table.correct(Undo())
    assert table.show("...B... ...A...") == []


def test_a_real_drop_into_an_overruled_cell_is_called_although_it_looks_no_different():
    table = Table.after("44")
    table.appear("...B... A..A...")
    table.correct(Undo())
    assert table.fall(1, 1) == [Move(A, 1)]


@pytest.mark.parametrize(("side", "last"), [("A", Move(A, 5)), ("B", Foul(FoulKind.OUT_OF_TURN, (Cell(5, 2),), B))])
@pytest.mark.parametrize("sees_falls", [True, False])
def test_a_disc_that_lands_on_one_that_was_undone_shows_that_both_are_there(side, last, sees_falls):
    table = Table.after("4", sees_falls=sees_falls)
    table.drop("B", 5)
    table.correct(Undo())
    table.appear(table.rows)
    assert table.drop(side, 5, seconds=6) == [Move(B, 5), last]
    assert table.judge.overruled == ()


def test_letting_it_stand_keeps_an_undone_disc_and_the_one_on_top_of_it():
    table = Table.after("45")
    table.correct(Undo())
    table.drop("B", 5, seconds=6)
    table.correct(Accept())
    assert table.judge.sheet.position.grid[-2:] == ["....B..", "...AB.."]


def test_a_disc_that_was_undone_stays_so_when_an_earlier_acceptance_is_undone_too():
    table = Table.after("44")
    table.correct(Accept())
    table.drop("A", 5)
    table.correct(Undo())
    table.correct(Undo())
    assert (table.appear(table.rows), table.judge.overruled) == ([], (Cell(5, 1),))


def test_no_disc_of_another_colour_is_imagined_in_an_overruled_cell():
    table = Table.after("445", sees_falls=False)
    table.correct(Undo())
    table.drop("A", 1)
    assert [type(call) for call in table.drop("A", 2, seconds=5)] == [Foul]


def test_a_row_of_things_that_is_no_game_does_not_keep_the_first_drop_from_being_called():
    table = Table()
    table.show("xxxxxxx")
    assert table.status is Status.PLEASE_EMPTY
    assert table.drop("A", 3, seconds=1)[-1].column == 3
    assert table.status is Status.WATCHING


def test_a_false_disc_from_the_start_does_not_teach_its_colour_to_a_side():
    table = Table()
    table.show("x......")
    for symbol, column in zip("ABAB", (4, 5, 6, 7), strict=True):
        table.drop(symbol, column)
    assert {colour.rgb for colour in table.judge.sheet.lineup.colours} == {TYPICAL["red"], TYPICAL["yellow"]}


def test_two_discs_that_look_like_holes_are_no_knock_when_a_third_lands():
    table = Table.after("44")
    calls = [table.drop(symbol, column, seconds=5) for symbol, column in zip("AB", (1, 2), strict=True)]
    table.misread = {(1, 1): "o", (2, 1): "o"}
    calls.append(table.drop("A", 7, seconds=5))
    assert [call for each in calls for call in each] == [Move(A, 1), Move(B, 2), Move(A, 7)]


def test_a_disc_that_was_seen_to_fall_was_real_however_soon_it_goes():
    table = Table.after("11111")
    before = table.rows
    assert table.drop("B", 1, seconds=0.5) == [Move(B, 1)]
    assert [type(call) for call in table.appear(before)] == [Foul]


def test_a_glimpse_of_a_fall_counts_for_a_disc_that_is_read_late():
    table = Table.after("44")
    rows = table.rows
    table.appear(with_cell(rows, 1, 4, "v"), seconds=0)
    table.appear(rows, seconds=1.5)
    assert table.appear(with_cell(rows, 1, 1, "f")) == [Move(A, 1)]


def test_a_doubtful_win_is_called_late_but_is_called():
    table = Table.after("112233")
    assert table.appear("BBB.... AAAa...", seconds=1.25) == []
    assert table.appear("BBB.... AAAa...")[0] == Move(A, 4)


def test_holes_that_flicker_for_seconds_make_no_move():
    table, calls = Table.after("44"), []
    rows = table.rows
    for row in [6, 5, 4] * 30:
        calls += table.appear(with_cell(with_cell(rows, 1, row, "v"), 1, 4 + row % 3, "v"), seconds=0)
    assert calls + table.appear(rows) == []


def test_a_half_emptied_frame_is_not_taken_for_a_new_game():
    table = Table.after("1234567123456712345671")
    assert table.judge.sheet.outcome
    assert table.show("..AB... ..BA... ..AB...", seconds=20) == []


@pytest.mark.parametrize("first", ["C", "A"], ids=["the new colour starts", "the old one starts"])
def test_discs_of_another_colour_start_a_new_match_in_which_the_old_colour_keeps_its_side(first):
    table = Table.after("1122334")
    table.empty()
    second = "A" if first == "C" else "C"
    table.drop(first, 1, seconds=1.5)
    table.drop(second, 2, seconds=3)
    sheet = table.judge.sheet
    assert sheet.earlier == ()
    assert [colour.name for colour in sheet.lineup.colours] == ["red", "blue"]
    assert sheet.position.grid[-1] == f"{first}{second}.....".replace("C", "B")


def test_a_first_sight_is_not_taken_back_until_another_can_take_its_place():
    table = Table()
    table.misread = dict.fromkeys([(column, 1) for column in (1, 2, 3, 4)], "A")
    table.appear("", seconds=0.7)
    table.misread = {}
    assert table.appear("....??? ....... ....... ....... ....... .......") == []
    table.empty()
    assert [call.column for call in table.drop("A", 4)] == [4]


def test_a_faint_thing_of_neither_colour_that_nobody_saw_fall_starts_no_new_match():
    table = Table.after("4455")
    table.show("", seconds=6)
    table.drop("A", 3)
    assert table.appear("x.A....", seconds=8) == []


def test_a_disc_that_was_long_too_faint_to_call_takes_its_place_before_later_ones():
    table = Table.after("44", sees_falls=False)
    table.appear("...B... m..A...", seconds=2)
    table.appear("...B... m..A..B", seconds=0.5)
    table.appear("...B... A..A..B")
    (round_,) = table.judge.sheet.rounds
    assert (round_.moves, round_.irregular) == ("4417", False)


def test_a_disc_that_faintly_seems_of_the_other_colour_has_not_been_taken_out():
    table = Table.after("4453")
    table.misread = {(5, 1): "B"}
    assert table.appear(table.rows, seconds=10) == []
