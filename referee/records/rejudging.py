"""When a film is judged again, its matches keep their ids, and all that people have said of them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from sqlite3 import Connection

from referee.records import roster, rows
from referee.records.record import LogStep, MatchRecord, Origin
from referee.rules import Side
from referee.sheet import Decide, Move, Pop, RefusedError, Rename, Respelt, Resumed, Undo
from referee.sheet.calls import Play
from referee.sheet.corrections import Afterthought, Amendment, Entry
from vision.colours import ALIKE

_OF_THE_FILM = "matches WHERE identity = :identity AND event = :event"


def supersede(db: Connection, film: Origin, *, renames: bool) -> list[str]:
    """Merges this run's matches of a film with its earlier ones, and gives the uids of those that have gone.

    With `renames`, the names given to this run stand.
    """
    found = db.execute(f"SELECT * FROM {_OF_THE_FILM} ORDER BY id", vars(film)).fetchall()
    if all(row["run"] == film.run and row["counted"] for row in found):
        return []
    earlier = {row["id"]: rows.read_record(db, row) for row in found if row["run"] != film.run and row["counted"]}
    kept = {}
    for row in (row for row in found if row["run"] == film.run):
        new = rows.read_record(db, row)
        match_id = counterpart(new, earlier) or row["id"]
        record = _merged(earlier.pop(match_id), new, renames=renames) if match_id in earlier else new
        kept[match_id] = replace(record, origin=replace(record.origin, run=film.run))
    # A referee that is judging the same film right now writes its match anew.
    db.execute(f"DELETE FROM {_OF_THE_FILM}", vars(film))
    for match_id, record in kept.items():
        rows.write_record(db, record, closed=True, as_id=match_id)
    roster.forget_unused(db)
    return list({row["uid"] for row in found} - {record.uid for record in kept.values()})


def counterpart(record: MatchRecord, others: Mapping[int, MatchRecord]) -> int | None:
    """Finds the id of the other match that shares most of this one's time in the film."""

    def shared_s(match_id: int) -> float:
        lines = (record.lines, others[match_id].lines)
        return min(each[-1].t for each in lines) - max(each[0].t for each in lines)

    return max((match_id for match_id in others if shared_s(match_id) >= 0), key=shared_s, default=None)


def with_word_of(other: MatchRecord, record: MatchRecord) -> MatchRecord:
    """Gives `record` with the names and the changed results that another judging of the same match has."""
    return _with_results_of(other, _with_names_of(other, record))


def _merged(old: MatchRecord, new: MatchRecord, *, renames: bool) -> MatchRecord:
    """Merges two judgings of a match. A log that people added to is kept, unless the referee now sees other play."""
    entries = [line.entry for line in old.lines]
    same_rules = (old.sheet.variant, old.sheet.first_to) == (new.sheet.variant, new.sheet.first_to)
    put_right = any(isinstance(entry, Afterthought) for entry in entries) and _play_in(old) == _play_in(new)
    if same_rules and (put_right or any(map(_is_a_persons_word_on_play, old.steps()))):
        return _with_names_of(new, old) if renames else old
    return _with_results_of(old, new) if renames else with_word_of(old, new)


def _with_names_of(other: MatchRecord, record: MatchRecord) -> MatchRecord:
    theirs = other.sheet.lineup
    ours = record.sheet.lineup
    renamed = record.amended(Rename(theirs.teams, theirs.first and _side_in(record, theirs.first, other)))
    same = all(renamed.sheet.lineup.players(side) == ours.players(side) for side in Side)
    return record if same or not theirs.teams else renamed


def _with_results_of(other: MatchRecord, record: MatchRecord) -> MatchRecord:
    decided = {line.entry.number for line in other.lines if isinstance(line.entry, Decide)}
    for number, round_ in enumerate(other.sheet.rounds, 1):
        if number in decided and round_.result:
            with suppress(RefusedError):  # there is no such round now, or it has that result
                winner = round_.winner and _side_in(record, round_.winner, other)
                record = record.amended(Decide(number, round_.result, winner))
    return record


def _side_in(record: MatchRecord, side: Side, other: MatchRecord) -> Side:
    """Finds the side that has the colour of `side` in the `other` judging, where A and B may be the other way round."""
    ours = record.sheet.lineup
    theirs = other.sheet.lineup

    def gap(candidate: Side) -> float:
        pairs = (
            (ours.colour(candidate), theirs.colour(side)),
            (ours.colour(candidate.other), theirs.colour(side.other)),
        )
        return sum(math.dist(one.rgb, another.rgb) if one and another else ALIKE for one, another in pairs)

    return min(side, side.other, key=gap)


def _play_in(record: MatchRecord) -> list[Entry]:
    return [line.entry for line in record.lines if isinstance(line.entry, Play)]


def _is_a_persons_word_on_play(step: LogStep) -> bool:
    entry = step.line.entry
    match entry:
        case Move() | Pop() | Resumed():
            return entry.entered
        case Undo(by_referee):
            return not (by_referee or isinstance(step.sheet.undone, Afterthought))
    return isinstance(entry, Amendment) and not isinstance(entry, Afterthought | Respelt)
