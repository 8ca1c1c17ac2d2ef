"""The referee says when it is not sure, and a guess accuses nobody. `m` is a hole in which a disc would not show."""

import numpy as np
import pytest

from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.photos import photograph
from referee.rules import Cell, Result, Side
from referee.sheet import Decide, Doubt, Foul, Joined, Leave, MatchStart, Move, RefusedError, RoundEnd, Undo, make_teams
from referee.speech.announcer import Announcer
from tests.support.afternoon import Afternoon
from tests.support.command import lines, referee
from tests.support.media import write_film
from tests.support.table import Table, kinds, round_after, with_cell

FOURTH = Cell(4, 1)


def shirt_behind_the_winning_hole():
    table = Table.after("112233")
    table.misread = {FOURTH: "m"}
    table.appear(table.rows)
    return table


@pytest.mark.parametrize("ending", ["emptied", Leave(), MatchStart()])
def test_a_round_that_is_left_with_its_winning_hole_unclear_may_have_been_won(ending):
    table = shirt_behind_the_winning_hole()
    assert Doubt not in kinds(table.entries), "that would give the move away"
    calls = table.empty() if ending == "emptied" else table.correct(ending)
    assert calls[0] == Doubt((FOURTH,))


@pytest.mark.parametrize("unclear", [{}, {Cell(7, 1): "m"}])
def test_a_round_that_is_left_in_plain_view_or_with_no_win_near_is_surely_abandoned(unclear):
    table = Table.after("112233")
    table.misread = unclear
    table.appear(table.rows)
    assert (kinds(table.empty()), table.judge.sheet.rounds[0].sure) == ([RoundEnd], True)


def test_a_round_that_is_emptied_out_of_sight_may_have_been_won():
    table = Table.after("112233")
    table.hide(8)
    assert table.empty()[0] == Doubt((FOURTH,))


def test_nobody_played_twice_if_the_other_sides_disc_may_be_unseen():
    table = Table.after("445")
    table.misread = {Cell(1, 1): "m"}
    table.appear(table.rows)
    assert kinds(table.drop("A", 6)) == [Doubt, Joined]
    table.play("53")
    (round_,) = table.judge.sheet.rounds
    assert (round_.winner, round_.irregular, round_.sure) == (Side.A, False, False)


@pytest.mark.parametrize(("disc", "is_foul"), [("f", False), ("A", True)])
def test_nobody_took_out_a_disc_that_never_showed_plainly(disc, is_foul):
    table = Table.after("1155", sees_falls=False)
    assert table.appear(with_cell(table.rows, *FOURTH, disc), 6) == [Move(Side.A, 4)]
    table.drop("B", 7)
    assert (Foul in kinds(table.show(with_cell(table.rows, *FOURTH, ".")))) is is_foul
    assert table.judge.sheet.position[FOURTH] is (Side.A if is_foul else None)


def test_the_same_side_again_is_a_foul_all_the_same():
    table = Table.after("445")
    table.misread = {Cell(1, 1): "m"}
    table.drop("A", 6)
    assert kinds(table.drop("A", 7, seconds=4))[0] is Foul


def test_a_faint_disc_is_taken_back_rather_than_a_side_accused_of_playing_twice():
    table = Table.after("44", sees_falls=False)
    assert table.appear("...B... f..A...", seconds=8) == [Move(Side.A, 1)]
    assert table.drop("A", 7, seconds=6) == [Undo(by_referee=True), Move(Side.A, 7)]


def test_the_doubt_goes_and_the_moves_come_back_when_a_faint_disc_proves_false(monkeypatch):
    monkeypatch.setattr("referee.judge.tuning.FAINT", 6)
    table = Table.after("44", sees_falls=False)
    assert table.appear("...B... a..A...", seconds=8) == [Move(Side.A, 1)]
    assert kinds(table.drop("A", 7, seconds=6)) == [Doubt, Joined]
    table.appear("...B... ...A..A", seconds=10)
    (round_,) = table.judge.sheet.rounds
    assert (round_.sure, round_.moves, round_.is_whole) == (True, "447", True)


def test_a_line_through_a_faint_disc_is_a_win_to_check_and_an_undo_takes_the_doubt_too():
    table = Table.after("112233", sees_falls=False)
    assert kinds(table.appear("BBB.... AAAf...", seconds=8)) == [Move, Doubt, RoundEnd]
    table.correct(Undo())
    assert table.judge.sheet.doubt == ()


def test_only_a_doubted_result_can_be_confirmed():
    table = shirt_behind_the_winning_hole()
    table.empty()
    table.correct(confirmation := Decide(1, Result.ABANDONED))
    assert (table.judge.sheet.rounds[0].sure, table.judge.sheet.rounds[0].irregular) == (True, False)
    with pytest.raises(RefusedError, match="already"):
        table.correct(confirmation)


def doubted_win(home):
    party = Afternoon(home, "winner_stays", "Ann Ben Cat")
    party.hazy = {FOURTH}
    party.play("1122334")
    return party


def test_a_doubted_win_is_said_as_such_and_holds_up_no_list(home):
    party = doubted_win(home)
    end, match_end = party.calls[-2:]
    assert (end["sure"], end["text"]) == (False, "It looks as if Ann has won. Please check.")
    assert party.state["headline"] == match_end["text"] == "It looks as if Ann has won the match. Please check."
    party.empty()
    assert (party.pair, party.standings["Ann"]) == ("Ann Cat", (1, 0))


@pytest.mark.parametrize(("word", "pair"), [("A", "Ann Cat"), ("B", "Ben Cat")])
def test_a_doubted_win_stays_marked_through_a_restart_and_an_export_until_it_is_confirmed_or_changed(home, word, pair):
    party = doubted_win(home)
    party.restart()
    party.empty()
    match = party.latest_match
    assert '"sure": false' in referee("matches", "export").stdout
    assert [(each["unsure"], each["rounds"][0]["sure"]) for each in party.ask("GET", "matches")] == [([1], False)]
    (checked,) = lines(referee("matches", "result", match, 1, word, "--json"))
    party.look()
    assert (checked["unsure"], checked["rounds"][0]["irregular"], party.pair) == ([], word == "B", pair)
    party.correct("undo", match)
    assert party.ask("GET", "matches")[0]["unsure"] == [1]


def test_a_report_replays_the_confirming_of_an_earlier_round(home):
    party = Afternoon(home)
    party.hazy = {FOURTH}
    party.play("1122334")
    party.empty()
    party.correct("result", number=1, result="A")
    party.play("4")
    party.stop()
    assert [call["text"] for call in party.replayed()] == [call["text"] for call in party.calls]


def test_a_film_that_ends_with_the_winning_hole_hidden_has_its_round_in_doubt(tmp_path):
    clear = photograph(round_after("112233").position, PINE_SET, LAWN_VIEW)
    pictures = [clear] * 30 + [np.full_like(clear, 128)] * 30
    film = write_film(tmp_path / "cut.mp4", ((number / 15, each) for number, each in enumerate(pictures)))
    assert "doubt" in [line["type"] for line in lines(referee("watch", film, "--json"))]
    (match,) = lines(referee("matches", "list", "--json"))
    assert (match["rounds"][0]["sure"], "wants checking" in referee("matches", "list").stdout) == (False, True)


def test_a_doubted_win_is_spoken_as_one(home):
    party, announcer, said = Afternoon(home), Announcer(drops=False), []
    party.referee.outputs.append(
        type("Ear", (), {"show": lambda _, report: said.append(announcer.remark_on(report))})()
    )
    party.referee.correct(MatchStart(teams=make_teams(["Ann", "Ben"])))
    party.hazy = {FOURTH}
    party.play("1122334")
    assert said[-1].words.endswith("It looks as if Ann has won. Please check.")
