"""A game written as its columns: `4453`, with a pop as `p4`."""

from __future__ import annotations

import re
from collections.abc import Iterable

from referee.rules.position import Ply, Side


class InvalidNotationError(ValueError):
    """The text is not a list of columns."""


def read_plies(text: str, starter: Side = Side.A) -> list[Ply]:
    """Reads a game such as `4453p4`. Spaces, commas and semicolons may stand between the plies."""
    plies = []
    for number, word in enumerate(re.findall(r"p?[^\s,;]", text.lower()), 1):
        if not re.fullmatch("p?[1-7]", word):
            raise InvalidNotationError(f"Move {number} is {word!r}. Write a column from 1 to 7, or p and a column.")
        plies.append(Ply(starter if number % 2 else starter.other, int(word[-1]), pop=word[0] == "p"))
    return plies


def write_plies(plies: Iterable[Ply]) -> str:
    return "".join(f"p{ply.column}" if ply.pop else str(ply.column) for ply in plies)
