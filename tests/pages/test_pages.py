import re

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from referee.flight.recording import read_recording
from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.photos import photograph
from referee.records.archive import Archive
from tests.support.browser import PHONE, TV, assert_usable, chromium, correct, from_more, headline, tap
from tests.support.garden_party import Hurried, party
from tests.support.long_match import match_of
from tests.support.media import write_picture
from tests.support.paths import ROOT
from tests.support.served import Served, until
from tests.support.table import round_after
from tests.support.voices import LISTENING

MARKUP = "<img src=x onerror=alert(1)>"
both_sizes = pytest.mark.parametrize("size", [PHONE, TV], ids=["phone", "tv"])


def test_a_new_match_is_followed_live_to_its_win_by_the_host_a_guest_and_the_tv():
    with party("--lan") as game, chromium() as browser:
        url = game.served.url
        host = browser.open(f"{url}/?key={game.served.key}", script=LISTENING)
        guest = browser.open(url, color_scheme="dark")
        tv = browser.open(f"{url}/tv", TV)
        from_more(host, "Speak calls")
        from_more(host, "New match")
        host.get_by_label("First player").fill(MARKUP)
        host.get_by_label("Second player").fill("Zoë")
        host.get_by_role("combobox", name="Match").select_option("1")
        expect(host.get_by_text("The frame is empty.", exact=True)).to_be_visible()
        assert_usable(host)
        tap(host, "Start the match")
        headline(tv).to_have_text(f"{MARKUP} to start")
        game.play("1")
        headline(guest).to_have_text("Zoë to play")
        expect(tv.get_by_alt_text("QR code")).to_be_visible()
        expect(guest.get_by_role("button")).to_have_text(["Speak calls"])
        game.play("212121")
        for page in (host, guest, tv):
            headline(page).to_have_text(f"{MARKUP} wins the match!")
            expect(page.locator(".board .traced")).to_have_count(4)
            expect(page.get_by_role("img", name="Column 1: red, red, red, red. Column 2: blue,")).to_be_visible()
            assert_usable(page)
        assert "Zoë drops in column 2." in host.evaluate("spoken")
        assert "key" not in host.url


@both_sizes
def test_a_foul_fills_the_screen_and_is_corrected_and_the_correction_undone(size):
    with party("--players", "Ann", "Ben") as game, chromium() as browser:
        page = browser.open(game.served.url, size)
        game.play("44")
        game.show("...B... ...AB..")
        foul = page.get_by_role("alertdialog")
        expect(foul).to_contain_text("Ben played twice, in column 5.")
        expect(foul.get_by_role("img", name="Column 5: blue.")).to_be_visible()
        expect(foul.locator(".board")).to_be_in_viewport(ratio=1)
        assert foul.bounding_box() == {"x": 0, "y": 0, **size}
        assert foul.locator(".board").bounding_box()["height"] > size["height"] / 4
        assert_usable(page)
        tap(page, "Let it stand")
        expect(foul).to_be_hidden()
        expect(page.get_by_text("irregular").first).to_be_visible()
        correct(page)
        assert_usable(page)
        tap(page, "End the round…")
        tap(page, "Ben resigns")
        headline(page).to_have_text("Ann wins the round!")
        tap(page, "Undo the resignation")
        headline(page).to_contain_text("play")


@both_sizes
def test_dragged_corners_are_moved_onto_their_holes_and_saved(size):
    with party() as game, chromium() as browser:
        page, api = browser.open(f"{game.served.url}/#/camera", size), game.served.api
        expect(page.get_by_text("Nothing is wrong so far.")).to_be_visible()
        expect(page.get_by_alt_text("What the camera sees")).to_have_js_property("naturalWidth", 640)
        holes = np.array(api.get("calibration").json()["holes"])[[0, 0, -1, -1], [0, -1, -1, 0]]
        box = page.locator(".picture").bounding_box()
        for handle, rough in zip(page.locator(".handle").all(), holes + 0.008, strict=True):
            handle.hover()
            page.mouse.down()
            page.mouse.move(*(rough * (box["width"], box["height"]) + (box["x"], box["y"])), steps=3)
            page.mouse.up()
        assert_usable(page)
        with page.expect_request("**/corners?*") as sent:
            tap(page, "Use these corners")
        expect(page.get_by_text("Saved for this camera: corners")).to_be_visible()
        assert np.allclose(sent.value.post_data_json["corners"], holes + 0.008, atol=0.003)
        assert np.allclose(api.get("calibration").json()["profile"]["corners"], holes, atol=0.004)
        game.play("4")


@both_sizes
def test_a_film_is_judged_on_the_page_and_replayed_with_evidence_and_analysis(film, size):
    with party() as game, chromium() as browser:
        page = browser.open(f"{game.served.url}/#/history", size)
        page.locator("input[type=file]").set_input_files(film)
        expect(page.locator(".matches").get_by_text("1 – 0")).to_be_visible()  # noqa: RUF001
        assert_usable(page)
        page.get_by_role("link", name="See the replay").click()
        expect(page.locator(".caption")).to_have_text("Red wins, up column 1!")
        page.get_by_role("button", name="Move 6: Blue").click()
        expect(page.locator(".caption")).to_contain_text("Red threatened to complete a line in column 1")
        for name in ("Back to the replay", "Back", "Back", "Back"):
            tap(page, name)
        expect(page.locator(".caption")).to_have_text("Red drops in column 1.")
        expect(page.get_by_role("img", name="Column 1: red, red, red. Column 2: blue, blue. ")).to_be_visible()
        expect(page.get_by_alt_text("The frame before the call")).not_to_have_js_property("naturalWidth", 0)
        assert_usable(page)
        with page.expect_download() as download:
            page.get_by_role("link", name="Moves").click()
        assert download.value.path().read_text() == "1212121\n"


@both_sizes
def test_any_round_of_a_long_match_is_reached_without_loading_the_others(home, size):
    Archive(home).save(match := match_of(30), closed=True)
    endings = [line.text for line in match.lines if line.to_json()["type"] == "round_end"]
    with Hurried("dashboard") as served, chromium() as browser:
        page, asked = browser.open(f"{served.url}/#/history", size), []
        page.on("request", lambda request: asked.append(request.url))
        page.get_by_role("link", name="30 rounds").click()
        tap(page, "Round 4")
        expect(page.locator(".caption")).to_have_text(endings[3])
        page.get_by_label("Go to a round").fill("27")
        page.keyboard.press("Enter")
        expect(page.locator(".caption")).to_have_text(endings[26])
        expect(page.get_by_label("Go to a round")).to_be_focused()
        assert_usable(page)
        browser.close_pages()
    assert f"{served.url}/api/matches/1" not in [url.partition("?")[0] for url in asked]


def test_the_demo_leads_with_the_garden():
    with Served("demo", "--loop") as served, chromium() as browser:
        page = browser.open(served.url, TV)
        page.add_locator_handler(page.get_by_role("alertdialog"), lambda: page.keyboard.press("Escape"))  # it has fouls
        picture = page.get_by_alt_text("What the camera sees")
        expect(picture).not_to_have_js_property("naturalWidth", 0)
        garden, board = picture.bounding_box(), page.locator("main .board").bounding_box()
        assert garden["x"] + garden["width"] <= board["x"]
        assert garden["width"] > 2 * board["width"]
        from_more(page, "Camera view")
        expect(picture).to_be_hidden()
        browser.close_pages()


def test_a_photo_of_a_won_game_gets_its_verdict_on_the_page(tmp_path):
    write_picture(tmp_path / "won.jpg", photograph(round_after("12234334544").position, PINE_SET, LAWN_VIEW))
    with party() as game, chromium() as browser:
        page = browser.open(f"{game.served.url}/#/history")
        page.locator("input[type=file]").set_input_files(tmp_path / "won.jpg")
        expect(page.get_by_text("Red has won, on the diagonal from column 1 to 4.")).to_be_visible()
        expect(page.locator(".board .traced")).to_have_count(4)
        assert_usable(page)


def test_the_phone_page_sends_its_camera_and_recovers_when_the_camera_and_the_wifi_drop(tmp_path):
    stills = [photograph(position, PINE_SET, LAWN_VIEW) for position in round_after("1212121").positions]
    seconds = [6, *[1.5] * 6, 30]
    film = tmp_path / "game.mjpeg"  # Chromium plays it at 30 a second
    film.write_bytes(
        b"".join(
            cv2.imencode(".jpg", each)[1].tobytes() * round(30 * s) for each, s in zip(stills, seconds, strict=True)
        )
    )
    fake = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
    ]
    with Served("watch", "phone") as served, chromium(*fake) as browser:
        page = browser.open("https://127.0.0.1" + re.search(r":\d+/phone\S+", served.complaints)[0])
        status = expect(page.get_by_role("status"))
        until(lambda: served.state["result"] == "win")
        assert [line["column"] for _, line in served.printed if line["type"] == "move"] == [1, 2, 1, 2, 1, 2, 1]
        assert_usable(page)
        assert browser.errors == []
        page.context.set_offline(True)
        status.to_contain_text("can't be reached")
        until(lambda: served.state["status"] == "camera_lost")
        page.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")  # as when the phone locks
        page.context.set_offline(False)
        until(lambda: served.state["has_picture"])
        browser.forgive_lost_links()


def test_the_phone_page_needs_nothing_that_an_iphone_lacks_before_ios_16():
    fake = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    with Served("watch", "phone") as served, chromium(*fake) as browser:
        link = "https://127.0.0.1" + re.search(r":\d+/phone\S+", served.complaints)[0]
        browser.open(link, script="delete AbortSignal.timeout")
        assert until(lambda: served.state["has_picture"])
        browser.close_pages()


def test_the_tv_speaks_and_remembers_to_and_its_overlay_is_clear_but_for_one_corner():
    with party("--players", "Ann", "Ben") as game, chromium() as browser:
        tv, overlay = (browser.open(f"{game.served.url}/tv{query}", TV, LISTENING) for query in ("", "?overlay"))
        tap(tv, "Speak calls")
        for page in (tv, overlay):
            page.reload()
            headline(page).to_have_text("Ann to start")
        game.play("4")
        game.show("...AA..")
        assert until(lambda: tv.evaluate("spoken")[1:])[0].startswith("Foul. Ann played twice")
        expect(overlay.get_by_role("status")).to_contain_text("held")
        assert_usable(overlay)
        alpha = cv2.imdecode(np.frombuffer(overlay.screenshot(omit_background=True), np.uint8), -1)[..., 3]
        assert (alpha[:540].any(), alpha[:, 960:].any(), alpha.any(), overlay.evaluate("spoken")) == (0, 0, 1, [])


def test_a_fault_report_is_saved_and_says_what_is_in_it():
    with party() as game, chromium() as browser:
        page = browser.open(game.served.url)
        game.play("4")
        from_more(page, "Save a fault report")
        tap(page, "Save the report")
        expect(page.get_by_role("dialog")).to_contain_text("nothing has been sent anywhere")
        assert_usable(page)
        with page.expect_download() as download:
            page.get_by_role("link", name="Download it").click()
        assert read_recording(download.value.path()).notes.calls[-1]["text"] == "Red drops in column 4."


def test_pages_say_that_the_link_is_lost_and_catch_up_after_a_restart():
    with party("--players", "Ann", "Ben") as game, chromium() as browser:
        pages = [browser.open(game.served.url), browser.open(f"{game.served.url}/tv", TV)]
        game.play("44")
        for page in pages:
            headline(page).to_have_text("Ann to play")
        game.served.process.kill()
        game.show("...B... ...AA..")
        for page in pages:
            expect(page.get_by_text("The link to the referee is lost")).to_be_visible()
            assert_usable(page)
        with Hurried("watch", game.camera.url, port=game.served.port):
            for page in pages:
                headline(page).to_have_text("Ben to play")
                expect(page.get_by_text("The link to the referee is lost")).to_be_hidden()
            browser.close_pages()
        browser.forgive_lost_links()


def test_every_script_that_is_linted_is_type_checked_too():
    left_out = set(re.findall(r"[\w-]+", ",".join(re.findall(r"!\*\*/\{(.*)\}", (ROOT / "biome.json").read_text()))))
    scripts = {path.stem: path.read_text(encoding="utf-8") for path in ROOT.glob("referee/dashboard/static/**/*.js")}
    assert {name for name, text in scripts.items() if not text.startswith("// @ts-check")} == left_out
