"""Whole matches as one JSON file, to keep or to take to another computer.

docs/programmers/formats.md has the format.
"""

from __future__ import annotations

import base64
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from annotated_types import MaxLen, Predicate
from pydantic import Base64Bytes, Field, PositiveInt

from referee.records.archive import Archive
from referee.records.database import RecordsError
from referee.records.event_transfer import ImportedEvent, events_json, parse_events
from referee.records.evidence import Moment
from referee.records.record import MatchRecord, Origin
from referee.sheet.lines import Json, Line
from referee.sheet.parsing import read_line
from referee.sheet.players import Player, checked_names, players_of, uids_of
from referee.validation import FailureText, validated
from referee.words import Message

FORMAT, VERSION = "giant-four-referee matches", 3
MOST_BYTES = 500_000_000
MOST_LINES = 100_000  # in one match: days of unbroken play
_SMALL_BYTES = 1_000_000
_HOW_TO_EXPORT = "An export is written by: referee matches export --format json"
_NO_EXPORT = Message("{path} can't be imported, and nothing was changed: it is not one of the referee's JSON exports.")
_NO_JSON = Message(
    "{path} can't be imported, and nothing was changed: it is not JSON, or is cut short. Export it again."
)
_TOO_NEW = Message(
    "{path} can't be imported, and nothing was changed: it is from a newer version of the referee. Upgrade to read it."
)
# Translators: {cause} is a note for programmers, in English.
_FAULTY = Message("{path} can't be imported, and nothing was changed: match {number} is faulty: {cause}.")


_Jpeg = Annotated[
    Base64Bytes, Predicate(lambda jpeg: jpeg.startswith(b"\xff\xd8")), FailureText("a picture is not a JPEG")
]


@dataclass(frozen=True)
class _ExportHeading:
    format: Literal["giant-four-referee matches"]
    version: PositiveInt
    matches: object = None  # a newer version may have anything here
    events: object = ()


@dataclass(frozen=True)
class _Match:
    uid: Annotated[str, Field(pattern="^[0-9a-f]{32}$"), FailureText("it lacks its uid of 32 hexadecimal digits")]
    origin: Origin
    log: Annotated[list[Any], MaxLen(MOST_LINES), FailureText(f"give a list of up to {MOST_LINES} lines")]
    players: Annotated[tuple[Player, ...], MaxLen(4)] = ()


@dataclass(frozen=True)
class ImportedMatch:
    record: MatchRecord
    pictures: dict[tuple[int, Moment], bytes]  # by line number
    players: tuple[Player, ...] = ()  # as they were last spelt


class Export(NamedTuple):
    matches: list[ImportedMatch]
    events: list[ImportedEvent]


def export_json(archive: Archive, match_ids: Sequence[int]) -> Iterator[bytes]:
    """Yields the export of these matches in pieces, one match at a time."""
    events = json.dumps(events_json(archive, match_ids))
    yield f'{{"format": "{FORMAT}", "version": {VERSION}, "events": {events}, "matches": ['.encode()
    for index, match_id in enumerate(match_ids):
        record = archive.load(match_id)
        players = players_of(archive.within(record.origin.event).roster.present_teams(record.sheet.lineup.teams))
        logged = players_of(record.sheet.lineup.teams)
        fields = _match_json(record, [Player(own.uid, now.name) for own, now in zip(logged, players, strict=True)])
        fields["log"] = [line | _pictures(archive, record, n) for n, line in enumerate(fields["log"], 1)]
        yield (b",\n" if index else b"\n") + json.dumps(fields).encode()
    yield b"\n]}\n"


def export_of(records: Iterable[MatchRecord]) -> Json:
    """Gives the export of matches that are in no archive."""
    return {"format": FORMAT, "version": VERSION, "matches": [_match_json(record) for record in records]}


def read_export_file(path: Path) -> bytes:
    """Give a file's content, unless that is too large. Raises `RecordsError`."""
    try:
        with path.open("rb") as file:
            size = path.stat().st_size  # 0 for a pipe
            content = b"" if size > MOST_BYTES else file.read(size or MOST_BYTES + 1)
            if max(size, len(content)) > MOST_BYTES:
                raise RecordsError(
                    Message(
                        "{path} is over {size} MB. Export fewer matches at a time.", path=path, size=MOST_BYTES // 10**6
                    )
                )
    except OSError as error:
        raise RecordsError(
            Message("{path} can't be read: {cause}. Check the name and the folder.", path=path, cause=error.strerror)
        ) from None
    return content


def parse_export(content: bytes, path: Path = Path()) -> Export:
    """Gives every match in what was read from `path`, checked move by move. Raises `RecordsError`."""
    # Parsed, a large file may take twenty times its size.
    if len(content) > _SMALL_BYTES and not any(FORMAT.encode(each) in content for each in ("utf-8", "utf-16-le")):
        raise RecordsError(_NO_EXPORT.format(path=path), at_terminal=_HOW_TO_EXPORT)
    try:
        document = json.loads(content)  # takes UTF-16 and a byte order mark too, as Windows saves them
    except (ValueError, RecursionError):
        raise RecordsError(_NO_JSON.format(path=path), at_terminal=_HOW_TO_EXPORT) from None
    try:
        heading = validated(_ExportHeading, document)
    except ValueError:
        raise RecordsError(_NO_EXPORT.format(path=path), at_terminal=_HOW_TO_EXPORT) from None
    if heading.version > VERSION:
        raise RecordsError(_TOO_NEW.format(path=path))
    if not isinstance(heading.matches, list):
        raise RecordsError(_NO_EXPORT.format(path=path), at_terminal=_HOW_TO_EXPORT)
    matches = [_parse_match(number, fields, path) for number, fields in enumerate(heading.matches, 1)]
    return Export(matches, parse_events(heading.events, path))


def _match_json(record: MatchRecord, players: Iterable[Player] = ()) -> Json:
    heading = {"uid": record.uid, "origin": asdict(record.origin), "players": [*map(asdict, players)]}
    return heading | {"log": [line.to_stored_json() for line in record.lines]}


def _pictures(archive: Archive, record: MatchRecord, line: int) -> Json:
    loaded = {moment: archive.evidence.load(record.uid, line, moment) for moment in Moment}
    return {moment: base64.b64encode(jpeg).decode() for moment, jpeg in loaded.items() if jpeg}


def _parse_match(number: int, fields: object, path: Path) -> ImportedMatch:
    try:
        return _parse_log(validated(_Match, fields))
    except ValueError as error:
        raise RecordsError(_FAULTY.format(path=path, number=number, cause=str(error).removesuffix("."))) from None


def _parse_log(match: _Match) -> ImportedMatch:
    lines: list[Line] = []
    pictures: dict[tuple[int, Moment], bytes] = {}
    for number, fields in enumerate(match.log, 1):
        try:
            lines.append(read_line(fields))
            pictures |= {(number, each): validated(_Jpeg, fields[each]) for each in Moment if each in fields}
        except ValueError as error:
            raise ValueError(f"Line {number}: {error}") from None
    record = MatchRecord.of(match.uid, match.origin, lines)
    names = checked_names([each.name for each in match.players])
    if not {each.uid for each in match.players} <= uids_of(record.sheet.lineup.teams):
        raise ValueError("its players are not those of its log")
    players = tuple(Player(each.uid, name) for each, name in zip(match.players, names, strict=True))
    return ImportedMatch(record, pictures, players)
