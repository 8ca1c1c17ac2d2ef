"""No English is left in what is said of a list, a rehearsal, a report or an upload."""

import json
import shutil
from dataclasses import asdict

import cv2
import numpy as np
import pytest

from calibration.measures import Measures
from referee.dashboard.history.upload_job import Job
from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.photos import photograph
from referee.garden.source import GardenSource
from referee.lists.kinds import KINDS
from referee.live.camera_words import say_source
from referee.rehearsal.advice import advice_for
from referee.rehearsal.troubles import Band, PoorBackdrop, Troubles
from referee.validation import validated
from tests.support.afternoon import Afternoon, Wedding
from tests.support.made_up import english_in, made_up
from tests.support.paths import STORED
from tests.support.served import until
from tests.support.table import round_after
from vision.sources import pi_camera
from vision.sources.no_camera import NoCamera
from vision.sources.phone import Phone

NAMES = ["Ann", "Ben", "Cat", "Dan"]


def words_of_the_list(host):
    shown = host.ask("GET", "state")["player_list"]
    texts = [shown[key] for key in ("title", "next_text", "streak_text", "undo_name")]
    return {*texts, *(stage["title"] for stage in shown["stages"]), (shown["league"] or {}).get("rules")} - {None}


def judged(host, name, content):
    """Uploads a file, and gives its job once that is done."""
    number = host.send("POST", f"uploads?name={name}", content=content).json()["id"]
    return until(lambda: (job := host.ask("GET", f"uploads/{number}"))["done"] and job)


@pytest.mark.parametrize("kind", KINDS)
def test_a_list_is_worded_from_its_start_to_its_third_result(home, language, kind):
    host = Afternoon(home, kind, "Ann Ben Cat")
    host.language = language
    host.edit("add", "Dan")
    said = words_of_the_list(host)
    for _ in range(3):
        host.wins(host.state["players"][0])
        said |= words_of_the_list(host)
    (traits,) = (each for each in host.ask("GET", "list/kinds") if each["name"] == kind)
    assert len(said) > 4
    assert english_in(" ".join([*said, traits["title"], traits["note"] or ""]), NAMES) == []


def test_a_name_within_the_next_players_is_still_among_those_who_come_later(home):
    host = Afternoon(home, "winner_stays", "Eve Fay Annabel Ann Ben")
    assert (host.shown["has_next"], host.shown["later"]) == (True, ["Ann", "Ben"])
    assert host.shown["next_text"] == "Next: Annabel plays the winner."


def test_a_guests_results_and_their_dispute_are_worded(home, language):
    party = Wedding(home, "Ann Ben Cat")
    party.language = language
    party.wins("Ann")
    party.edit("drop", "Cat")
    (won,), (lost,) = (party.place(name)["results"] for name in ("Ann", "Ben"))
    party.send("POST", "queue/disputes", {"name": "Ben", "match": lost["match"]}, phone="Ben").raise_for_status()
    (dispute,) = party.ask("GET", "disputes")
    assert english_in(" ".join([won["text"], lost["text"], party.place("Cat")["note"], dispute["text"]]), NAMES) == []


def test_a_rehearsal_is_worded_while_it_lasts_and_after_a_restart(home, language):
    host = Afternoon(home)
    host.language = language
    under_way = host.ask("POST", "rehearsal")
    ended = host.ask("DELETE", "rehearsal")["rehearsal"]
    host.restart()
    assert host.ask("GET", "state")["rehearsal"] == ended | {"has_picture": False}
    said = [under_way["status_text"], under_way["rehearsal"]["asked"], ended["verdict_text"], *ended["advice"]]
    assert ended["advice"]
    assert english_in(" ".join([*said, *(step["text"] for step in ended["steps"])])) == []


def test_a_rehearsal_that_was_stored_with_its_words_keeps_its_verdict_and_its_advice(home, language):
    shutil.copy(STORED / "setup-1.json", home / "setup.json")
    (stored,) = json.loads((home / "setup.json").read_bytes())["rehearsals"].values()
    host = Afternoon(home)
    assert host.ask("GET", "state")["rehearsal"] == stored | {"has_picture": False}
    host.language = language
    assert host.ask("GET", "state")["rehearsal"]["verdict_text"] == made_up(stored["verdict_text"])


@pytest.mark.parametrize(
    ("side", "band", "disc"),
    [
        ("left", Band("bottom", 1), "dark blue"),
        ("right", Band("top", 2), None),
        ("left", Band("left", 3), "red"),
        ("right", Band("right", 1), None),
        ("left", Band("bottom", 5), None),
    ],
)
def test_every_trouble_can_be_stored_and_has_advice(language, side, band, disc):
    view = Measures(pitch_px=9, off_axis_deg=60, level=20, glare=0.5, colour_gap=3, hidden_side=side)
    found = Troubles(view, True, 2.5, True, band, PoorBackdrop(band, disc, "white"), True, True, 0.5, True)
    stored = validated(Troubles, json.loads(json.dumps(asdict(found))))
    advice = [*advice_for(stored).values(), *advice_for(Troubles(view, is_too_dark=True)).values()]
    assert (stored, len(advice)) == (found, 18)
    assert english_in(" ".join(each.worded(language) for each in advice)) == []


def test_a_camera_is_named_in_the_readers_language_and_a_film_as_it_is(language):
    names = [NoCamera.name, Phone.name, pi_camera.NAME, GardenSource.name, "Camera 0 (C920)"]
    assert english_in(" ".join(say_source(name).worded(language) for name in names), ["C920"]) == []
    assert not hasattr(say_source("Camera roll.mp4"), "worded")


def test_the_calibration_the_wiring_test_and_a_report_are_worded(home, language):
    host = Afternoon(home)
    host.language = language
    host.play("44")
    said = [*host.ask("GET", "calibration")["advice"].values(), host.ask("POST", "lights/test")["text"]]
    said += host.ask("POST", "reports", note="No.", pictures=True)["contents"]
    assert english_in(" ".join(said)) == []


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("1.mp4", b"\0\0\0\0ftyp and no more", "is not a film that can be played"),
        ("1.jpg", cv2.imencode(".jpg", np.zeros((99, 99, 3), np.uint8))[1].tobytes(), "No frame of 7 columns"),
        ("1.json", b"{}", "can't be imported"),
    ],
    ids=["film", "photo", "export"],
)
def test_why_an_upload_has_failed_comes_back_in_each_readers_language(home, language, name, content, cause):
    host = Afternoon(home)
    job = judged(host, name, content)
    assert (cause in job["error"], name in job["error"]) == (True, True)
    host.language = language
    assert english_in(host.ask("GET", f"uploads/{job['id']}")["error"], [name]) == []


def test_what_an_upload_has_found_is_worded(home, language, film):
    host = Afternoon(home)
    host.language = language
    picture = cv2.imencode(".jpg", photograph(round_after("1212121").position, PINE_SET, LAWN_VIEW))[1].tobytes()
    photo = judged(host, "1.jpg", picture)["photo"]
    jobs = [judged(host, "1.mp4", film.read_bytes()), judged(host, "1.json", (STORED / "export-1.json").read_bytes())]
    assert (photo["verdict"], [job["error"] for job in jobs]) == ("won", [None, None])
    assert english_in(" ".join([photo["text"], *photo["colour_texts"].values(), *(job["text"] for job in jobs)])) == []


def test_the_calls_of_a_film_are_worded_as_it_is_judged(language):
    job = Job(id=1, name="1.mp4")
    (match, *_) = json.loads((STORED / "export-3.json").read_bytes())["matches"]
    names = [name for line in match["log"] for team in line.get("teams", ()) for name in team["names"]]
    said = set()
    for line in match["log"]:
        job.note(line)
        said.add(job.text.worded(language))
    assert (len(said) > 5, english_in(" ".join(said), names)) == (True, [])
