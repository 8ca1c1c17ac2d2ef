from functools import reduce

import pytest
from hypothesis import given

from referee.judge import Judge, Status
from referee.rules import POP_OUT, Cell, Outcome, Position, Result, Side
from referee.sheet import (
    Accept,
    Change,
    DeclareDraw,
    Enter,
    MatchEnd,
    MatchStart,
    Move,
    RefusedError,
    Rename,
    Resign,
    Restart,
    Resumed,
    RoundEnd,
    Scoresheet,
    SwapSides,
    Undo,
    read_teams,
)
from tests.support.strategies import ANN_AND_BEN, meddling
from tests.support.table import DRAWN_GAME, Table, round_after
from vision import Sight

A, B = Side


def moves_of(table):
    return [each.moves for each in table.judge.sheet.rounds]


def test_an_undone_move_is_not_called_again_while_the_camera_sees_the_same():
    table = Table.after("445")
    assert table.correct(Undo()) == [Undo()]
    assert table.show("...B... ...AA..") == []
    assert table.show("...B... A..AA..") == [Move(A, 1)]
    assert moves_of(table) == ["441"]


def test_a_move_taken_back_by_agreement_can_be_played_again():
    table = Table.after("445")
    table.correct(Undo())
    assert table.show("...B... ...A...") == []
    assert table.show("...B... ...AA..") == [Move(A, 5)]


def test_undoing_a_winning_move_takes_back_the_round_and_the_match():
    table = Table.after("1122334", first_to=1)
    table.correct(Undo())
    assert (table.judge.sheet.match.outcomes, table.status) == ((), Status.WATCHING)


def test_an_undone_foul_is_dismissed_and_play_goes_on():
    table = Table.after("44")
    table.show("...B... ...AB..")
    table.correct(Undo())
    assert table.show("...B... ...AB..") == []
    assert table.show("...B... A..AB..") == [Move(A, 1)]


def test_a_foul_that_was_put_right_is_passed_over_by_undo():
    table = Table.after("44")
    table.show("...B... ...AB..")
    table.show("...B... ...A...")
    table.correct(Undo())
    assert moves_of(table) == ["4"]


def test_a_disc_that_the_camera_cannot_see_is_entered_played_on_and_emptied_with_the_rest():
    table = Table.after("44")
    assert table.correct(Enter(5)) == [Move(A, 5, entered=True)]
    assert table.show("...B... ...A...") == []
    assert table.show("...BB.. ...A...") == [Move(B, 5)]
    assert table.show("") == [RoundEnd(Outcome(Result.ABANDONED))]
    assert table.show("....A..") == [Move(A, 5)]


def test_entering_the_missed_move_ends_the_foul_that_came_of_it():
    table = Table.after("44")
    table.show("...B... ...A..B")
    assert table.correct(Enter(1)) == [Resumed(), Move(A, 1, entered=True)]
    assert table.show("...B... ...A..B") == [Move(B, 7)]


def test_a_whole_match_can_be_entered_with_no_camera():
    table = Table(first_to=2)
    table.hide(sight=Sight.NO_PICTURE)
    for _ in range(2):
        calls = [call for column in "1212121" for call in table.correct(Enter(int(column), player=None))]
        assert isinstance(calls[7], RoundEnd)
        table.correct(Restart())
    assert [each.winner for each in table.judge.sheet.rounds] == [A, B]


def test_changing_an_earlier_move_replays_the_round():
    table = Table.after("1152334")
    assert table.correct(Change(3, 2)) == [Change(3, 2), RoundEnd(round_after("1122334").outcome)]
    assert moves_of(table) == ["1122334"]


def test_the_board_is_accepted_as_it_stands_after_a_knock():
    table = Table.after("445")
    table.show("...BA..")
    assert table.correct(Accept(B)) == [Resumed(Position.from_grid(["...BA.."], B), entered=True)]
    assert table.show("...BAB.") == [Move(B, 6)]
    (summary,) = table.judge.sheet.rounds
    assert (summary.start_grid[-1], summary.starter, summary.moves, summary.irregular) == ("...BA..", B, "6", True)


def test_undoing_an_acceptance_brings_the_foul_back():
    table = Table.after("445")
    foul = table.show("...BA..")
    table.correct(Accept())
    table.correct(Undo())
    assert table.show("...BA..") == foul


def test_a_restart_abandons_the_round_once():
    table = Table.after("445")
    assert table.correct(Restart()) == [Restart(), RoundEnd(Outcome(Result.ABANDONED))]
    assert table.show("...B... ...AA..") + table.empty() == []
    assert table.play("1") == [Move(A, 1)]


def test_resigning_gives_the_round_to_the_other_side():
    table = Table.after("445", first_to=1)
    assert table.correct(Resign(A)) == [Resign(A), RoundEnd(Outcome(Result.WIN, B)), MatchEnd(B)]


def test_a_draw_is_declared_on_a_full_grid_in_pop_out():
    assert Table.after(DRAWN_GAME, POP_OUT).correct(DeclareDraw())[-1] == RoundEnd(Outcome(Result.DRAW))


def test_names_are_swapped_changed_and_given_back():
    table = Table.after("4", teams=ANN_AND_BEN)
    named = []
    for correction in (SwapSides(), Rename(read_teams(["Cat", "Dan"])), Undo(), Undo()):
        table.correct(correction)
        named += table.judge.sheet.lineup.names(A)
    assert named == ["Ben", "Dan", "Ben", "Ann"]


def test_players_keep_their_colours_in_the_next_match_whoever_starts():
    table = Table.after("1122334", first_to=1, teams=ANN_AND_BEN)
    table.empty()
    table.play("4", starter="B")
    assert table.judge.sheet.lineup.names(B) == ("Ben",)


@pytest.mark.parametrize(
    ("moves", "correction", "cause"),
    [
        ("", Undo(), "nothing to undo"),
        ("", Resign(A), "No disc"),
        ("", Accept(), "sees no discs"),
        ("4", SwapSides(), "no names"),
        ("4", DeclareDraw(), "full grid"),
        ("4", Enter(4, pop=True), "Only Pop Out"),
        ("4", Enter(4, player=A), "other side's turn"),
        ("4", Change(2, 1), "no move 2"),
        ("1111112", Change(7, 1), "Column 1 is full"),
        ("1122334", Enter(5), "round is over"),
        ("1122334", Accept(), "result stands"),
        ("1122334", Restart(), "Empty the frame"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused_and_changes_nothing(moves, correction, cause):
    table = Table.after(moves)
    before = table.judge.sheet
    with pytest.raises(RefusedError, match=cause):
        table.correct(correction)
    assert table.judge.sheet is before


def taken_up(table):
    restarted = Table()
    restarted.judge = Judge(table.judge.sheet)
    return restarted


@pytest.mark.parametrize("board", ["A...... AB.B.A.", "......A .A.B.BA"], ids=["as before", "seen from behind"])
def test_a_match_is_taken_up_with_the_moves_made_meanwhile(board):
    assert taken_up(Table.after("121")).show(board) == [Move(B, 4), Move(A, 6)]


def test_a_match_survives_a_restart_before_every_disc():
    table = Table.after("")
    for position in round_after("71574").positions[1:]:
        table = taken_up(table)
        table.show(position.grid)
    assert moves_of(table) == ["71574"]


def test_a_move_entered_by_hand_still_stands_after_a_restart():
    before = Table.after("44")
    before.correct(Enter(5))
    table = taken_up(before)
    assert table.show("...B... ...A...", seconds=30) == []
    assert table.judge.overruled == (Cell(5, 1),)
    assert table.show("...B... B..A...") == [Move(B, 1)]


def test_after_a_restart_with_an_empty_frame_the_colours_say_which_side_is_which():
    for side in Side:
        table = taken_up(Table.after("1122334"))
        table.empty()
        assert table.drop(side, 4) == [Move(side, 4)]


def test_a_foul_from_before_a_restart_is_not_flagged_again_and_is_resumed_from():
    before = Table.after("44")
    before.show("...B... ...AB..")
    for first_seen in ("...B... ...AB..", "...B... ...A..."):
        table = taken_up(before)
        assert table.show(first_seen) + table.show("...B... ...A...") == [Resumed()]


@given(meddling)
def test_whatever_is_played_and_corrected_the_log_alone_gives_the_same_sheet(table):
    sheet = reduce(Scoresheet.after, table.entries, Scoresheet())
    assert sheet == table.judge.sheet
    assert [each.replay(sheet.variant).position.stacks for each in sheet.rounds[len(sheet.earlier) :]] in (
        [],
        [sheet.position.stacks],
    )


@pytest.mark.parametrize("restart", [True, False])
def test_a_round_that_ends_with_only_a_disc_that_the_camera_never_saw_gives_way_to_the_next(restart):
    table = Table.after("12")
    table.empty()
    table.correct(Enter(2))
    table.correct(Resign(Side.B))
    if restart:
        table.correct(Restart())
    assert table.drop("B", 7, seconds=8) == [Move(Side.B, 7)]


@pytest.mark.parametrize("after_s", [0, 0.2, 0.6])
def test_a_disc_that_appears_just_as_a_new_match_starts_is_its_first_move(after_s):
    table = Table.after("")
    table.correct(MatchStart(first_to=1))
    calls = table.appear("", after_s) if after_s else []
    assert calls + table.appear("A......") == [Move(Side.A, 1)]
