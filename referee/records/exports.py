"""The formats in which matches leave the archive."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from referee.records.archive import Archive
from referee.records.database import RecordsError
from referee.records.transfer import export_json
from referee.rules import CLASSIC, Side
from referee.words import Listed, Message

_HEADINGS = (
    "match",
    "started",
    "variant",
    "round",
    "side A",
    "side B",
    "starter",
    "result",
    "winner",
    "irregular",
    "start grid",
    "moves",
    "sure",
    "event",
    "level",
)


class Format(NamedTuple):
    suffix: str
    media_type: str
    write: Callable[[Archive, Sequence[int]], Iterator[bytes]]


def _csv(archive: Archive, match_ids: Sequence[int]) -> Iterator[bytes]:
    """Writes a row for each round. Excel needs the byte order mark to read accents."""
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(_HEADINGS)
    for match in map(archive.summary, match_ids):
        names = {None: ""} | {side: _as_text(Listed(match.names(side))) for side in Side}
        started = f"{match.started_at.astimezone():%Y-%m-%d %H:%M}"
        for number, each in enumerate(match.rounds, 1):
            moves = " ".join(re.findall("p?.", each.moves))  # unspaced, they would be rounded as one long number
            rows.writerow(
                [
                    match.id,
                    started,
                    match.variant.name,
                    number,
                    names[Side.A],
                    names[Side.B],
                    names[each.starter],
                    each.result,
                    names[each.winner],
                    "yes" if each.irregular else "no",
                    "/".join(each.start_grid or ()),
                    moves,
                    "yes" if each.sure else "no",
                    match.event and _as_text(match.event),
                    match.against,
                ]
            )
    yield text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Keeps a name as text in a spreadsheet, which would take `=1+1` for a formula, and `007` or `1/2` for a number."""
    name = re.sub(r";(?=\s*[=+@-])", ";'", name)  # where the list separator is a semicolon, a cell may begin there
    return name if name[0].isalpha() else f"'{name}"


def _moves(archive: Archive, match_ids: Sequence[int]) -> Iterator[bytes]:
    """Writes a line of moves for each round, as public solvers read them."""
    matches = (match for match in map(archive.summary, match_ids) if match.variant == CLASSIC)
    games = [each.moves for match in matches for each in match.rounds if each.is_whole]
    if not games:
        raise RecordsError(
            Message("Only a regular classic round from an empty frame can be written as moves. Try json or csv.")
        )
    yield "".join(f"{game}\n" for game in games).encode()


def _gif(archive: Archive, match_ids: Sequence[int]) -> Iterator[bytes]:
    from referee.records.animation import animate  # noqa: PLC0415 (only this format draws)

    if len(match_ids) != 1:
        raise RecordsError(Message("A GIF shows one match."), at_terminal="Give its number, from: referee matches list")
    yield animate(archive.summary(match_ids[0]))


FORMATS = {
    "json": Format(".json", "application/json", export_json),
    "csv": Format(".csv", "text/csv; charset=utf-8", _csv),
    "moves": Format(".txt", "text/plain", _moves),
    "gif": Format(".gif", "image/gif", _gif),
}
