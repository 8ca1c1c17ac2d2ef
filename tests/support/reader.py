"""Someone who uses a page in another language than English, and reads all of it at each step."""

import re
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import expect

from referee.dashboard.web.language import page_catalogue
from referee.words import Message, Words
from tests.support.browser import DOUBLE_TAP_MS, PHONE, tap
from tests.support.made_up import MADE_UP, english_in
from tests.support.served import until

SMALL_TV = {"width": 1280, "height": 720}
_MISFITS = Path(__file__).with_name("misfits.js").read_text(encoding="utf-8")
_TOAST_MS = 6000
# A tap need not wait for the last one, and a passing message stays until the next, however slow the machine is.
_OWN_TIMERS = f"""{{
  const wait = setTimeout;
  window.setTimeout = (act, ms) => (ms === {_TOAST_MS} ? 0 : wait(act, ms === {DOUBLE_TAP_MS} ? 0 : ms));
}}"""
_FORMATS = ("CSV", "JSON")
_ADDRESS = re.compile(r"\w+://\S+")


class Reader:
    """Finds each control by its English, which is worded as the page words it."""

    def __init__(self, browser, url, language, size=PHONE, names=(), script=""):
        """Opens a page in a browser that is set to this language. `names` are typed, and so are not translated."""
        self.page = browser.open(url, size, _OWN_TIMERS + script, locale=language)
        self.language = language
        self._untranslated = [*names, *_FORMATS, *page_catalogue(language)["languages"].values()]

    def words(self, english):
        return (english if isinstance(english, Words) else Message(english)).worded(self.language)

    def tap(self, *labels):
        for label in labels:
            tap(self.page, self.words(label))

    def follow(self, link):
        self.page.get_by_role("link", name=self.words(link), exact=True).click()

    def unfold(self, summary):
        self.page.get_by_text(self.words(summary), exact=True).click()

    def field(self, label):
        """Finds a control by how its label begins, since a menu's label has the words of its options too."""
        caption = self.page.locator("label").filter(has_text=re.compile(f"^{re.escape(self.words(label))}"))
        return caption.locator("input, textarea, select").last

    def reads(self, english):
        """Waits for these words, and then reads the whole page."""
        self._read(self.page.get_by_text(self.words(english)).filter(visible=True))

    def sees(self, selector):
        """Waits for this part, and then reads the whole page."""
        self._read(self.page.locator(selector))

    def faults(self):
        """Lists what does not fit, and in the made-up language any English."""
        found = self.page.evaluate(_MISFITS)
        text = _ADDRESS.sub("", found["text"])
        english = english_in(text, self._untranslated) if self.language == MADE_UP else []
        return found["misfits"] + english

    def _read(self, awaited):
        expect(awaited.first).to_be_visible()
        with suppress(TimeoutError):
            return until(lambda: not self.faults())
        raise AssertionError(self.faults())
