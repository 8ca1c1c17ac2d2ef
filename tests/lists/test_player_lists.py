"""Who is next, whatever the host does to a list."""

import itertools
import json
import shutil
from datetime import timedelta
from unittest.mock import ANY

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.lists.kinds.knockout import Knockout
from referee.lists.protocol import Win
from referee.records import recorder
from referee.sheet import Player
from tests.support.afternoon import Afternoon
from tests.support.command import assert_refused, lines, referee
from tests.support.model_checks import ties_in
from tests.support.paths import STORED

FOUR, SIX = "Ann Ben Cat Dan", "Ann Ben Cat Dan Eve Fay"


def test_the_winner_stays_on_in_their_colour_and_the_loser_goes_to_the_back(home):
    party = Afternoon(home, "winner_stays", FOUR)
    assert [party.wins(name) for name in ("Ben", "Ben", "Dan")] == ["Ben Cat", "Ben Dan", "Dan Ann"]
    assert [match["names"]["B"] for match in party.ask("GET", "matches")] == [["Ben"]] * 3
    assert (party.shown["waiting"], party.shown["next_text"]) == (["Cat", "Ben"], "Next: Cat plays the winner.")


def test_a_knockout_gives_the_first_names_the_byes_and_credits_nobody_after_the_final(home):
    party = Afternoon(home, "knockout", SIX)
    pairs = [party.pair, *map(party.wins, ["Dan", "Eve", "Ann", "Eve", "Eve"])]
    assert pairs == ["Cat Dan", "Eve Fay", "Ann Ben", "Dan Eve", "Ann Eve", ""]
    assert party.shown["next_text"] == "Eve wins the knockout!"


@given(st.integers(2, 64), st.randoms(use_true_random=False))
def test_a_bracket_of_any_size_ends_with_one_unbeaten_player(count, chance):
    knockout = Knockout.of([Player.named(f"p{number}") for number in range(count)])
    while knockout.ready:
        knockout = knockout.won(Win(*[tuple(chance.sample(knockout.ready[0], 2))] * 2))
    assert ((*knockout.champions,), len(knockout.wins)) == (knockout.still_in, count - 1)


@pytest.mark.parametrize(("kind", "winners"), [("winner_stays", ["Ann"]), ("knockout", ["Ann", "Cat"])])
def test_a_result_that_is_corrected_from_the_terminal_changes_the_pair_that_is_waiting(home, kind, winners):
    party = Afternoon(home, kind, FOUR)
    assert [*map(party.wins, winners)][-1] == "Ann Cat"
    assert referee("matches", "result", party.latest_match - len(winners) + 1, 1, "B").returncode == 0
    party.look()
    assert party.pair == "Ben Cat"


def test_a_corrected_semi_final_has_the_final_played_again(home):
    party = Afternoon(home, "knockout", FOUR)
    assert [*map(party.wins, ["Ann", "Cat", "Ann"])][-1] == ""
    party.correct("swap", party.latest_match - 2)
    assert party.pair == "Ben Cat"


def test_the_host_adds_drops_skips_and_reorders_a_line(home):
    party = Afternoon(home, "winner_stays", FOUR)
    for edit, name in [("add", " Eve"), ("raise", "eve"), ("skip", "Cat"), ("drop", "Ben")]:
        party.edit(edit, name)
    assert (party.pair, party.shown["waiting"]) == ("Ann Eve", ["Dan", "Cat"])
    party.edit("skip", "Ann")
    assert (party.pair, party.wins("Dan")) == ("Eve Dan", "Dan Cat")
    assert "same name" in party.refusal("POST", "list/edits", kind="add", name="DAN")


def test_the_host_adds_drops_skips_and_reorders_a_bracket(home):
    party = Afternoon(home, "knockout", SIX)
    party.edit("skip", "Cat")
    assert party.pair == "Eve Fay"
    for edit, name in [("raise", "Ben"), ("add", "Gus"), ("drop", "Dan")]:
        party.edit(edit, name)
    assert [party.wins(name) for name in ("Eve", "Gus")] == ["Ann Gus", "Ben Gus"]
    assert "no bye left" in party.refusal("POST", "list/edits", kind="add", name="Hal")


@pytest.mark.parametrize("mishap", [None, "restart"])
@pytest.mark.parametrize("edit", ["skip", "drop"])
def test_a_pair_that_is_called_in_mid_round_does_not_inherit_the_discs(home, edit, mishap):
    party = Afternoon(home, "knockout", "Jo Kit Lou Max")
    party.play("12121")
    party.edit(edit, "Kit")
    if mishap:
        party.restart()
    party.play("21", "yellow")
    assert (party.pair, party.state["status"], party.state["winner"]) == ("Lou Max", "please_empty", None)
    party.empty()
    party.win("Max")
    assert party.standings == {"Max": (1, 0), "Lou": (0, 1)}


@pytest.mark.parametrize("kind", ["knockout", "winner_stays"])
def test_adding_a_player_ends_no_game(home, kind):
    party = Afternoon(home, kind, "Ann Ben")
    party.play("12121")
    party.edit("add", "Cat")
    party.play("21")
    party.empty()
    assert (party.standings, {*party.pair.split()}) == ({"Ann": (1, 0), "Ben": (0, 1)}, {"Ann", "Cat"})


@pytest.mark.parametrize("change", ["swap", "undo", "stored result"])
def test_a_result_that_is_changed_after_an_edit_changes_who_stays_on(home, change):
    party = Afternoon(home, "winner_stays", "Ann Ben Cat")
    party.win("Ann")
    party.edit("add", "Eve")
    if change == "stored result":
        party.empty()
        party.correct("result", party.latest_match, number=1, result="B")
    else:
        party.correct(change)
    if change == "undo":
        party.columns[0].pop()
        party.look()
        party.play("72")
    party.empty()
    assert (party.pair, party.shown["streak_text"]) == ("Ben Cat", "Ben won the last match")
    assert party.shown["waiting"] == ["Ann", "Eve"]


def test_someone_who_was_dropped_cannot_take_the_title_by_coming_back(home):
    party = Afternoon(home, "knockout", FOUR)
    party.edit("drop", "Ben")
    assert [party.wins("Cat"), party.wins("Ann")] == ["Ann Cat", ""]
    assert "Ann has won" in party.refusal("POST", "list/edits", kind="add", name="Ben")
    assert party.shown["next_text"] == "Ann wins the knockout!"


def test_someone_who_was_dropped_comes_back_as_themselves(home):
    party = Afternoon(home, "knockout", SIX)
    before = party.shown["stages"]
    party.edit("drop", "Fay")
    party.edit("add", "fay")
    assert party.shown["stages"] == before


def test_dropping_a_winner_who_had_a_walkover_brings_back_nobody_whom_they_beat(home):
    party = Afternoon(home, "knockout", f"{SIX} Gus Hal")
    party.edit("drop", "Ben")
    for name in ("Cat", "Eve", "Gus", "Ann"):
        party.wins(name)
    party.edit("drop", "Ann")
    party.wins("Eve")
    assert party.shown["next_text"] == "Eve wins the knockout!"


@pytest.mark.parametrize("kind", ["knockout", "winner_stays"])
def test_a_list_from_which_everyone_was_dropped_fills_again(home, kind):
    party = Afternoon(home, kind, "Ann Ben")
    for edit, name in [("drop", "Ann"), ("drop", "Ben"), ("add", "Cat"), ("add", "Dan")]:
        party.edit(edit, name)
    assert party.pair == "Cat Dan"


def test_a_drop_is_undone_and_the_pair_plays_on_from_its_own_discs(home):
    party = Afternoon(home, "knockout", FOUR)
    party.play("12121")
    party.edit("drop", "Ben")
    assert (party.pair, party.shown["undo_name"]) == ("Cat Dan", "dropping Ben")
    party.edit("undo")
    party.play("21", "yellow")
    assert (party.standings, party.shown["players"]) == ({"Ann": (1, 0), "Ben": (0, 1)}, ["Ann", "Cat", "Dan"])


def test_an_added_player_who_has_stood_in_cannot_be_undone_from_the_list(home):
    party = Afternoon(home, "knockout", "Ann Ben Cat")
    party.edit("add", "Dan")
    party.correct("rename", players=["Ben", "Dan"])
    assert "no edit" in party.refusal("POST", "list/edits", kind="undo")


@pytest.mark.parametrize("edit", ["skip", "drop"])
def test_someone_who_was_passed_over_may_still_be_given_a_seat_in_mid_game(home, edit):
    party = Afternoon(home, "winner_stays", FOUR)
    party.play("12121")
    party.edit(edit, "Cat")
    party.correct("rename", players=["Ann", "Cat"])
    party.play("21")
    assert party.standings == {"Ann": (1, 0), "Cat": (0, 1)}


def test_a_friendly_match_is_not_the_lists_and_the_list_goes_on_after_it(home):
    party = Afternoon(home, "winner_stays", "Ann Ben Cat")
    party.wins("Ben")
    party.ask("POST", "matches", first_to=1, players=["Mum", "Dad"])
    assert (party.wins("Dad"), party.shown["stalled"]) == ("Mum Dad", True)
    party.ask("POST", "list/next")
    assert party.pair == "Ben Cat"


def test_the_list_and_a_pause_outlast_a_power_cut_but_not_the_end_of_the_match(home):
    party = Afternoon(home, "winner_stays", FOUR)
    party.wins("Ben")
    before = party.ask("PUT", "pause", paused=True)["player_list"]
    party.restart()
    assert (party.shown, party.state["paused"]) == (before, True)
    party.ask("PUT", "pause", paused=False)
    assert party.wins("Cat") == "Cat Dan"
    party.stop()
    assert Afternoon(home).shown is None


def test_discs_from_a_pause_are_nobodys_after_a_power_cut_either(home):
    party = Afternoon(home, "winner_stays", FOUR)
    party.wins("Ann")
    party.ask("PUT", "pause", paused=True)
    party.play("1212121")
    party.ask("PUT", "pause", paused=False)
    party.restart()
    assert (party.pair, party.state["status"], party.standings["Ann"]) == ("Ann Cat", "please_empty", (1, 0))


def test_whichever_write_the_power_goes_before_the_list_and_the_match_agree(tmp_path):
    for writes in itertools.count():
        party = Afternoon(tmp_path / str(writes), "knockout", FOUR)
        party.play("12121")
        party.fuse.writes = writes
        was_done = party.send("POST", "list/edits", {"kind": "drop", "name": "Ben"}).is_success
        party.restart()
        assert (party.pair, "Ben" in party.shown["players"]) in [("Ann Ben", True), ("Cat Dan", False)]
        party.play("21", "yellow")
        assert "Cat" not in party.standings
        if was_done:
            break
    assert (writes > 0, party.pair) == (True, "Cat Dan")


@pytest.mark.parametrize("then", ["pause", "restart"])
def test_a_replay_calls_the_same_pairs(home, then):
    party = Afternoon(home, "winner_stays", FOUR)
    party.win("Ben")
    party.ask("PUT", "pause", paused=True)
    party.empty()
    if then == "restart":
        party.correct("restart")
    party.ask("PUT", "pause", paused=False)
    party.wins("Cat")
    party.stop()
    told = [call["text"] for call in party.replayed()]
    assert (told, "Cat wins the match!" in told) == ([call["text"] for call in party.calls], True)


@pytest.mark.parametrize(
    ("kind", "pair", "winners", "next_text"),
    [
        ("knockout", "Ben Gus", ["Gus", "Eve", "Gus", "Eve"], "Eve wins the knockout!"),
        ("winner_stays", "Cat Eve", ["Cat", "Cat"], "Next: Eve plays the winner."),
    ],
)
def test_a_list_that_was_kept_in_a_file_of_its_own_goes_on(home, monkeypatch, kind, pair, winners, next_text):
    shutil.copytree(STORED / f"{kind}-1", home, dirs_exist_ok=True)
    monkeypatch.setattr(recorder, "TAKEN_UP_WITHIN", timedelta.max)
    party, as_it_was_shown = Afternoon(home), json.loads((home / "shown.json").read_bytes())
    as_it_was_shown["next_text"] += "."
    for tie in ties_in(as_it_was_shown):
        tie["number"] = ANY  # that version gave none
    assert (party.pair, {key: party.shown[key] for key in as_it_was_shown}) == (pair, as_it_was_shown)
    for name in winners:
        party.wins(name)
        party.restart()
    assert party.shown["next_text"] == next_text


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--knockout", "Ann"], "2 to 64 names"),
        (["--knockout", *map(str, range(65))], "not 65"),
        (["--winner-stays", "Ann", "Ben", "ann"], "same name"),
        (["--winner-stays", "Ann", "Ben", "--players", "Cat", "Dan"], "not allowed with"),
    ],
)
def test_a_bad_list_is_wrong_usage(film, flags, cause):
    assert_refused(referee("watch", film, *flags), cause, status=2)


def test_a_list_is_given_to_a_film_too_and_is_shown_as_it_was_read(film):
    done = referee("watch", film, "--json", "--knockout", "Ann,", "Ben,Cat")
    assert [line["text"] for line in lines(done) if line["type"] == "match_end"] == ["Ben wins the match!"]
    assert "3 players: Ann | Ben | Cat" in done.stderr


def test_a_win_that_ties_no_name_to_a_side_is_nobodys(home):
    party = Afternoon(home)
    party.play("1")
    party.ask("PUT", "list", kind="league", players=["Ann", "Ben"])
    party.play("212121", "yellow")
    party.correct("accept")
    assert (party.state["match_winner"], party.shown["champions"], party.standings) == ("A", [], {})
