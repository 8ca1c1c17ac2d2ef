"""A match as rows in the tables, and back."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from sqlite3 import Connection, Row
from typing import Any

from referee.records import roster
from referee.records.checkpoints import find_checkpoint, read_former_results, write_checkpoints
from referee.records.database import DamagedError, RecordsError
from referee.records.events import Event, add_event
from referee.records.record import MatchRecord, MatchSummary, Origin
from referee.rules import VARIANTS, Outcome, Result, Side
from referee.sheet import Hint, RoundSummary, Seating
from referee.sheet.lines import colours_json
from referee.sheet.parsing import read_colours, read_line
from referee.sheet.players import players_of
from referee.sheet.summary import Rounds
from referee.words import Message

# What lists and standings take in.
LISTED = "counted AND EXISTS (SELECT 1 FROM rounds WHERE match_id = matches.id)"
# A referee holds the lines of this many rounds, and so all of a usual match.
KEPT_ROUNDS = 20
_NO_END = 2**63 - 1
_ALL = range(1, _NO_END)


class LostLinesError(RecordsError):
    """The file has lost lines that a record left in its care."""


def write_record(db: Connection, record: MatchRecord, *, closed: bool | None, as_id: int | None = None) -> int:
    """Add the lines that the file lacks, and bring what is derived from them up to date. Gives the match's id.

    With `closed` None, it stays as it is. `as_id` is for a match that is not in the file.
    """
    found = db.execute("SELECT id FROM matches WHERE uid = ?", [record.uid]).fetchone()
    match_id: int = found["id"] if found else _add_match(db, record, as_id)
    (written,) = db.execute("SELECT coalesce(max(number), 0) FROM log WHERE match_id = ?", [match_id]).fetchone()
    if written < record.skipped:
        raise LostLinesError(Message("The first lines of match {uid} are gone.", uid=record.uid[:8]))
    lines = [*enumerate(record.lines_after(written), written + 1)]
    db.executemany(
        "INSERT INTO log VALUES (?, ?, ?)", [(match_id, n, json.dumps(x.to_stored_json())) for n, x in lines]
    )
    sheet = record.sheet
    hints = sum(isinstance(line.entry, Hint) for _, line in lines)
    db.execute(
        """UPDATE matches SET colours = ?, winner = ?, against = ?, hints = hints + ?, closed = coalesce(?, closed)
        WHERE id = ?""",
        [
            json.dumps(colours_json(sheet.lineup.colours)),
            sheet.match.winner,
            sheet.lineup.against,
            hints,
            closed,
            match_id,
        ],
    )
    _write_rounds(db, match_id, sheet.rounds, _rounds_changed(record, written))
    write_checkpoints(db, match_id, record.checkpoints, record.former_results)
    _write_seats(db, match_id, record.origin.event, sheet.lineup.seating)
    return match_id


def delete_match(db: Connection, uid: str) -> None:
    db.execute("DELETE FROM matches WHERE uid = ?", [uid])
    roster.forget_unused(db)


def read_origin(match: Row) -> Origin:
    return Origin(match["source"], match["identity"], bool(match["live"]), match["run"], match["event"])


def read_record(db: Connection, match: Row) -> MatchRecord:
    return _read_log(db, match, _ALL, _read_rounds)


def read_last_rounds(db: Connection, match: Row) -> MatchRecord:
    """Reads as much of a match's log as is needed to go on with it."""
    return _read_log(db, match, range(count_rounds(db, match["id"]) - KEPT_ROUNDS + 1, _NO_END), _read_rounds)


def read_round(db: Connection, match: Row, number: int) -> MatchRecord:
    """Reads the match up to the end of one round, only to look at: the rounds before it lack their moves."""
    return _read_log(db, match, range(number, number + 1), _read_rounds_in_brief)


def count_rounds(db: Connection, match_id: int) -> int:
    return int(db.execute("SELECT coalesce(max(number), 0) FROM rounds WHERE match_id = ?", [match_id]).fetchone()[0])


def _read_log(
    db: Connection, match: Row, numbers: range, read_rounds: Callable[[Connection, int], Sequence[RoundSummary]]
) -> MatchRecord:
    """Reads the lines of the rounds with these numbers. Where a match has no checkpoints yet, it reads them all."""
    match_id = match["id"]
    query = "SELECT line FROM log WHERE match_id = ? AND number >= ? AND number < ?"
    try:
        first = find_checkpoint(db, match_id, numbers.start)
        beyond = find_checkpoint(db, match_id, numbers.stop) if numbers.stop < _NO_END else None
        span = first.line if first else 1, beyond.line if beyond and beyond.round == numbers.stop else _NO_END
        rows = db.execute(f"{query} ORDER BY number", [match_id, *span])
        lines = [read_line(json.loads(row["line"])) for row in rows]
        if first is None:
            return MatchRecord.of(match["uid"], read_origin(match), lines)
        former = read_former_results(db, match_id, first.line)
        start = first.sheet(VARIANTS[match["variant"]], match["first_to"], read_rounds(db, match_id), former)
        if not lines or len(start.earlier) != first.round - 1:
            raise ValueError("a round is missing")
        return MatchRecord(
            match["uid"], read_origin(match), lines=(), sheet=start, skipped=first.line - 1, start=start
        ).after(*lines)
    except (ValueError, TypeError, LookupError) as error:
        raise DamagedError(
            Message("The log of match {number} is damaged: {cause}", number=match_id, cause=str(error))
        ) from None


def read_summary(db: Connection, match: Row, numbers: range = _ALL) -> MatchSummary:
    """Reads a match's summary, with the rounds that have these numbers."""
    query = "SELECT side, players.name FROM seats JOIN players ON id = player_id WHERE match_id = ? ORDER BY side, seat"
    seats = db.execute(query, [match["id"]]).fetchall()
    query = "SELECT count(winner = 'A' OR NULL), count(winner = 'B' OR NULL) FROM rounds WHERE match_id = ?"
    wins = db.execute(query, [match["id"]]).fetchone()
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
            rounds=_read_rounds(db, match["id"], numbers),
            score=dict(zip(Side, wins, strict=True)),
            round_count=count_rounds(db, match["id"]),
            unsure=_unsure_rounds(db, match["id"]),
            event=_title_of(db, match["event"]),
            against=match["against"],
            hints=match["hints"],
        )
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise DamagedError(
            Message("Match {number} is damaged: {cause}", number=match["id"], cause=str(error))
        ) from None


def stamp(moment: datetime) -> str:
    """Writes a time so that it sorts. One with no zone, or at the very end of the calendar, is taken as it stands."""
    with suppress(OverflowError):
        return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat()
    return moment.isoformat()


def is_judged_already(db: Connection, origin: Origin) -> bool:
    """Whether another run of the same film is in the same event."""
    same_film = f"SELECT 1 FROM matches WHERE identity = :identity AND event = :event AND run != :run AND {LISTED}"
    return not origin.live and db.execute(same_film, vars(origin)).fetchone() is not None


def _title_of(db: Connection, event: str) -> str | None:
    return next((str(name) for (name,) in db.execute("SELECT name FROM events WHERE uid = ?", [event])), None)


def _add_match(db: Connection, record: MatchRecord, as_id: int | None) -> int:
    origin, sheet = record.origin, record.sheet
    if origin.event:  # it is there already, unless it was lost with a damaged file
        add_event(db, Event.untitled(origin.event))
    added = db.execute(
        """INSERT INTO matches (id, uid, source, identity, live, run, event, counted, started_at, variant, first_to)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            as_id,
            record.uid,
            origin.name,
            origin.identity,
            origin.live,
            origin.run,
            origin.event,
            not is_judged_already(db, origin),
            stamp(record.lines[0].at),
            sheet.variant.name,
            sheet.first_to,
        ],
    )
    return added.lastrowid or 0


def _rounds_changed(record: MatchRecord, written: int) -> set[int]:
    """Gives the numbers of the rounds that the lines after the first `written` may have changed."""
    begun = (each for each in reversed(record.checkpoints) if each.line <= written)
    number, line, _ = next(begun, (len(record.start.earlier) + 1, 0, None))
    decided = (each.round for each in record.former_results if each.line > line)
    return {*decided, *range(number, len(record.sheet.rounds) + 1)}


def _write_rounds(db: Connection, match_id: int, rounds: Sequence[RoundSummary], numbers: Iterable[int]) -> None:
    db.execute("DELETE FROM rounds WHERE match_id = ? AND number > ?", [match_id, len(rounds)])
    for number in sorted(numbers):
        each = rounds[number - 1]
        grid = each.start_grid and "/".join(each.start_grid)
        later = (each.played.result, each.played.winner, each.sure) if each.played else (None, None, each.sure)
        db.execute(
            "REPLACE INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [match_id, number, each.starter, grid, each.moves, each.irregular, each.result, each.winner, *later],
        )


def _read_rounds_in_brief(db: Connection, match_id: int) -> Rounds:
    """Reads who started each round that has a result, and how it ended."""
    words = "coalesce(starter, '-') || coalesce(winner, substr(result, 1, 1))"
    query = f"SELECT group_concat({words}, ' ') FROM (SELECT * FROM rounds WHERE match_id = ? ORDER BY number)"
    return Rounds.from_brief(db.execute(query, [match_id]).fetchone()[0])


def _read_rounds(db: Connection, match_id: int, numbers: range = _ALL) -> tuple[RoundSummary, ...]:
    query = "SELECT * FROM rounds WHERE match_id = ? AND number >= ? AND number < ? ORDER BY number"
    try:
        return tuple(map(read_round_row, db.execute(query, [match_id, numbers.start, numbers.stop])))
    except (ValueError, TypeError, AttributeError) as error:
        raise DamagedError(Message("Match {number} is damaged: {cause}", number=match_id, cause=str(error))) from None


def _unsure_rounds(db: Connection, match_id: int) -> tuple[int, ...]:
    query = "SELECT number FROM rounds WHERE match_id = ? AND NOT sure ORDER BY number"
    return tuple(number for (number,) in db.execute(query, [match_id]))


def read_round_row(row: Sequence[Any]) -> RoundSummary:
    """Read a row of `rounds`. One that is found in a damaged file may be from before its last three columns."""
    _, _, starter, start_grid, moves, irregular, result, winner, *later = row
    played_result, played_winner, sure = later or (None, None, True)
    return RoundSummary(
        starter=starter and Side(starter),
        start_grid=start_grid and tuple(start_grid.split("/")),
        moves=moves,
        irregular=bool(irregular),
        result=result and Result(result),
        winner=winner and Side(winner),
        played=played_result and Outcome(Result(played_result), played_winner and Side(played_winner)),
        sure=bool(sure),
    )


def _write_seats(db: Connection, match_id: int, event: str, seating: Seating) -> None:
    """Stores who has which side. Names with no side yet are enrolled all the same, so that they can be respelt."""
    row_ids = {player: roster.enrol(db, event, player) for player in players_of(seating.teams)}
    teams = {side: team for side in Side if (team := seating.team(side))}
    seats = [(side, seat, row_ids[each]) for side, team in teams.items() for seat, each in enumerate(team.players)]
    query = "SELECT side, seat, player_id FROM seats WHERE match_id = ? ORDER BY side, seat"
    if seats != (written := [*map(tuple, db.execute(query, [match_id]))]):
        db.execute("DELETE FROM seats WHERE match_id = ?", [match_id])
        db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?)", [(match_id, *seat) for seat in seats])
        if written:
            roster.forget_unused(db)
