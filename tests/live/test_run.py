"""One owner and one snapshot: states agree with themselves, commands act once, and no failure is lost."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from threading import Event

import pytest
from websockets.sync.client import connect

from referee.lists.kinds import KINDS
from referee.lists.kinds.winner_stays import WinnerStays
from referee.lists.log import Begin
from referee.lists.protocol import Traits
from referee.live.commands.lists import BeginList
from referee.worker import WorkerError, in_own_process
from tests.support.afternoon import Afternoon, Wedding, in_event, wanted
from tests.support.garden_party import party
from tests.support.marks import not_on_windows
from tests.support.model_checks import check_against_itself
from tests.support.served import until


def fail(*_, **__):
    return 1 / 0


def test_during_skips_every_state_that_a_page_gets_agrees_with_itself():
    with party("--winner-stays", "Ann", "Ben", "Cat", "Dan") as game, ThreadPoolExecutor() as pool:
        served, is_over = game.served, Event()

        def ask():
            return [served.state for _ in iter(is_over.is_set, True)]

        def listen():
            with connect(f"ws://127.0.0.1:{served.port}/api/events?state=true") as page:
                return [json.loads(page.recv(30)) for _ in iter(is_over.is_set, True)]

        asked, heard = pool.submit(ask), pool.submit(listen)
        try:
            for _ in range(20):
                served.api.post(
                    "list/edits", json={"kind": "skip", "name": served.state["players"][0]}
                ).raise_for_status()
        finally:
            is_over.set()
        states = [*asked.result(), *(each for each in heard.result() if each["type"] == "state")]
    assert len({tuple(state["players"]) for state in states}) > 1
    for state in states:
        check_against_itself(state)


@pytest.mark.parametrize("phone", ["host", "Kit"])
def test_a_challenge_acts_once(home, phone):
    host = Wedding(home)
    tap = {"level": "easy", "name": "Kit", "revision": host.state["revision"]}
    match_id = host.send("POST", "challenge", tap, phone=phone).json()["match_id"]
    assert host.send("POST", "challenge", tap, phone=phone).status_code == 409
    assert host.send("POST", "challenge", {"level": "easy", "name": "Kit"}, phone=phone).json()["match_id"] == match_id


@pytest.mark.parametrize("faulty", [["think"], ["think", "choose"]])
def test_a_fault_in_the_opponent_is_logged_and_shown_and_the_game_goes_on(home, monkeypatch, caplog, faulty):
    host = Afternoon(home)
    for name in faulty:
        monkeypatch.setattr(f"referee.opponent.opponent.{name}", fail)
    host.ask("POST", "challenge", level="easy")
    host.play("4")
    assert wanted(host)
    (warning,) = until(lambda: host.look() or host.state["warnings"])
    assert ("choice of move has met a fault" in warning, "ZeroDivisionError" in caplog.text) == (True, True)


def test_a_fault_in_an_upload_is_its_error_and_is_logged(home, film, monkeypatch, caplog):
    host = Afternoon(home)
    monkeypatch.setattr("referee.dashboard.history.uploads.identity_of", fail)
    job = host.send("POST", "uploads?name=a.mp4", content=film.read_bytes()).json()
    until(lambda: host.look() or host.state["warnings"])
    job = host.ask("GET", f"uploads/{job['id']}")
    assert (job["done"], "fault of its own" in job["error"], "ZeroDivisionError" in caplog.text) == (True, True, True)


def test_a_fault_in_a_workers_process_is_raised_and_its_place_is_logged(caplog):
    caplog.set_level("INFO")
    with pytest.raises(WorkerError):
        in_own_process(json.loads)
    assert "TypeError" in caplog.text


@not_on_windows("Windows has no such number")
def test_a_worker_keeps_the_referees_priority_so_that_a_busy_computer_does_not_starve_it():
    niceness = partial(os.nice, 0)
    assert in_own_process(niceness) == niceness()


def test_only_a_long_export_waits_for_a_process_to_start(home, monkeypatch):
    host, started = Afternoon(home), []
    monkeypatch.setattr("referee.dashboard.history.exporter.in_own_process", lambda work: started.append(work()))
    host.play("44")
    assert (host.send("GET", "matches/1/export/moves").text, len(started)) == ("44\n", 0)
    assert (host.send("GET", "matches/1/export/gif").content[:3], len(started)) == (b"GIF", 1)


def test_the_referees_name_is_no_persons(home):
    host = Afternoon(home)
    host.ask("POST", "matches", players=["Kit", "Ann"])
    for path, body in (("matches", {}), ("corrections", {"kind": "rename"})):
        assert '"players.1"' in host.refusal("POST", path, players=["Kit", " referee"], **body)


def test_a_kind_of_list_is_one_class(home, monkeypatch):
    @dataclass(frozen=True)
    class LoserStays(WinnerStays):
        traits = Traits("loser_stays", "Loser stays on")

        def won(self, win):
            return super().won(win._replace(places=win.places[::-1]))

    monkeypatch.setitem(KINDS, "loser_stays", LoserStays)
    host = Afternoon(home)
    host.run.carry_out(BeginList(Begin.as_typed("loser_stays", ["Ann", "Ben", "Cat"])))
    assert (host.wins("Ann"), host.shown["title"]) == ("Ben Cat", "Loser stays on")
    host.restart()
    assert (host.wins("Cat"), host.ask("GET", "list/kinds")[-1]["name"]) == ("Ben Ann", "loser_stays")


def test_a_league_with_results_is_not_replaced_unasked_and_every_season_can_be_gone_back_to(home):
    host = in_event(home, "Pub", "league", "Ann Ben Cat")
    host.wins("Ann")
    first, again = host.shown["league"], {"kind": "league", "players": ["Ann", "Dan"]}
    assert ('"season"' in host.refusal("PUT", "list", **again), host.shown["league"]) == (True, first)
    host.ask("PUT", "list", **again, season="new")
    host.ask("PUT", "list", **again)
    tap = {"revision": host.state["revision"]}
    host.ask("POST", "list/league", **tap)
    assert "just been done" in host.refusal("POST", "list/league", **tap)
    host.ask("POST", "list/league")
    assert host.shown["league"] == first
    host.ask("PUT", "list", kind="winner_stays", players=["Ann", "Ben"])
    host.ask("PUT", "list", **again, season="same")
    assert [(row["name"], row["won"]) for row in host.shown["league"]["table"]] == [
        ("Ann", 1),
        ("Ben", 0),
        ("Cat", 0),
        ("Dan", 0),
    ]


def test_last_years_title_does_not_open_last_years_event_and_its_wins_are_not_todays(home):
    host = in_event(home, "Fete", "winner_stays", "Ann Ben")
    host.wins("Ann")
    assert host.ask("POST", "occasions", name="Fete")["uid"] == host.event
    host.ask("PATCH", f"occasions/{host.event}", open=False)
    assert "Another event is called Fete" in host.refusal("POST", "occasions", name="fete")
    assert (host.state["event"], host.ask("GET", "standings?today=true")) == (None, [])
    assert len(host.ask("GET", "standings?today=true&event=all")) == 2


@pytest.mark.parametrize("meanwhile", ["finished", "renamed", "deleted"])
def test_a_film_that_waits_knows_its_event_by_uid(home, film, meanwhile):
    host, released = in_event(home, "Fete"), Event()
    lane = host.run.jobs.lane("The judging of a file")
    lane.start(released.wait)
    if meanwhile == "finished":
        host.ask("PATCH", f"occasions/{host.event}", open=False)
    host.send("POST", f"uploads?name=a.mp4&event={host.event}", content=film.read_bytes()).raise_for_status()
    if meanwhile == "renamed":
        host.ask("PATCH", f"occasions/{host.event}", name="Gala")
    if meanwhile == "deleted":
        host.ask("DELETE", f"occasions/{host.event}")
    released.set()
    lane.finish()
    events = {"finished": ["Fete"], "renamed": ["Gala"], "deleted": []}[meanwhile]
    assert [each["name"] for each in host.ask("GET", "occasions")] == events
    assert [each["event"] for each in host.ask("GET", "matches?event=all")] == events


def test_an_event_is_deleted_while_a_film_is_being_judged_into_it(home, film):
    host = in_event(home, "Fete")
    job = host.send("POST", "uploads?name=a.mp4", content=film.read_bytes()).json()
    until(lambda: host.ask("GET", f"uploads/{job['id']}")["progress"])
    host.ask("DELETE", f"occasions/{host.event}")
    assert [host.ask("GET", path) for path in ("occasions", "matches?event=all")] == [[], []]


def test_saving_the_wifi_again_keeps_its_password_unless_that_is_taken_out(home):
    host = Afternoon(home)

    def saved(**wifi):
        host.ask("PUT", "wifi", **wifi)
        password = host.ask("GET", "wifi")["password"]
        assert ("hay" in (home / "settings.toml").read_text()) == bool(password)
        return password

    assert [saved(name="Barn", password="hay"), saved(name="Barn", password=""), saved(name="Barn")] == ["hay"] * 3
    assert [saved(name="Barn", password=None), saved(name="Barn", password="hay"), saved(name="Shed")] == [
        None,
        "hay",
        None,
    ]
