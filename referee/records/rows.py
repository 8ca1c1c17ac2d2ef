"""A match as rows in the tables, and back."""

from __future__ import annotations

import json
from datetime import datetime
from sqlite3 import Connection, Row

from referee.records.database import DamagedError
from referee.records.record import MatchRecord, MatchSummary, Origin
from referee.rules import VARIANTS, Result, Side
from referee.sheet import Lineup, RoundSummary
from referee.sheet.lines import Line, colours_json, read_colours
from referee.sheet.players import player_key

# What lists and standings take in.
LISTED = "counted AND EXISTS (SELECT 1 FROM rounds WHERE match_id = matches.id)"


def write_record(db: Connection, record: MatchRecord, *, closed: bool) -> int:
    """Add the lines that the file lacks, and bring what is derived from them up to date. Gives the match's id."""
    found = db.execute("SELECT id FROM matches WHERE uid = ?", [record.uid]).fetchone()
    match_id: int = found["id"] if found else _add_match(db, record)
    (written,) = db.execute("SELECT coalesce(max(number), 0) FROM log WHERE match_id = ?", [match_id]).fetchone()
    lines = enumerate(record.lines[written:], written + 1)
    db.executemany(
        "INSERT INTO log VALUES (?, ?, ?)", [(match_id, n, json.dumps(x.to_stored_json())) for n, x in lines]
    )
    sheet = record.sheet
    db.execute(
        "UPDATE matches SET colours = ?, winner = ?, closed = ? WHERE id = ?",
        [json.dumps(colours_json(sheet.lineup.colours)), sheet.match.winner, closed, match_id],
    )
    _write_rounds(db, match_id, sheet.rounds)
    _write_seats(db, match_id, sheet.lineup)
    return match_id


def read_record(db: Connection, match: Row) -> MatchRecord:
    origin = Origin(match["source"], match["identity"], bool(match["live"]), match["run"])
    rows = db.execute("SELECT line FROM log WHERE match_id = ? ORDER BY number", [match["id"]]).fetchall()
    try:
        return MatchRecord.of(match["uid"], origin, [Line.from_json(json.loads(row["line"])) for row in rows])
    except (ValueError, TypeError) as error:
        raise DamagedError(f"The log of match {match['id']} is damaged: {error}") from None


def read_summary(db: Connection, match: Row) -> MatchSummary:
    seats = db.execute("SELECT side, name FROM seats WHERE match_id = ? ORDER BY side, seat", [match["id"]]).fetchall()
    rounds = db.execute("SELECT * FROM rounds WHERE match_id = ? ORDER BY number", [match["id"]]).fetchall()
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
            rounds=tuple(map(_read_round, rounds)),
        )
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise DamagedError(f"Match {match['id']} is damaged: {error}") from None


def is_judged_already(db: Connection, origin: Origin) -> bool:
    """Whether another run of the same film is in the records."""
    same_film = f"SELECT 1 FROM matches WHERE identity = ? AND run != ? AND {LISTED}"
    return not origin.live and db.execute(same_film, [origin.identity, origin.run]).fetchone() is not None


def _add_match(db: Connection, record: MatchRecord) -> int:
    origin, sheet = record.origin, record.sheet
    added = db.execute(
        """INSERT INTO matches (uid, source, identity, live, run, counted, started_at, variant, first_to)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            *(record.uid, origin.name, origin.identity, origin.live, origin.run, not is_judged_already(db, origin)),
            *(record.lines[0].at.isoformat(), sheet.variant.name, sheet.first_to),
        ],
    )
    return added.lastrowid or 0


def _write_rounds(db: Connection, match_id: int, rounds: tuple[RoundSummary, ...]) -> None:
    """Only the last round that the file has can have changed."""
    (last,) = db.execute("SELECT coalesce(max(number), 1) FROM rounds WHERE match_id = ?", [match_id]).fetchone()
    db.execute("DELETE FROM rounds WHERE match_id = ? AND number = ?", [match_id, last])
    for number, each in enumerate(rounds[last - 1 :], last):
        grid = each.start_grid and "/".join(each.start_grid)
        db.execute(
            "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [match_id, number, each.starter, grid, each.moves, each.irregular, each.result, each.winner],
        )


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
