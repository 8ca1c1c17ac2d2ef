"""A line that guests join from their phones, with nobody in charge."""

from datetime import UTC, datetime, timedelta

import httpx
import pytest

from referee.dashboard.people.guest_rate_limit import BY_ADDRESS, BY_PHONE
from tests.support.afternoon import Wedding
from tests.support.garden_party import Hurried


def test_the_first_two_are_called_the_winner_stays_and_the_loser_is_out_until_they_ask_again(home):
    party = Wedding(home, "Dave Sue Cat")
    assert (party.pair, party.place("Cat")["place"]) == ("Dave Sue", 3)
    party.win("Dave")
    assert [(each["name"], each["colour"]["name"]) for each in party.shown["called"]] == [
        ("Dave", "red"),
        ("Cat", "yellow"),
    ]
    assert (party.place("Sue")["place"], party.place("Sue")["results"][0]["text"]) == (None, "Sue lost to Dave.")
    party.join("Sue")
    party.empty()
    assert (party.line, party.colours) == ("Dave Cat Sue", {"Dave": "red", "Cat": "yellow"})


def test_after_dave_has_beaten_sue_two_strangers_game_is_nobodys(home):
    party = Wedding(home, "Dave Sue")
    assert party.wins("Dave") == ""
    party.play("1212121", "yellow")
    assert (party.state["result"], party.standings) == ("win", {"Dave": (1, 0), "Sue": (0, 1)})


@pytest.mark.parametrize(("idle_s", "pair"), [(290, "Dave Cat"), (310, "")])
def test_a_winner_with_nobody_waiting_stays_on_for_five_minutes(home, idle_s, pair):
    party = Wedding(home, "Dave Sue")
    party.wins("Dave")
    party.wait(idle_s)
    party.join("Cat")
    assert party.pair == pair


def test_a_pair_that_drops_no_disc_in_three_minutes_loses_its_turn_and_is_told(home):
    party = Wedding(home, "Ann Ben Cat Dan")
    party.wait(175)
    assert party.pair == "Ann Ben"
    party.wait(10)
    assert (party.pair, party.line, party.shown["missed"]) == ("Cat Dan", "Cat Dan", ["Ann", "Ben"])
    assert "lost your turn" in party.place("Ben")["note"]
    party.edit("undo")
    assert party.pair == "Ann Ben"


def test_the_clock_stops_in_a_pause_and_a_slow_game_is_not_cut_short(home):
    party = Wedding(home, "Ann Ben Cat")
    party.ask("PUT", "pause", paused=True)
    party.wait(1000)
    party.ask("PUT", "pause", paused=False)
    for column in "1212121":
        party.wait(170 if not any(party.columns) else 280)
        party.play(column)
    assert party.standings == {"Ann": (1, 0), "Ben": (0, 1)}


@pytest.mark.parametrize("moves", ["445", "1212121"], ids=["mid-game", "after a win"])
def test_strangers_who_find_the_frame_left_full_play_under_no_names(home, moves):
    party = Wedding(home, "Ann Ben Cat")
    party.play(moves)
    party.wait(305)
    party.empty()
    assert party.pair == ""


@pytest.mark.parametrize("ending", ["won", "tipped out", "left"])
def test_a_game_without_names_is_not_ended_by_a_guest_but_holds_nobody_up_for_good(home, ending):
    party = Wedding(home)
    party.play("121212")
    party.join("Ann"), party.join("Ben")
    assert (party.pair, len(party.state["plies"])) == ("", 6)
    party.play("1" * (ending == "won"))
    party.wait(185) if ending == "left" else party.empty()
    assert (party.pair, party.standings) == ("Ann Ben", {})


@pytest.mark.parametrize(("hours", "line"), [(0, "Ann Cat"), (12, "")])
def test_an_events_line_outlasts_ctrl_c_but_not_the_night(home, hours, line):
    party = Wedding(home)
    party.ask("POST", "occasions", name="Fete")
    party.ask("PUT", "list", kind="walk_up", players=["Ann", "Ben", "Cat"])
    party.wins("Ann")
    party.stop()
    then = (datetime.now(UTC) - timedelta(hours=hours)).isoformat()
    party.recorder.archive.database.write(lambda db: db.execute("UPDATE matches SET started_at = ?", [then]))
    party.start()
    assert (party.line, party.pair) == (line, line)


def test_a_friendly_gets_no_rematch_for_strangers_to_play(home):
    party = Wedding(home)
    party.ask("POST", "matches", players=["Bride", "Groom"], first_to=1)
    assert party.wins("Bride") == ""


def test_whoever_leaves_in_mid_game_does_not_end_it_and_does_not_stay_on(home):
    party = Wedding(home, "Ann Ben Cat Dan")
    party.play("121212")
    assert party.send("DELETE", "queue", phone="Ann").json()["places"][0]["leaving"]
    party.play("1")
    party.empty()
    assert (party.pair, party.standings["Ann"]) == ("Cat Dan", (1, 0))


def test_a_corrected_result_brings_back_nobody_once_others_have_played(home):
    party = Wedding(home, "Dave Sue Cat Eve")
    party.wins("Dave")
    first = party.latest_match
    party.correct("swap", first)
    assert party.pair == "Sue Cat"
    party.correct("undo", first)
    party.wins("Dave")
    party.correct("swap", first)
    assert party.line == "Dave Eve"


def test_a_phone_has_two_places_a_name_has_one_phone_and_a_double_tap_joins_once(home):
    party = Wedding(home, "Dave Sue")
    party.wins("Dave")
    answers = [party.join(name, "Mum") for name in ("Mum", "mum ", "Kit", "Tim")]
    answers += [party.join("dave", "other"), party.join("Sue", "other")]
    assert [each.status_code for each in answers] == [200, 200, 200, 409, 409, 409]
    party.send("DELETE", "queue?name=Dave", phone="Mum")
    party.send("DELETE", "queue?name=Kit", phone="Mum")
    party.restart()
    assert (party.line, party.place("Mum")["name"]) == ("Dave Mum", "Kit")


@pytest.mark.parametrize(
    ("typed", "kept"), [("\u202eAnn\u200b", "Ann"), ("A\u202eb", "Ab"), (" \u200b", None), ("x" * 41, None)]
)
def test_a_name_cannot_be_invisible_or_turn_its_neighbours_round(home, typed, kept):
    party = Wedding(home)
    assert (party.join(typed, "phone").status_code, party.line) == (200 if kept else 422, kept or "")


def test_the_host_can_respell_remove_and_close_and_the_phone_follows(home):
    party = Wedding(home, "Ann Ben Rude Dan")
    party.ask("POST", "names/respell", name="Rude", to="Ruth")
    party.edit("drop", "Dan")
    party.ask("PATCH", "list", open=False)
    assert (party.place("Rude")["name"], party.line) == ("Ruth", "Ann Ben Ruth")
    assert "closed" in party.join("Dan").text
    party.ask("PATCH", "list", open=True)
    assert party.join("Dan").is_success


@pytest.mark.parametrize("settling", ["stands", "names off"])
def test_that_wasnt_me_is_shown_to_the_host_until_it_is_settled(home, settling):
    party = Wedding(home, "Dave Sue")
    party.wins("Dave")
    body = {"name": "Sue", "match": party.place("Sue")["results"][0]["match"]}
    assert [party.send("POST", "queue/disputes", body, phone=each).status_code for each in ("Dave", "Sue")] == [
        409,
        200,
    ]
    party.restart()
    (dispute,) = party.ask("GET", "disputes")
    assert "Sue says: That wasn't me." in dispute["text"]
    if settling == "stands":
        party.ask("DELETE", f"disputes/{dispute['match_id']}")
    else:
        party.correct("rename", dispute["match_id"], players=[])
    assert (party.state["disputes"], bool(party.standings), party.pair) == (
        0,
        settling == "stands",
        "" if settling == "stands" else "Dave Sue",
    )


def test_guests_need_no_key_and_a_flood_or_a_full_line_is_refused():
    with (
        Hurried("dashboard", "--walk-up", "--lan") as served,
        httpx.Client(base_url=served.url, trust_env=False, timeout=60) as phone,
    ):

        def join(name, *, new_phone=True):
            if new_phone:
                phone.cookies.clear()
            return phone.post("/api/queue", json={"name": name}).status_code

        assert [join("Ann", new_phone=False) for _ in range(BY_PHONE.amount + 1)][-2:] == [200, 429]
        assert [join(f"Guest {number}") for number in range(64)] == [200] * 63 + [409]
        assert 429 in (join("Late") for _ in range(2 * BY_ADDRESS.amount))
        assert served.state["players"] == ["Ann", "Guest 0"]


def test_a_pair_whose_only_disc_was_undone_loses_its_turn_for_good(home):
    party = Wedding(home, "Ann Ben")
    party.play("4")
    party.correct("undo")
    party.empty()
    party.wait(185)
    assert party.line == ""
