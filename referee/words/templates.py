"""Fills in HTML templates for the present reader. In a template, `t` and `plural` give messages."""

from __future__ import annotations

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from referee.words.catalogues import translations
from referee.words.messages import all_worded
from referee.words.reader import reader_language


class Templates:
    """The templates of one folder. Any `Words` that one prints are worded, and all text but markup is escaped."""

    def __init__(self, folder: Path) -> None:
        loader = FileSystemLoader(folder)
        self._environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, finalize=all_worded)

    def render(self, name: str, **values: object) -> str:
        template = self._environment.get_template(name)
        return template.render(values, language=reader_language(), t=_message, plural=_plural)


def _message(english: str, /, **values: object) -> Markup:
    return escape(translations(reader_language()).gettext(english)).format(**all_worded(values))


def _plural(one: str, many: str, count: int, /, **values: object) -> Markup:
    translated = translations(reader_language()).ngettext(one, many, count)
    return escape(translated).format(**{"count": count, **all_worded(values)})
