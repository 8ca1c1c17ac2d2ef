"""Takes the manual's pictures, of the real pages in Chromium: `python -m scripts.make_pictures [SCENE...]`.

The camera shows the simulated garden, and each scene has a data folder of its own. Run it on a quiet computer, or the
demo's film will stutter.
"""

from __future__ import annotations

import argparse
import io
import itertools
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from referee.rules import Position, Side, read_plies
from tests.support.served import Served, until
from tests.support.stream import StreamCamera

FOLDER = Path(__file__).parents[1] / "docs/pictures"
PHONE = ViewportSize(width=390, height=700)
LAPTOP = ViewportSize(width=1000, height=560)
TV = ViewportSize(width=1244, height=700)
WITH_PHONES = ("--lan", "--address", "192.168.1.9")  # an example's address in the codes, and not this computer's
WINNING_GAME = "45566767737"
_SETTLING_MS = 1000  # for a page to fetch what it shows
_GAP_PX = 24
# The size and the rate keep the film under 1 MB.
_DEMO_SIZE_PX = (800, 448)
_DEMO_PICTURE_S = 0.22
_DEMO_SPEED = 1.5
_APPLAUSE_S = 3.5
_AS_IF_KEPT_AWAKE = "navigator.wakeLock.request = async () => {}"  # a headless browser refuses, and the TV says so
_SCROLL_TO_IT = "element => scrollBy(0, element.getBoundingClientRect().top - 40)"


class Garden:
    """A referee that watches a frame, in which a scene drops the discs."""

    def __init__(self, browser: Browser, camera: StreamCamera, served: Served) -> None:
        self._browser = browser
        self.camera = camera
        self._served = served
        self._position = Position()

    def open(self, path: str, size: ViewportSize, *, as_host: bool = True, locale: str = "en-GB") -> Page:
        page = self._browser.new_page(viewport=size, reduced_motion="reduce", locale=locale)
        page.add_init_script(_AS_IF_KEPT_AWAKE)
        if as_host:
            page.goto(f"{self._served.url}/?key={self._served.key}")
        page.goto(f"{self._served.url}{path}")
        return page

    def play(self, moves: str) -> None:
        for ply in read_plies(moves, self._position.turn or Side.A):
            self.show(self._position.after(ply))

    def show(self, position: Position) -> None:
        """Shows a position, and waits until the referee has it too."""
        self._position = position
        self.camera.show(position)
        until(lambda: self._served.state["grid"] == position.grid)

    @contextmanager
    def disc_out_of_turn(self, column: int) -> Iterator[None]:
        """Adds a disc of the side that has just played, and takes it out again afterwards."""
        grid = [list(row) for row in self._position.grid]
        landing = next(row for row in reversed(grid) if row[column - 1] == ".")
        landing[column - 1] = (self._position.turn or Side.A).other
        self.camera.show(Position.from_grid(["".join(row) for row in grid]))
        until(lambda: self._served.state["status"] == "held")
        yield
        self.camera.show(self._position)
        until(lambda: self._served.state["status"] == "watching")


@contextmanager
def garden_with(browser: Browser, *flags: str) -> Iterator[Garden]:
    with StreamCamera() as camera, Served("watch", camera.url, *flags) as served:
        until(lambda: served.state["status"] == "watching")
        yield Garden(browser, camera, served)


def tap(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).last.click()


def picture_of(page: Page, *, settled: bool = True) -> Image.Image:
    if settled:
        page.wait_for_timeout(_SETTLING_MS)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(name: str, *screens: Image.Image) -> None:
    """Saves screens side by side, each with a border."""
    framed = [ImageOps.expand(screen, 1, "grey") for screen in screens]
    width = sum(screen.width + _GAP_PX for screen in framed) - _GAP_PX
    sheet = Image.new("RGB", (width, max(screen.height for screen in framed)), "white")
    left = 0
    for screen in framed:
        sheet.paste(screen, (left, 0))
        left += screen.width + _GAP_PX
    sheet.save(FOLDER / f"{name}.webp", quality=85, method=6)


def demo(browser: Browser) -> None:
    """Films the demo's dashboard, until just after the win."""
    page = browser.new_page(viewport=LAPTOP, locale="en-GB")
    pictures: list[Image.Image] = []
    times: list[float] = []
    with Served("demo", "--players", "Ann", "Ben") as served:
        page.goto(served.url)
        page.locator(".garden img[src]").wait_for()
        while _seconds_since_the_win(served) < _APPLAUSE_S:
            times.append(time.monotonic())
            pictures.append(picture_of(page, settled=False))
            time.sleep(max(0, times[-1] + _DEMO_PICTURE_S - time.monotonic()))
        times.append(time.monotonic())
    durations_ms = [round(1000 * (end - start) / _DEMO_SPEED) for start, end in itertools.pairwise(times)]
    first, *rest = (picture.resize(_DEMO_SIZE_PX, Image.Resampling.LANCZOS) for picture in pictures)
    first.save(FOLDER / "demo.webp", save_all=True, append_images=rest, duration=durations_ms, quality=40, method=4)


def _seconds_since_the_win(served: Served) -> float:
    return next((time.monotonic() - at for at, line in served.printed if line["type"] == "round_end"), 0)


def first_start(browser: Browser) -> None:
    page = browser.new_page(viewport=ViewportSize(width=LAPTOP["width"], height=440), locale="en-GB")
    with Served("dashboard") as served:
        page.goto(served.url)
        page.get_by_role("button", name="Watch a demo").wait_for()
        save("welcome", picture_of(page))


def rehearsal(browser: Browser) -> None:
    with garden_with(browser) as garden:
        phone = garden.open("/#/camera", PHONE)
        tap(phone, "Start the rehearsal")
        position = Position()
        for ply in read_plies("1122334"):
            phone.wait_for_timeout(2 * _SETTLING_MS)  # the state has no grid to wait for during a rehearsal
            position = position.after(ply)
            garden.camera.show(position)
        phone.get_by_role("img", name="3 of 7 columns").wait_for()
        steps = picture_of(phone)
        phone.locator(".picture").evaluate(_SCROLL_TO_IT)
        save("rehearsal", steps, picture_of(phone))


def match(browser: Browser) -> None:
    with garden_with(browser, "--players", "Ann", "Ben", *WITH_PHONES) as garden:
        phone = garden.open("/", PHONE)
        garden.play(WINNING_GAME[:7])
        live = picture_of(phone)
        with garden.disc_out_of_turn(2):
            foul = picture_of(phone)
        tap(phone, "More")
        save("playing", live, foul, picture_of(phone))
        phone.keyboard.press("Escape")
        tap(phone, "Correct")
        correcting = picture_of(phone)

        tv = garden.open("/tv", TV)
        garden.play(WINNING_GAME[7:])
        save("tv", picture_of(tv))

        phone = garden.open("/#/match/1", PHONE)
        mistakes = phone.locator(".remarks button")
        mistakes.last.wait_for()
        phone.get_by_role("heading", name="Put it right").evaluate(_SCROLL_TO_IT)
        save("correcting", correcting, picture_of(phone))
        mistakes.last.click()
        phone.get_by_role("button", name="Try again").wait_for()
        save("coach", picture_of(phone))


def knockout(browser: Browser) -> None:
    with garden_with(browser, "--knockout", "Ann", "Ben", "Cat", "Dan", "Eve", "Fay", *WITH_PHONES) as garden:
        garden.play("1212121")
        garden.show(Position())
        save("knockout", picture_of(garden.open("/tv", TV)))


def wedding(browser: Browser) -> None:
    with garden_with(browser, "--event", "Sam & Alex", "--walk-up", *WITH_PHONES) as garden:
        phones = [garden.open("/", PHONE, as_host=False) for _ in range(3)]
        joining = picture_of(phones[0])
        for phone, name in zip(phones, ("Ann", "Ben", "Cat"), strict=True):
            phone.get_by_label("Your name").fill(name)
            tap(phone, "Join the line")
            phone.get_by_role("button", name="Leave the line").wait_for()
        save("guests", joining, picture_of(phones[0]), picture_of(phones[2]))


def languages(browser: Browser) -> None:
    with garden_with(browser, "--language", "de", "--players", "Lena", "Paul", *WITH_PHONES) as garden:
        garden.play(WINNING_GAME[:5])
        tv = garden.open("/tv", TV)
        phone = garden.open("/", PHONE, as_host=False, locale="fr-FR")
        save("languages", picture_of(tv), picture_of(phone))


SCENES = {scene.__name__: scene for scene in (demo, first_start, rehearsal, match, knockout, wedding, languages)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=f"any of {', '.join(SCENES)} (default: all)")
    names = parser.parse_args().scenes or SCENES
    if unknown := set(names) - set(SCENES):
        parser.error(f"there is no scene called {unknown.pop()}")
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium-headless-shell"))
    if chromium is None:
        sys.exit("Chromium is missing. Install chromium-headless-shell, or name another in CHROMIUM.")
    with sync_playwright() as playwright:
        for name in names:
            with tempfile.TemporaryDirectory() as home, playwright.chromium.launch(executable_path=chromium) as browser:
                os.environ["REFEREE_HOME"] = home
                SCENES[name](browser)


if __name__ == "__main__":
    main()
