"""The rehearsal on a host's phone, in a real browser."""

from dataclasses import replace

import cv2
import pytest
from playwright.sync_api import expect

from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.photos import photograph
from referee.rules import Position, read_plies
from tests.support.browser import assert_usable, chromium, headline, tap
from tests.support.garden_party import party
from tests.support.served import until
from tests.support.voices import LISTENING

FAR = replace(LAWN_VIEW, pitch_px=14)


@pytest.mark.parametrize(
    ("view", "verdict", "advice"), [(LAWN_VIEW, "Ready.", "Not seen yet"), (FAR, "Risky.", "Too far")]
)
def test_a_new_host_is_led_through_a_rehearsal_to_its_verdict(view, verdict, advice):
    def show(moves, quality=95):
        """Returns when the referee has the picture, and so will have let it settle before it takes the next."""
        position = Position()
        for ply in read_plies(moves):
            position = position.after(ply)
        before = game.served.api.get("camera/picture").content
        picture = photograph(position, PINE_SET, view)
        game.camera.show_jpeg(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes())
        until(lambda: game.served.api.get("camera/picture").content != before)

    with party() as game, chromium() as browser:
        show("", quality=90)
        page, second = browser.open(game.served.url, script=LISTENING), browser.open(game.served.url)
        tap(page, "Start the rehearsal")
        headline(second).to_have_text("Rehearsal")
        expect(page.get_by_role("button", name="Try the LEDs")).to_be_visible()
        until(lambda: game.served.state["rehearsal"]["steps"][0]["done"])
        show("")  # A disc that came in the rehearsal's first moment would be taken for one that was there before.
        for count in range(1, 8):
            show("11223344556677"[: 2 * count - 1])
            show("11223344556677"[: 2 * count])
            expect(page.get_by_role("img", name=f"{count} of 7 columns")).to_be_visible()
        assert_usable(page)
        until(lambda: "Empty the frame." in page.evaluate("spoken"))
        show("")
        expect(page.locator(".verdict")).to_contain_text(verdict)
        expect(page.get_by_role("listitem").filter(has_text=advice)).to_be_visible()
        until(lambda: page.locator("img.weak").evaluate("image => image.naturalWidth"))
        assert_usable(page)
        if verdict == "Risky.":
            tap(page, "Save a report")
            tap(page, "Save the report")
            expect(page.get_by_role("link", name="Download it")).to_be_visible()
        assert not any(line["type"] in ("move", "foul", "round_end") for _, line in game.served.printed)
        show("4")
        until(lambda: game.served.state["plies"])
