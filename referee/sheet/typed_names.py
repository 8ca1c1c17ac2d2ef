"""Reads names as people type or paste them, for the page and the command alike."""

from __future__ import annotations

import re
from collections.abc import Sequence

from referee.sheet.players import tidy_names
from referee.sheet.unseen import as_seen

_NUMBER_COLUMN = re.compile(r"^ *\d+ *\t(?=.*\w)", re.MULTILINE)
_ITEM = re.compile(r' *"([^"\n]*)" *(?=[,;\t\n]|$)|([^,;\t\n\u3001\uff0c\u060c]+)')
_BULLETS = "*\u2022\u2023\u2043\u00b7\u25aa\u25cf\u25cb\u25e6\uf0b7\u2013\u2014-"
_MARKER = re.compile(rf"^(\(?\d+ ?[.):](?!\d)|\d+ [{_BULLETS}]|[{_BULLETS}](?![\d{_BULLETS}])) *")


def read_names(text: str) -> list[str]:
    """Splits text into names at lines, commas, semicolons and tabs, but not within double quotes."""
    text = _NUMBER_COLUMN.sub("", "\n".join(as_seen(text).splitlines()))
    return _without_markers([quoted or bare for quoted, bare in _ITEM.findall(text)])


def read_team_names(arguments: Sequence[str]) -> list[str]:
    """Reads a match's names from arguments. If those are as many as its players, a comma in one is part of the name."""
    names = _without_markers([as_seen(each).strip().strip(",;") for each in arguments])
    return names if len(names) in (2, 4) else read_names("\n".join(arguments))


def read_name(text: str) -> str:
    """Read one name, in which a comma parts nothing. Raises `ValueError`."""
    (name,) = tidy_names([text])
    return name


def _without_markers(items: Sequence[str]) -> list[str]:
    names = list(filter(None, (_trimmed(_MARKER.sub("", _trimmed(item))) for item in items)))
    # "50 Cent" and "7-Up" are names, unless the numbers count the whole list.
    counted = [re.fullmatch(rf"{number}[ {_BULLETS}]+(.+)", name) for number, name in enumerate(names, 1)]
    return [found[1] for found in counted if found] if names[1:] and all(counted) else names


def _trimmed(item: str) -> str:
    return " ".join(item.split())
