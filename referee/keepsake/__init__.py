"""An event as one page to print and keep. It has no script, and asks nothing of any network."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path

from babel.dates import format_date
from babel.numbers import format_decimal

from referee.keepsake.story import story_of
from referee.records.archive import Archive
from referee.records.events import Event
from referee.rules import CELLS
from referee.words import ENGLISH, Message, reading_in
from referee.words.templates import Templates

_BRITISH = "en_GB"  # as the referee's English is, with the day before the month


def keepsake(archive: Archive, event: Event, language: str = ENGLISH, *, pictures: bool = False) -> str:
    """Writes an event's page in a language. Raises `RecordsError`."""
    story = story_of(archive.within(event.uid), event, pictures=pictures)
    locale = _BRITISH if language == ENGLISH else language
    first, last = (format_date(day, "long", locale) for day in story.dates)
    # Translators: The first and the last day of an event.
    days = first if first == last else Message("{first} to {last}", first=first, last=last)
    numeral = partial(format_decimal, locale=locale)
    with reading_in(language):
        return Templates(Path(__file__).parent).render(
            "page.html", **vars(story), days=days, numeral=numeral, cells=CELLS
        )


def file_name(event: Event, suffix: str) -> str:
    return (re.sub(r"\W+", "-", event.name.replace("'", "")).strip("-")[:60] or "event") + suffix
