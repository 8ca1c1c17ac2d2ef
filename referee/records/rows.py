"""A match as rows in the tables, and back."""

from __future__ import annotations

import json
from contextlib import suppress
from datetime import UTC, datetime
from sqlite3 import Connection, Row

from referee.records.database import DamagedError
from referee.records.record import MatchRecord, MatchSummary, Origin
from referee.rules import VARIANTS, Result, Side
from referee.sheet import Decide, Lineup, RoundStart, RoundSummary
from referee.sheet.lines import Line, colours_json, read_colours
from referee.sheet.players import player_key

# What lists and standings take in.
LISTED = "counted AND EXISTS (SELECT 1 FROM rounds WHERE match_id = matches.id)"


def write_record(db: Connection, record: MatchRecord, *, closed: bool | None, as_id: int | None = None) -> int:
    """Add the lines that the file lacks, and bring what is derived from them up to date. Gives the match's id.

    With `closed` None, it stays as it is. `as_id` is for a match that is not in the file.
    """
    found = db.execute("SELECT id FROM matches WHERE uid = ?", [record.uid]).fetchone()
    match_id: int = found["id"] if found else _add_match(db, record, as_id)
    (written,) = db.execute("SELECT coalesce(max(number), 0) FROM log WHERE match_id = ?", [match_id]).fetchone()
    lines = enumerate(record.lines[written:], written + 1)
    db.executemany(
        "INSERT INTO log VALUES (?, ?, ?)", [(match_id, n, json.dumps(x.to_stored_json())) for n, x in lines]
    )
    sheet = record.sheet
    db.execute(
        "UPDATE matches SET colours = ?, winner = ?, closed = coalesce(?, closed) WHERE id = ?",
        [json.dumps(colours_json(sheet.lineup.colours)), sheet.match.winner, closed, match_id],
    )
    _write_rounds(db, match_id, sheet.rounds, _rounds_settled(record, written))
    _write_seats(db, match_id, sheet.lineup)
    return match_id


def read_origin(match: Row) -> Origin:
    return Origin(match["source"], match["identity"], bool(match["live"]), match["run"])


def read_record(db: Connection, match: Row) -> MatchRecord:
    origin = read_origin(match)
    rows = db.execute("SELECT line FROM log WHERE match_id = ? ORDER BY number", [match["id"]]).fetchall()
    try:
        return MatchRecord.of(match["uid"], origin, [Line.from_json(json.loads(row["line"])) for row in rows])
    except (ValueError, TypeError) as error:
        raise DamagedError(f"The log of match {match['id']} is damaged: {error}") from None


def read_summary(db: Connection, match: Row) -> MatchSummary:
    seats = db.execute("SELECT side, name FROM seats WHERE match_id = ? ORDER BY side, seat", [match["id"]]).fetchall()
    try:
        return MatchSummary(
            id=match["id"],
            started_at=datetime.fromisoformat(match["started_at"]),
            source=match["source"],
            variant=VARIANTS[match["variant"]],
            first_to=match["first_to"],
            players={side: tuple(seat["name"] for seat in seats if seat["side"] == side) for side in Side},
            colours=read_colours(json.loads(match["colours"])),
            winner=match["winner"] and Side(match["winner"]),
            rounds=_read_rounds(db, match["id"]),
        )
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise DamagedError(f"Match {match['id']} is damaged: {error}") from None


def stamp(moment: datetime) -> str:
    """These sort by time. One with no zone, or at the very end of the calendar, is taken as it is written."""
    with suppress(OverflowError):
        return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat()
    return moment.isoformat()


def is_judged_already(db: Connection, origin: Origin) -> bool:
    """Whether another run of the same film is in the records."""
    same_film = f"SELECT 1 FROM matches WHERE identity = ? AND run != ? AND {LISTED}"
    return not origin.live and db.execute(same_film, [origin.identity, origin.run]).fetchone() is not None


def _add_match(db: Connection, record: MatchRecord, as_id: int | None) -> int:
    origin, sheet = record.origin, record.sheet
    # Not a step of the schema, so that an older file can still be read where it can't be written.
    db.execute("CREATE INDEX IF NOT EXISTS matches_by_date ON matches (started_at, id)")
    added = db.execute(
        """INSERT INTO matches (id, uid, source, identity, live, run, counted, started_at, variant, first_to)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            *(as_id, record.uid, origin.name, origin.identity, origin.live, origin.run),
            *(not is_judged_already(db, origin), stamp(record.lines[0].at), sheet.variant.name, sheet.first_to),
        ],
    )
    return added.lastrowid or 0


def _rounds_settled(record: MatchRecord, written: int) -> int:
    """How many rounds the lines after those `written` leave alone. Only a `Decide`, or its undo, reaches back."""
    settled = len(record.sheet.earlier)
    for index in reversed(range(len(record.lines))):
        match record.lines[index].entry:
            case Decide():
                return 0
            case RoundStart() if index < written:
                break
            case RoundStart():
                settled -= 1
    return max(0, settled)


def _write_rounds(db: Connection, match_id: int, rounds: tuple[RoundSummary, ...], settled: int) -> None:
    written = dict(enumerate(_read_rounds(db, match_id, settled), settled + 1))
    db.execute("DELETE FROM rounds WHERE match_id = ? AND number > ?", [match_id, len(rounds)])
    for number, each in enumerate(rounds[settled:], settled + 1):
        if each != written.get(number):
            grid = each.start_grid and "/".join(each.start_grid)
            db.execute(
                "REPLACE INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [match_id, number, each.starter, grid, each.moves, each.irregular, each.result, each.winner],
            )


def _read_rounds(db: Connection, match_id: int, after: int = 0) -> tuple[RoundSummary, ...]:
    query = "SELECT * FROM rounds WHERE match_id = ? AND number > ? ORDER BY number"
    rounds = db.execute(query, [match_id, after]).fetchall()
    try:
        return tuple(map(_read_round, rounds))
    except (ValueError, TypeError, AttributeError) as error:
        raise DamagedError(f"Match {match_id} is damaged: {error}") from None


def _read_round(row: Row) -> RoundSummary:
    return RoundSummary(
        starter=row["starter"] and Side(row["starter"]),
        start_grid=row["start_grid"] and tuple(row["start_grid"].split("/")),
        moves=row["moves"],
        irregular=bool(row["irregular"]),
        result=row["result"] and Result(row["result"]),
        winner=row["winner"] and Side(row["winner"]),
    )


def _write_seats(db: Connection, match_id: int, lineup: Lineup) -> None:
    seats = [(side, seat, name) for side in Side for seat, name in enumerate(lineup.players(side))]
    written = db.execute("SELECT side, seat, name FROM seats WHERE match_id = ? ORDER BY side, seat", [match_id])
    if seats == list(map(tuple, written)):
        return
    db.execute("DELETE FROM seats WHERE match_id = ?", [match_id])
    for side, seat, name in seats:
        db.execute("INSERT OR IGNORE INTO players (key, name) VALUES (?, ?)", [player_key(name), name])
        db.execute(
            "INSERT INTO seats SELECT ?, ?, ?, id, ? FROM players WHERE key = ?",
            [match_id, side, seat, name, player_key(name)],
        )
