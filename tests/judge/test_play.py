import pytest

from referee.judge import Status
from referee.rules import CLASSIC, FIVE, POP_OUT, Outcome, Position, Result, Side
from referee.sheet import Joined, MatchEnd, Move, Pop, RoundEnd
from tests.support.table import DRAWN_GAME, Table, round_after
from vision import Sight

A, B = Side
ABANDONED = RoundEnd(Outcome(Result.ABANDONED))


def test_each_drop_is_called_and_the_win_with_it():
    calls = Table.after("").play("1122334")
    assert calls[:2] == [Move(A, 1), Move(B, 1)]
    assert calls[6:] == [Move(A, 4), RoundEnd(round_after("1122334").outcome)]


def test_a_drop_is_called_within_a_third_of_a_second():
    assert Table.after("4").show("..BA...", seconds=0.3) == [Move(B, 3)]


def test_what_nobody_saw_fall_and_is_gone_within_a_second_was_no_disc():
    table = Table.after("4")
    assert table.appear("..BA...", seconds=0.9) + table.appear("...A...") == []


def test_a_disc_that_just_appears_is_called_within_two_seconds():
    assert Table.after("4").appear("..BA...", seconds=1.9) == [Move(B, 3)]


def test_a_full_grid_is_a_draw():
    assert Table.after("").play(DRAWN_GAME)[-1] == RoundEnd(Outcome(Result.DRAW))


def test_four_is_not_enough_in_five_in_a_row():
    assert Table.after("112233", FIVE).play("4") == [Move(A, 4)]


def test_a_pop_is_called_even_from_a_column_of_one_colour():
    table = Table.after("4445", POP_OUT)
    assert table.play("p4") == [Pop(A, 4)]
    assert table.play("p5") == [Pop(B, 5)]


def test_popping_the_last_disc_is_a_pop_and_not_an_emptying():
    assert Table.after("12p1", POP_OUT).empty() == [Pop(B, 2)]


def test_emptying_mid_round_abandons_it_and_either_side_starts_the_next():
    table = Table.after("445")
    assert table.empty() == [ABANDONED]
    assert table.play("3", starter="B") == [Move(B, 3)]


def test_a_slow_emptying_is_no_foul():
    table = Table.after("1234567")
    calls = [call for gone in range(1, 8) for call in table.show(["." * gone + "ABABABA"[gone:]], seconds=1.5)]
    assert calls == [ABANDONED]


def test_emptying_after_the_end_is_no_call_however_long_it_takes():
    table = Table.after("1122334")
    assert table.show(".BB.... .AAA...", seconds=20) == []
    assert table.status is Status.ROUND_OVER
    assert table.empty() == []
    assert table.status is Status.WATCHING


def test_a_match_ends_at_n_wins_and_emptying_starts_another():
    table = Table.after("1122334", first_to=2)
    table.empty()
    assert table.play("1212121")[-1] == MatchEnd(A)
    table.empty()
    assert table.judge.sheet.match.outcomes == ()
    assert isinstance(table.play("1212121")[-1], RoundEnd)


def test_a_game_under_way_is_joined_with_no_moves():
    table = Table()
    assert table.show("..ABA..") == [Joined(Position.from_grid(["..ABA.."], turn=B))]
    assert table.show("..ABAB.") == [Move(B, 6)]


@pytest.mark.parametrize("side", Side)
def test_with_equal_counts_the_next_disc_says_whose_turn_it_was(side):
    table = Table()
    table.show("..AB...")
    assert table.show(f"..AB{side}..") == [Move(side, 5)]


@pytest.mark.parametrize(
    "stored",
    ["BBB.... AAAA...", round_after(DRAWN_GAME).position.grid, "AA.AA.B", "A...... ...B..."],
    ids=["won", "full", "impossible", "floating"],
)
def test_stored_discs_give_no_call_and_nor_does_emptying_them(stored):
    table = Table()
    assert table.show(stored) == []
    assert table.status is Status.PLEASE_EMPTY
    assert table.empty() == []
    assert table.play("4") in ([Move(A, 4)], [Move(B, 4)])


def test_what_is_left_of_stored_discs_is_not_joined():
    table = Table()
    table.show("BBB.... AAAA...")
    assert table.show("..B.... ..AA...") + table.empty() == []


def test_one_hole_that_stays_unsure_does_not_keep_the_referee_out():
    table = Table()
    table.show("?......")
    assert table.show("?..A...") == [Move(A, 4)]


def test_hidden_moves_are_called_in_their_only_order():
    table = Table.after("44")
    table.hide()
    assert table.status is Status.BLOCKED
    assert table.show("...B... .B.A.A.") == [Move(A, 6), Move(B, 2)]


def test_hidden_moves_whose_order_is_uncertain_are_marked_inferred():
    table = Table.after("44")
    table.hide()
    calls = table.show("...B... AB.A.A.")
    assert calls == [Move(A, 1, inferred=True), Move(B, 2, inferred=True), Move(A, 6, inferred=True)]


def test_a_reply_to_a_hidden_move_is_no_foul():
    table = Table.after("44")
    assert table.show("??..... ??.B... ??.A..B", seconds=20) == []
    assert table.show("...B... A..A..B") == [Move(A, 1), Move(B, 7)]


def test_discs_that_show_one_by_one_wait_for_those_still_hidden():
    table = Table.after("44")
    table.hide()
    assert table.show(["....???"] * 4 + ["...B???", "A..A???"], seconds=1) == []
    assert [call.column for call in table.show("...B..B A..A..A")] == [7, 7, 1]


def test_a_hidden_win_is_called_before_the_disc_that_came_after():
    table = Table.after("112233")
    table.hide()
    calls = table.show("BBB.... AAAA..B")
    assert calls[:2] == [Move(A, 4), RoundEnd(round_after("1122334").outcome)]
    assert [call.kind for call in calls[2:]] == ["move_after_end"]


def test_a_round_that_began_out_of_sight_is_caught_up_with():
    table = Table.after("1122334")
    table.hide()
    assert table.show(".....A. .....B.") == [Move(B, 6), Move(A, 6)]


def test_when_either_side_may_have_started_the_next_disc_is_never_out_of_turn():
    for side in Side:
        table = Table.after("")
        table.hide()
        assert len(table.show("A.....B")) == 2
        assert [call for call in table.show(f"A..{side}..B") if not isinstance(call, Joined)] == [Move(side, 4)]
        assert table.judge.sheet.rounds[0].replay(CLASSIC).position.grid[-1] == f"A..{side}..B"


def test_a_hidden_pop_and_drop_are_both_called():
    table = Table.after("4452", POP_OUT)
    table.hide()
    assert table.show(".B.BA.B") == [Pop(A, 4), Move(B, 7)]


def test_a_camera_carried_round_keeps_the_columns_numbers():
    table = Table.after("121")
    table.hide(sight=Sight.NO_FRAME)
    assert table.show("......A .....BA") == []
    assert table.show("......A ....BBA") == [Move(B, 3)]


def test_a_move_made_while_the_camera_was_carried_round_is_called():
    table = Table.after("121")
    table.hide(sight=Sight.NO_FRAME)
    assert table.show("......A B....BA") == [Move(B, 7)]


def test_each_photo_is_believed_at_once():
    table = Table()
    assert table.photo("") == []
    assert table.photo("...A...") == [Move(A, 4)]
    assert table.photo("...A... ..BA...") == [Move(B, 3), Move(A, 4)]
    assert table.photo("") == [ABANDONED]


@pytest.mark.parametrize(
    ("sight", "status"),
    [
        (Sight.NO_FRAME, Status.SEARCHING),
        (Sight.TOO_DARK, Status.TOO_DARK),
        (Sight.NO_PICTURE, Status.CAMERA_LOST),
        (Sight.FRAME, Status.BLOCKED),
    ],
)
def test_the_status_says_why_nothing_is_seen_and_the_game_survives_it(sight, status):
    table = Table.after("44")
    assert table.hide(seconds=60, sight=sight) == []
    assert table.status is status
    assert table.play("3") == [Move(A, 3)]
    assert table.status is Status.WATCHING
