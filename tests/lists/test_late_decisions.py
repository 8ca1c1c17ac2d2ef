"""A match ends at the round that decides it, also when a correction decides it."""

import json

import pytest

from tests.support.afternoon import Afternoon


def after_a_void_round(party):
    party.play("6767")
    party.empty()
    return party, party.latest_match


def friendly(home, first_to=1):
    party = Afternoon(home)
    party.ask("POST", "matches", players=["Ann", "Ben"], first_to=first_to)
    return party


def stored(party):
    """Gives each match's winners of rounds, by name, the oldest first."""
    return [
        [each["winner"] and match["names"][each["winner"]][0] for each in match["rounds"]]
        for match in party.ask("GET", "matches")[::-1]
    ]


@pytest.mark.parametrize("played", range(8))
@pytest.mark.parametrize("mishap", [None, "restart"])
def test_a_round_that_has_begun_since_is_the_next_matchs_with_the_same_names(home, played, mishap):
    party, first = after_a_void_round(friendly(home))
    party.play("1212121"[:played], "yellow")
    party.correct("result", first, number=1, result="A")
    if mishap:
        party.restart()
    party.play("1212121"[played:], "red" if played % 2 else "yellow")
    assert (party.state["headline"], stored(party)) == ("Ben wins the match!", [["Ann"], ["Ben"]])
    (round_,) = party.ask("GET", "matches")[0]["rounds"]
    assert (round_["moves"], round_["start_grid"], round_["irregular"]) == ("1212121", None, False)
    party.kill()
    assert party.replayed() == json.loads(json.dumps(party.calls))


def test_finished_rounds_go_with_it(home):
    party = friendly(home, first_to=2)
    party.wins("Ann")
    party, first = after_a_void_round(party)
    party.wins("Ben")
    party.play("12", "red")
    party.correct("result", first, number=2, result="A")
    assert (stored(party), party.standings) == ([["Ann", "Ann", None], ["Ben", None]], {"Ann": (2, 1), "Ben": (1, 2)})


def test_a_foul_still_holds_the_round_that_has_moved(home):
    party, first = after_a_void_round(friendly(home))
    party.play("12", "yellow")
    party.play("3", "red")
    party.correct("result", first, number=1, result="A")
    assert party.state["status"] == "held"
    party.columns[2].pop()
    party.look()
    party.play("12121", "yellow")
    assert stored(party) == [["Ann"], ["Ben"]]


def test_in_a_list_the_next_pair_is_called_to_an_empty_frame(home):
    party, first = after_a_void_round(Afternoon(home, "winner_stays", "Ann Ben Cat"))
    party.correct("result", first, number=1, result="A")
    assert (party.pair, party.colours["Ann"], party.wins("Cat")) == ("Ann Cat", "red", "Cat Ben")


def test_in_a_list_a_round_that_has_begun_has_no_names_until_the_host_gives_them(home):
    party, first = after_a_void_round(Afternoon(home, "winner_stays", "Ann Ben Cat"))
    party.play("121", "yellow")
    party.correct("result", first, number=1, result="A")
    assert (party.pair, len(party.state["plies"])) == ("", 3)
    party.correct("rename", players=["Ann", "Cat"], first="A")
    party.play("2121")
    party.empty()
    assert (party.pair, party.standings) == ("Cat Ben", {"Ann": (1, 1), "Cat": (1, 0), "Ben": (0, 1)})
