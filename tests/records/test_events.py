"""Events, leagues and keepsakes."""

import json
import re
import sqlite3
from contextlib import closing

import httpx
import pytest

from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.photos import photograph
from referee.lists.kinds.league import League
from referee.lists.protocol import Win
from referee.records.archive import Archive
from referee.sheet import Player
from tests.support.afternoon import Afternoon, in_event
from tests.support.command import assert_refused, referee
from tests.support.garden_party import party
from tests.support.media import write_picture
from tests.support.table import round_after


def lines(*args):
    done = referee(*args, "--json")
    assert done.returncode == 0, done.stderr
    return [*map(json.loads, done.stdout.splitlines())]


def photos(folder, moves):
    folder.mkdir()
    for number, position in enumerate(round_after(moves).positions):
        write_picture(folder / f"{number:02}.jpg", photograph(position, PINE_SET, LAWN_VIEW))
    return folder


def table(host):
    return [(row["place"], row["name"], row["points"]) for row in host.shown["league"]["table"]]


def test_each_event_has_its_own_dave_and_its_own_list_and_earlier_matches_are_in_none(home):
    host = Afternoon(home, "winner_stays", "Dave Old")
    host.wins("Old")
    wedding = host.ask("POST", "occasions", name="Wedding")["uid"]
    assert (host.pair, host.shown, host.standings) == ("", None, {})
    host.ask("PUT", "list", kind="winner_stays", players=["Dave", "Sue", "Cat"])
    host.wins("Dave")
    host.ask("POST", "occasions", name="Pub")
    host.ask("PUT", "list", kind="knockout", players=["dave", "Al"])
    host.wins("Al")
    host.ask("POST", "names/respell", name="dave", to="David")
    assert host.standings == {"Al": (1, 0), "David": (0, 1)}
    host.ask("PATCH", f"occasions/{wedding}", open=True, name="Our wedding")
    assert (host.state["event"]["name"], host.pair, host.standings["Dave"]) == ("Our wedding", "Dave Cat", (1, 0))
    host.ask("PATCH", f"occasions/{wedding}", open=False)
    everyone = [
        (each["event"], each["name"], each["wins"]) for each in host.ask("GET", "standings") if "Dav" in each["name"]
    ]
    assert {*everyone} == {("Our wedding", "Dave", 1), (None, "Dave", 0), ("Pub", "David", 0)}
    assert "another event" in host.refusal("PATCH", f"occasions/{wedding}", name="PUB").lower()


def test_guests_see_only_the_current_event():
    with party("--lan", "--players", "Last", "Week", "--first-to", "1") as game:
        game.play("1212121")
        game.empty()
        uid = game.served.api.post("occasions", json={"name": "Saturday"}).json()["uid"]
        with httpx.Client(base_url=f"{game.served.url}/api/", trust_env=False, timeout=60) as guest:
            assert [guest.get(path).json() for path in ("matches", "standings?event=none")] == [[], []]
            older = ("", "/rounds/1", "/rounds/1/analysis", "/rounds/1/clip", "/export/csv")
            assert {guest.get(f"matches/1{path}").status_code for path in older} == {404}
            assert "Last" not in guest.get("state").text
            assert len(game.served.api.get("matches?event=none").json()) == 1
            game.served.api.patch(f"occasions/{uid}", json={"open": False})
            assert guest.get("matches/1").is_success


def test_a_deleted_event_takes_its_players_lists_and_pictures_and_leaves_the_rest(home):
    with party("--players", "Ann", "Ben", "--first-to", "1") as game:
        api = game.served.api
        game.play("1212121")
        game.empty()
        kept = sorted(home.glob("evidence/*/*"))
        uid = api.post("occasions", json={"name": "Secret"}).json()["uid"]
        api.put("list", json={"kind": "league", "players": ["Zelda", "Ann", "Yuri"]})
        game.win("Zelda")
        assert "at work in Secret" in referee("events", "delete", "secret").stderr
        assert api.delete(f"occasions/{uid}").status_code == 204
        assert (game.served.state["event"], api.get("occasions").json()) == (None, [])
    assert sorted(home.glob("evidence/*/*")) == kept
    assert [each["name"] for each in lines("matches", "standings")] == ["Ann", "Ben"]
    assert not re.search(b"Zelda|Yuri|Secret", (home / "matches.sqlite").read_bytes())


def test_an_event_survives_a_damaged_database(home):
    host = in_event(home, "Pub", "league", "Ann Ben Cat")
    host.wins("Ann")
    host.stop()
    with closing(sqlite3.connect(home / "matches.sqlite")) as db:
        db.execute("DROP TABLE checkpoints")
    Archive(home).load_last_rounds(Archive(home).match_ids()[0])
    host.start()
    assert ([*home.glob("*damaged*")] != [], host.state["event"]["name"], table(host)[0]) == (
        True,
        "Pub",
        (1, "Ann", 3),
    )


def test_a_second_referee_in_the_event_leaves_its_list_alone(home):
    first = in_event(home, "Fete", "winner_stays", "Ann Ben Cat")
    second = Afternoon(home)
    assert (second.state["event"]["name"], second.shown) == ("Fete", None)
    second.ask("PUT", "list", kind="knockout", players=["Dan", "Eve"])
    second.wins("Dan")
    assert first.wins("Ann") == "Ann Cat"
    assert first.standings.keys() == {"Ann", "Ben", "Dan", "Eve"}


def test_a_league_rests_its_players_and_follows_latecomers_leavers_and_corrections(home):
    host = in_event(home, "Pub", "league", "Ann Ben Cat Dan")
    assert [host.wins("Ann"), host.wins("Cat")] == ["Cat Dan", "Ann Cat"]
    host.edit("add", "Eve")
    host.edit("drop", "Dan")
    host.ask("POST", "list/pair", players=["Eve", "Ben"])
    assert "not due" in host.refusal("POST", "list/pair", players=["Ann", "Ben"])
    host.wins("Eve")
    host.correct("swap", host.latest_match)
    assert table(host) == [(1, "Ann", 3), (2, "Ben", 3), (2, "Cat", 3), (4, "Dan", 0), (4, "Eve", 0)]
    while host.pair:
        host.wins(min(host.pair.split()))
    assert (host.shown["next_text"], len(host.ask("GET", "matches"))) == ("Ann wins the league!", 7)


def test_a_league_outlasts_an_evening_of_something_else(home):
    host = in_event(home, "Pub", "league", "Ann Ben Cat")
    host.wins("Ben")
    host.ask("PUT", "list", kind="winner_stays", players=["Ann", "Cat"])
    host.wins("Ann")
    host.ask("POST", "list/league")
    assert (table(host)[0], host.state["league_aside"], host.shown["playing"] != []) == ((1, "Ben", 3), False, True)


@pytest.mark.parametrize(
    ("results", "order"),
    [
        ("BA AC AD BC DB CD", "1B 2A 3C 4D"),
        ("AB BC CA", "1A 1B 1C"),
        ("AC BD DE DF", "1D 2B 3A 4C 4E 4F"),
    ],
    ids=["head to head", "nothing parts them", "the stronger opponent"],
)
def test_the_tie_break(results, order):
    pairs = tuple(tuple(map(Player.named, pair)) for pair in results.split())
    league = League(tuple(map(Player.named, sorted({*results} - {" "}))), tuple(map(Win, pairs, pairs)))
    assert " ".join(f"{row.place}{row.player.name}" for row in league.table.rows) == order


def test_the_same_flags_go_on_with_a_league_from_film_to_film_and_on_another_computer(tmp_path, monkeypatch):
    flags = ("--event", "Winter league", "--league", "Ann", "Ben", "Cat")
    weeks = [photos(tmp_path / moves, moves) for moves in ("1212121", "3434343", "5656565")]

    def pair_in(film, *late):
        start = next(line for line in lines("watch", film, *flags, *late) if line["type"] == "match_start")
        return [team["names"][0] for team in start["teams"]]

    assert [pair_in(weeks[0]), pair_in(weeks[0]), pair_in(weeks[1])] == [["Ann", "Ben"]] * 2 + [["Ann", "Cat"]]
    lines("watch", weeks[0], "--players", "Ann", "Zed")
    assert [len(lines("matches", "list", *scope)) for scope in ((), flags[:2])] == [3, 2]
    assert referee("events", "export", "winter LEAGUE", "-o", tmp_path / "league.json").returncode == 0
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "other"))
    for _ in range(2):
        lines("events", "import", tmp_path / "league.json")
    assert [(each["name"], each["matches"], each["open"]) for each in lines("events", "list")] == [
        ("Winter league", 2, False)
    ]
    assert pair_in(weeks[2], "Dan") == ["Ben", "Dan"]
    lines("events", "keepsake", "Winter league", "-o", tmp_path / "table.html")
    assert re.findall("<th scope=.row.><bdi>(.*)</bdi>", (tmp_path / "table.html").read_text(encoding="utf-8"))[:2] == [
        "Ann",
        "Ben",
    ]


def test_an_imported_event_is_kept_apart_from_its_namesake(home, tmp_path):
    in_event(tmp_path / "there", "Wedding", "winner_stays", "Dave Sue").wins("Dave")
    referee("events", "export", "Wedding", "-o", tmp_path / "theirs.json", REFEREE_HOME=str(tmp_path / "there"))
    lines("events", "open", "Wedding")
    lines("matches", "import", tmp_path / "theirs.json")
    assert {each["name"]: each["matches"] for each in lines("events", "list")} == {"Wedding": 0, "Wedding (2)": 1}


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        (("events", "keepsake", "Nope"), 1, "No event is called Nope"),
        (("matches", "standings", "--event", "Nope"), 1, "referee events list"),
        (("dashboard", "--event", " "), 2, "1 to 80"),
        (("watch", "0", "--league", "Ann"), 2, "2 to 64 names"),
        (("watch", "0", "--walk-up", "--players", "Ann", "Ben"), 2, "not allowed"),
    ],
)
def test_bad_input_gets_one_line(args, status, words):
    assert_refused(referee(*args), words, status)


def test_a_keepsake_tells_the_day_with_names_as_text_and_needs_no_network(home):
    host = in_event(home, "<b>Zoë</b> & 李", "winner_stays", "مريم <script> Jürgen")
    host.wins("مريم")
    host.play("7766551212121", host.colours["مريم"])
    answer = host.send("GET", f"occasions/{host.event}/keepsake")
    words = " ".join(re.sub("<style.*</style>|<.*?>", " ", answer.text, flags=re.DOTALL).split())
    for told in ("Champion مريم with 2 wins", "2 games played", "2 wins in a row", "مريم beat Jürgen , with 13 discs"):
        assert told in words
    assert "&lt;b&gt;Zoë&lt;/b&gt; &amp; 李" in words
    assert not re.search("<script|<img|http|url\\(", answer.text)
    assert answer.headers["Content-Disposition"].isascii()


def test_a_keepsake_has_no_streak_of_one_no_game_without_names_and_no_crowd_of_champions(home):
    host = Afternoon(home)
    event = host.ask("POST", "occasions", name="Fete")["uid"]

    def keepsake():
        return host.send("GET", f"occasions/{event}/keepsake").text.partition("</style>")[2]

    host.play("7766551212121")
    host.empty()
    assert ("<b>1</b> game played" in keepsake(), "beat" in keepsake()) == (True, False)
    for pair in range(1, 6):
        host.ask("POST", "matches", players=[f"Ann{pair}", f"Ben{pair}"])
        host.play("1212121")
        host.empty()
        assert ("Champion" in keepsake()) == (pair <= 4)
    assert ("in a row" in keepsake(), "with 7 discs" in keepsake()) == (False, True)
