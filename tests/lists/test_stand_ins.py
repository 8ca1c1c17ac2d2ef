"""A rename says who played that one match, and no other result changes hands."""

import pytest

from tests.support.afternoon import Afternoon, Wedding, in_event
from tests.support.command import referee
from tests.support.model_checks import ties_in


def rename(party, match, old, new):
    names = party.ask("GET", f"matches/{match}/rounds/1")["names"]
    party.correct(
        "rename", match, players=[new if names[side] == [old] else names[side][0] for side in "AB"], first="A"
    )


def rows(party):
    return {row["name"]: (row["won"], row["lost"]) for row in party.shown["league"]["table"]}


def league_that_ben_wins(home):
    party = in_event(home, "Pub", "league", "Ann Ben Cat Dan Eve")
    while party.pair:
        party.wins("Ben" if "Ben" in party.pair else min(party.pair.split()))
    return party, party.ask("GET", "matches")[-1]["id"]


def test_in_a_league_a_stand_in_gets_that_one_result_and_nobody_plays_again(home):
    party, first = league_that_ben_wins(home)
    before = rows(party)
    rename(party, first, "Ben", "Zed")
    party.restart()
    assert (rows(party), party.pair) == (before | {"Ben": (3, 0), "Zed": (1, 0)}, "")
    assert rows(party) == party.standings


def test_in_a_league_two_other_members_have_played_their_own_meeting(home):
    party = in_event(home, "Pub", "league", "Ann Ben Cat")
    party.wins("Ann")
    rename(party, party.latest_match, "Ben", "Cat")
    to_meet = {row["name"]: row["to_meet"] for row in party.shown["league"]["table"]}
    assert (rows(party), to_meet["Ann"]) == ({"Ann": (1, 0), "Ben": (0, 0), "Cat": (0, 1)}, ["Ben"])


def test_in_a_league_whoever_takes_over_at_the_frame_has_the_meetings_that_are_left(home):
    party = in_event(home, "Pub", "league", "Ann Ben Cat")
    assert party.wins("Ann") == "Ann Cat"
    party.correct("rename", players=["Zed", "Cat"])
    assert party.wins("Cat") == "Ben Cat"
    assert (party.wins("Cat"), rows(party)) == ("", {"Cat": (2, 0), "Ann": (1, 0), "Zed": (0, 1), "Ben": (0, 2)})


@pytest.mark.parametrize("how", ["page", "terminal"])
@pytest.mark.parametrize("stand_in", ["Kim", "Dan"])
def test_a_stand_ins_win_in_the_first_tie_leaves_the_champion_and_the_keepsake(home, how, stand_in):
    party = in_event(home, "Cup", "knockout", "Ann Ben Cat Dan")
    assert [*map(party.wins, ["Ann", "Cat", "Ann"])][-1] == ""
    first = party.ask("GET", "matches")[-1]["id"]
    if how == "page":
        rename(party, first, "Ann", stand_in)
    else:
        party.stop()
        assert referee("matches", "rename", first, stand_in, "Ben").returncode == 0
        party.start()
    assert [(*tie["names"], tie["winner"]) for tie in ties_in(party.shown)] == [
        (stand_in, "Ben", stand_in),
        ("Cat", "Dan", "Cat"),
        ("Ann", "Cat", "Ann"),
    ]
    page = " ".join(party.send("GET", f"occasions/{party.event}/keepsake").text.split())
    assert (party.shown["champions"], '<bdi>Ann</bdi> </p> <p class="aside">who won' in page) == (["Ann"], True)


def test_whoever_takes_over_in_the_final_takes_no_earlier_tie(home):
    party = Afternoon(home, "knockout", "Ann Ben Cat Dan")
    assert [*map(party.wins, ["Ann", "Cat"])][-1] == "Ann Cat"
    party.correct("rename", players=["Kim", "Cat"])
    party.wins("Kim")
    assert [tie["winner"] for tie in ties_in(party.shown)] == ["Ann", "Cat", "Kim"]


@pytest.mark.parametrize(("renamed", "pair"), [("at the frame", "Uma Dan"), ("afterwards", "Ann Dan")])
def test_a_streak_is_of_ones_own_wins(home, renamed, pair):
    party = Afternoon(home, "winner_stays", "Ann Ben Cat Dan")
    party.wins("Ann")
    if renamed == "at the frame":
        party.correct("rename", players=["Uma", "Cat"])
        party.wins("Uma")
    else:
        party.wins("Ann")
        rename(party, party.latest_match, "Ann", "Uma")
    assert (party.shown["streak_text"], party.pair) == ("Uma won the last match", pair)


def test_a_rename_at_the_frame_is_undone_and_the_place_goes_back(home):
    party = Afternoon(home, "winner_stays", "Ann Ben Cat")
    party.correct("rename", players=["Ann", "Zed"])
    party.correct("undo")
    assert party.shown["players"] == ["Ann", "Ben", "Cat"]


@pytest.mark.parametrize("winner", ["Dave", "Sue"])
@pytest.mark.parametrize("emptied", [False, True])
def test_a_phone_stays_its_own_when_its_match_goes_to_uncle_bob(home, winner, emptied):
    party = Wedding(home, "Dave Sue Cat")
    party.wins(winner) if emptied else party.win(winner)
    party.send(
        "POST", "queue/disputes", {"name": "Sue", "match": party.place("Sue")["results"][0]["match"]}, phone="Sue"
    )
    rename(party, party.ask("GET", "disputes")[0]["match_id"], "Sue", "Uncle Bob")
    assert (party.place("Sue")["name"], party.place("Sue")["results"], party.state["disputes"]) == ("Sue", [], 0)
    party.join("Sue")
    party.empty()
    while "Sue" not in party.pair:
        party.wins("Dave")
    party.wins("Sue")
    assert (party.standings["Sue"], sum(party.standings["Uncle Bob"])) == ((1, 0), 1)


@pytest.mark.parametrize(
    ("since", "line"),
    [
        ("nothing", "Dave Sue Cat Eve"),
        ("a call", "Dave Cat Sue Eve"),
        ("a game", "Cat Eve Sue"),
        ("leaving", "Dave Cat Eve"),
    ],
)
def test_taking_the_names_off_gives_the_guests_their_game(home, since, line):
    party = Wedding(home, "Dave Sue Cat Eve")
    party.win("Dave")
    disowned = party.latest_match
    if since != "nothing":
        party.empty()
    if since == "a game":
        party.wins("Cat")
    if since == "leaving":
        party.join("Sue")
        party.send("DELETE", "queue", phone="Sue")
    party.correct("rename", disowned, players=[])
    party.empty()
    party.restart()
    assert (party.line, party.pair.split()) == (line, line.split()[:2])


def test_both_guests_are_called_again_even_after_the_winners_name_has_lapsed(home):
    party = Wedding(home, "Dave Sue")
    party.wins("Dave")
    party.wait(310)
    party.correct("rename", party.latest_match, players=[])
    assert party.pair == "Dave Sue"
