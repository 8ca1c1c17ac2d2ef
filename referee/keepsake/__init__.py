"""An event as one page to print and keep. It has no script, and asks nothing of any network."""

from __future__ import annotations

import re
from datetime import date

from jinja2 import Environment, PackageLoader, StrictUndefined

from referee.keepsake.story import story_of
from referee.records.archive import Archive
from referee.records.events import Event
from referee.rules import CELLS


def keepsake(archive: Archive, event: Event, *, pictures: bool = False) -> str:
    """Raises `RecordsError`."""
    story = story_of(archive.within(event.uid), event, pictures=pictures)
    pages = Environment(loader=PackageLoader(__name__, ""), autoescape=True, undefined=StrictUndefined)
    dates = " to ".join(dict.fromkeys(map(_in_words, story.dates)))
    return pages.get_template("page.html").render(vars(story), dates=dates, cells=CELLS)


def file_name(event: Event, suffix: str) -> str:
    return (re.sub(r"\W+", "-", event.name.replace("'", "")).strip("-")[:60] or "event") + suffix


def _in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
