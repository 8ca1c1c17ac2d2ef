"""All that is said of a game reaches each reader in their own language, and what is stored stays English."""

import json
import shutil

import cv2
import numpy as np
import pytest
from bs4 import BeautifulSoup
from websockets.sync.client import connect

from referee.records.archive import Archive
from referee.settings import load_settings
from tests.support.afternoon import Afternoon
from tests.support.command import assert_refused, referee
from tests.support.made_up import MADE_UP, english_in, made_up, made_up_party
from tests.support.paths import STORED
from tests.support.served import until

pytestmark = pytest.mark.usefixtures("language")


def translated(host, path):
    return host.ask("GET", f"{path}?language={MADE_UP}")


@pytest.mark.parametrize("stored", sorted(STORED.glob("matches-*.sqlite")), ids=lambda path: path.stem)
def test_a_match_that_an_old_release_stored_in_english_is_told_afresh(home, stored):
    shutil.copy(stored, Archive(home).path)
    host = Afternoon(home)
    (match,) = host.ask("GET", "matches")
    rounds = [translated(host, f"matches/{match['id']}/rounds/{n + 1}") for n in range(match["round_count"])]
    said = " ".join(line["text"] for each in rounds for line in each["log"])
    lines = Archive(home).load(match["id"]).lines
    names = {name for line in lines for team in getattr(line.entry, "teams", ()) for name in team.names}
    assert (made_up("drops in column") in said, english_in(said, names | {"Ann", "Zoë"})) == (True, [])


def test_a_side_with_no_name_is_called_by_its_colour_whose_identifier_stays(home):
    host = Afternoon(home)
    host.play("4")
    state, red = translated(host, "state"), made_up("red")
    first, second = state["sides"].values()
    assert (first["names"], first["colour"]["name"], first["colour"]["text"]) == ([red.capitalize()], "red", red)
    assert english_in(" ".join([*second["names"], state["headline"], state["undo"], state["undo_name"]])) == []
    assert translated(host, "matches")[0]["names"]["A"] == [red.capitalize()]
    assert ",Red," in host.send("GET", f"matches/1/export/csv?language={MADE_UP}").text


def test_a_stored_hint_the_referees_own_name_and_the_coach_are_translated(home):
    host = Afternoon(home)
    host.ask("POST", "matches", players=["Ann", "Ben"])
    host.play("12121")
    host.ask("POST", "hints")
    host.play("31")
    host.restart()
    round_ = f"matches/{host.latest_match}/rounds/1"
    told = [line["text"] for line in translated(host, round_)["log"]]
    review, lesson = (translated(host, f"{round_}/{part}") for part in ("analysis", "mistakes/6"))
    told += [review["verdict"], review["remarks"][0]["text"], lesson["text"], lesson["why"]]
    assert made_up("Column 1 stops red's four.") in " ".join(told)
    assert english_in(" ".join(told), ["Ann", "Ben"]) == []

    host.empty()
    host.ask("POST", "challenge", level="easy")
    host.play("4")
    state = translated(host, "state")
    assert (state["players"][1], state["sides"][state["referee_side"]]["names"]) == ("Referee", [made_up("Referee")])


def test_each_socket_hears_the_same_call_in_its_own_language_and_the_terminal_stays_english():
    with made_up_party("--players", "Ann", "Ben", "--language", MADE_UP) as game:
        url = f"ws://127.0.0.1:{game.served.port}/api/events?state=true"
        with connect(url, proxy=None) as plain, connect(f"{url}&language={MADE_UP}", proxy=None) as other:
            for socket in (plain, other):
                socket.recv()
            game.play("4")
            heard = [first_of(socket, "move")["text"] for socket in (plain, other)]
            spoken = first_of(other, "say")["words"]
        printed = until(lambda: [line["text"] for _, line in game.served.printed if line["type"] == "move"])
    english, translation = "Ann drops in column 4.", f"Ann {made_up('drops in column')} 4."
    assert (heard, spoken, printed) == ([english, translation], translation, [english])


def test_the_cameras_overlay_has_the_readers_own_letters_and_no_caption():
    with made_up_party() as game:
        game.play("45")
        asked = ({}, {"overlay": True}, {"overlay": True, "language": MADE_UP})
        jpegs = [game.served.api.get("camera/picture", params=query).content for query in asked]
    plain, english, other = (cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) for jpeg in jpegs)
    assert english.shape[1] / english.shape[0] == pytest.approx(plain.shape[1] / plain.shape[0], abs=0.01)
    assert not np.array_equal(english, other)


def first_of(socket, kind):
    return next(message for message in map(json.loads, socket) if message["type"] == kind)


def test_the_tv_and_the_keepsake_are_in_the_hosts_language_whoever_asks_and_it_is_kept(home):
    host = Afternoon(home)
    event = host.ask("POST", "occasions", name="Fête")
    host.ask("POST", "matches", players=["Ann", "<b>Ben</b>"])
    host.play("1212121")
    assert "does not speak" in host.refusal("PUT", "language", language="../de")
    assert host.ask("PUT", "language", language=MADE_UP)["language"] == load_settings(home).language == MADE_UP
    assert f'<html lang="{MADE_UP}">' in host.send("GET", "http://localhost/tv?language=en").text
    assert '<html lang="en">' in host.send("GET", "http://localhost/").text
    page = BeautifulSoup(host.send("GET", f"occasions/{event['uid']}/keepsake?language=en").text, "html.parser")
    assert made_up("The closest game") in page.body.text
    assert english_in(page.body.text, ["Fête", "Ann", "<b>Ben</b>"]) == []


def test_the_command_writes_a_keepsake_in_a_language_as_people_type_it(home, tmp_path):
    referee("events", "open", "Fest")
    referee("events", "keepsake", "Fest", "--language", "de_AT", "-o", tmp_path / "de.html")
    assert '<html lang="de">' in (tmp_path / "de.html").read_text(encoding="utf-8")
    assert_refused(referee("events", "keepsake", "Fest", "--language", "Klingon"), "give one of en, de,", status=2)
