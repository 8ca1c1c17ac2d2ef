"""The check that holds the pages to old browsers finds what is too new, and a browser that is too old is told so."""

import shutil
import subprocess

from playwright.sync_api import expect

from tests.support.browser import TV, chromium
from tests.support.garden_party import Hurried
from tests.support.paths import ROOT
from tests.support.tools import require

TOO_NEW = {
    "tv.html": '<link href="/static/tv.css" /><script src="/static/tv.js"></script>',
    "index.html": '<script src="/static/main.js"></script>',
    "tv.js": 'import "./shared.js";\nexport const name = window.player?.name;',
    "shared.js": "export const clear = (any) => [[1].at(0), any.replaceChildren(), structuredClone(1)];",
    "main.js": 'if ("wakeLock" in navigator) navigator.wakeLock.request();\nimport("./host.js");',
    "host.js": "export const last = (window.list ?? [1]).findLast(Boolean);",
    "tv.css": """a:has(b) { inset: 0; height: 1dvh; overflow-wrap: anywhere }
        p { display: flex; gap: 1px } ul { display: grid; gap: 1px }
        @supports (aspect-ratio: 1) { p { aspect-ratio: 1 } }""",
}


def test_the_check_names_each_thing_that_is_too_new_unless_it_is_asked_for_first(tmp_path):
    require((ROOT / ".venv/node_modules/@mdn").exists() and shutil.which("node"), "MDN's tables of browsers")
    for name, text in TOO_NEW.items():
        (tmp_path / name).write_text(text)
    done = subprocess.run(["node", ROOT / ".ci/browsers.mjs", tmp_path], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (1, "")
    assert sorted(line.partition(": Unexpected")[0] for line in done.stdout.splitlines()) == [
        "host.js:1: Chromium 85 lacks findLast",
        "shared.js:1: Chromium 79 lacks at",
        "shared.js:1: Chromium 79 lacks replaceChildren",
        "shared.js:1: Chromium 79 lacks structuredClone",
        "tv.css:1: Chromium 79 lacks :has",
        "tv.css:1: Chromium 79 lacks dvh",
        "tv.css:1: Chromium 79 lacks inset",
        "tv.css:1: Chromium 79 lacks overflow-wrap: anywhere",
        "tv.css:2: Chromium 79 lacks gap in a flex box",
        "tv.js:2: Chromium 79 lacks this syntax",
    ]


def test_an_older_browser_is_told_to_use_a_laptop_and_shown_nothing_else():
    with Hurried("dashboard") as served, chromium() as browser:
        for path in ("/tv", "/"):
            page = browser.open(served.url + path, TV, script="CSS.supports = () => false")
            expect(page.get_by_text("Open this address on a laptop")).to_be_visible()
            expect(page.locator("main")).to_be_hidden()
        page = browser.open(f"{served.url}/tv", TV)
        expect(page.get_by_text("Fancy a game?")).to_be_visible()
        expect(page.get_by_text("too old").or_(page.get_by_text("Filming clips")).filter(visible=True)).to_have_count(0)
        browser.close_pages()
