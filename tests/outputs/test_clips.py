"""Clips of wins and fouls."""

import base64
import io
import json

import cv2
import httpx
import numpy as np
from PIL import Image
from playwright.sync_api import expect

from referee.clips.encoding import FPS
from referee.records.archive import Archive
from tests.support.afternoon import Afternoon
from tests.support.browser import TV, assert_usable, chromium, tap
from tests.support.command import referee
from tests.support.garden_party import Hurried, party
from tests.support.served import until


def pictures_in(path):
    film = cv2.VideoCapture(str(path))
    while (read := film.read())[0]:
        yield read[1]


def test_a_film_gets_a_clip_only_when_asked_which_anyone_may_save_and_which_goes_with_its_match(home, film):
    referee("watch", film)
    assert not (home / "clips").exists()
    referee("watch", film, "--clips")
    with (
        Hurried("dashboard", "--lan") as served,
        httpx.Client(base_url=served.url, trust_env=False, timeout=60) as guest,
    ):
        clip = guest.get("/api/matches/1/rounds/1/clip")
        (saved := home / "saved.webm").write_bytes(clip.content)
        first, *_, last = pictures = [*pictures_in(saved)]
        assert (clip.headers["Content-Type"], first.shape, 5 < len(pictures) / FPS < 7.2) == (
            "video/webm",
            (360, 640, 3),
            True,
        )
        white = [np.count_nonzero(each.min(axis=2) > 235) for each in (first, last)]
        assert white[1] > white[0] + 200  # the line, drawn on the discs
        assert guest.get("/api/matches/1/rounds/1/clip", headers={"Range": "bytes=0-9"}).status_code == 206
        assert Image.open(io.BytesIO(guest.get("/api/matches/1/rounds/1/clip?format=gif").content)).n_frames > 10
        served.api.delete("matches/1")
        assert ([*home.glob("clips/*")], guest.get("/api/matches/1/rounds/1/clip").status_code) == ([], 404)


def test_no_picture_from_a_pause_is_in_a_clip(home, monkeypatch):
    monkeypatch.setattr("referee.clips.clipper.still_of", lambda report, _: b"%d" % report.frame.t)
    host = Afternoon(home)
    host.ask("PUT", "switches", clips=True)
    with host.run.clipper:
        host.play("121212")
        host.ask("PUT", "pause", paused=True)
        host.look()
        host.ask("PUT", "pause", paused=False)
        host.look()
        host.look()
        host.play("1")
        won_t = host.t
        host.ask("PUT", "pause", paused=True)
        host.look()
    (clip,) = home.glob("clips/*/*")
    assert [int(base64.b64decode(each)) for each in json.loads(clip.read_bytes())["jpegs"]] == [won_t - 1, won_t]


def test_the_oldest_clips_go_at_the_limit_and_take_no_evidence_with_them(home):
    archive = Archive(home, evidence_mb=1, clips_mb=1)
    archive.evidence.save("old", 1, "after", b"picture")
    for line in range(5):
        archive.clips.put(archive.clips.path("match", line), bytes(300_000))
    assert sorted(path.name for path in home.glob("clips/*/*")) == ["2.reel", "3.reel", "4.reel"]
    assert archive.evidence.load("old", 1, "after") == b"picture"


NOTE_THE_CAPTIONS = """() => {
  window.captions = [];
  const note = () => captions.push(document.querySelector(".won .replay")?.textContent);
  new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


def test_the_tv_shows_a_fouls_picture_and_with_clips_on_replays_a_foul_and_a_win():
    with party("--lan", "--players", "Ann", "Ben") as game, chromium() as browser:
        url = game.served.url
        tv, host = browser.open(f"{url}/tv", TV), browser.open(f"{url}/?key={game.served.key}#/camera")

        def foul():
            game.show("AB...B.")
            expect(tv.get_by_role("alertdialog")).to_be_visible()

        def put_right():
            game.camera.show(game.position)
            expect(tv.get_by_role("alertdialog")).to_be_hidden()

        game.play("12")
        foul()
        expect(tv.get_by_role("alertdialog")).to_have_text("Ben played twice.")
        expect(tv.locator(".foul .ringed circle")).to_have_count(1)
        assert tv.locator(".foul svg").bounding_box()["height"] > 0.8 * TV["height"]
        assert httpx.get(f"{url}/api/foul/before", trust_env=False, timeout=60).is_success
        assert_usable(tv)
        put_right()
        assert httpx.get(f"{url}/api/foul/before", trust_env=False, timeout=60).status_code == 404

        host.get_by_role("switch", name="Clips").click()
        expect(tv.get_by_text("Filming clips")).to_be_visible()
        foul()
        expect(tv.locator(".foul .clip")).to_have_js_property("naturalWidth", 640)
        put_right()
        tv.evaluate(NOTE_THE_CAPTIONS)
        game.play("12121")
        until(lambda: "The last drop, slowly" in tv.evaluate("captions"))
        guest = browser.open(url)
        tap(guest, "Watch it")
        expect(guest.get_by_alt_text("What the camera saw")).to_have_js_property("naturalWidth", 640)
        assert_usable(guest)
        expect(tv.locator(".replay")).to_be_hidden()
