"""One match: its log, whole or from some round on, and its summary."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated, NamedTuple

from annotated_types import MaxLen, Predicate

from referee import clock
from referee.records.checkpoints import Checkpoint, FormerResult
from referee.rules import Side, Variant
from referee.sheet import (
    Award,
    ColoursSeen,
    Decide,
    Foul,
    Hint,
    MatchStart,
    RefusedError,
    Respelt,
    RoundEnd,
    RoundStart,
    RoundSummary,
    Scoresheet,
    Seating,
    SwapSides,
    Undo,
)
from referee.sheet.corrections import Afterthought, Reseating
from referee.sheet.lines import Json, Line, colours_json
from referee.sheet.lineup import Colours, side_names
from referee.sheet.players import Level
from referee.words import Message, reason

_Text = Annotated[str, MaxLen(1000)]


@dataclass(frozen=True)
class Origin:
    """Where a match comes from: its camera or film, its run and its event."""

    name: _Text
    identity: _Text  # of the camera or the film
    live: bool
    run: _Text  # the same for all the matches of one command, and of each that takes up where it was cut off
    event: Annotated[str, Predicate(re.compile("([0-9a-f]{32})?").fullmatch)] = ""  # its uid, if they are in one


class LogStep(NamedTuple):
    """One line of a log, with its number and the scoresheet that it leads to."""

    number: int  # from 1
    line: Line
    sheet: Scoresheet  # with the line on it


@dataclass(frozen=True)
class MatchRecord:
    """A match's log, and the sheet that it adds up to. The first lines of a long one may be left in the database."""

    uid: str  # 32 hexadecimal digits, which stay with the match on any computer
    origin: Origin
    lines: tuple[Line, ...]
    sheet: Scoresheet
    skipped: int = 0  # how many lines come before `lines`
    start: Scoresheet = field(default_factory=Scoresheet)  # what those add up to
    checkpoints: tuple[Checkpoint, ...] = ()  # among `lines`
    former_results: tuple[FormerResult, ...] = ()  # likewise

    @classmethod
    def of(cls, uid: str, origin: Origin, lines: Sequence[Line]) -> MatchRecord:
        """Makes a record of a whole log. Raises `RefusedError` unless that is one match that could have been played."""
        if [index for index, line in enumerate(lines) if isinstance(line.entry, MatchStart)] != [0]:
            raise RefusedError(Message("A log begins with the start of its match, and has no other."))
        return cls(uid, origin, (), Scoresheet()).after(*lines)

    @property
    def line_count(self) -> int:
        return self.skipped + len(self.lines)

    @property
    def has_play(self) -> bool:
        return bool(self.skipped) or any(line.is_play for line in self.lines)

    @property
    def can_undo(self) -> bool:
        """Whether the last entry can be undone away from the board, where only the host's rulings can."""
        return isinstance(self.sheet.last, Afterthought | Award)

    @property
    def shown_line(self) -> int | None:
        """The number of the call that a replay would show now: the round's end, or else the foul that holds play."""
        if not (self.sheet.outcome or self.sheet.foul):
            return None
        kinds = (RoundEnd, RoundStart) if self.sheet.outcome else (Foul,)
        lines = zip(range(self.line_count, 0, -1), reversed(self.lines), strict=False)
        return next((number for number, line in lines if isinstance(line.entry, kinds)), None)

    @property
    def hint(self) -> Hint | None:
        """The hint that has been given for this turn, if any."""
        latest = next((line.entry for line in reversed(self.lines) if not isinstance(line.entry, ColoursSeen)), None)
        return latest if isinstance(latest, Hint) else None

    def lines_after(self, number: int) -> tuple[Line, ...]:
        return self.lines[number - self.skipped :]

    def after(self, *lines: Line) -> MatchRecord:
        """Gives the record with these lines added. Raises `RefusedError`."""
        sheet = self.sheet
        checkpoints = [*self.checkpoints]
        former = [*self.former_results]
        for number, line in enumerate(lines, self.line_count + 1):
            earlier = sheet.earlier
            try:
                sheet = sheet.after(line.entry)
            except RefusedError as error:
                raise RefusedError(Message("Line {number}: {reason}", number=number, reason=reason(error))) from None
            if len(sheet.earlier) > len(earlier):
                checkpoints.append(Checkpoint(len(sheet.earlier) + 1, number, sheet.lineup))
            elif isinstance(line.entry, Decide) and line.entry.number <= len(earlier):
                was = earlier[line.entry.number - 1]
                former.append(FormerResult(number, line.entry.number, was.irregular, was.result, was.winner, was.sure))
        log = (*self.lines, *lines)
        return replace(self, lines=log, sheet=sheet, checkpoints=tuple(checkpoints), former_results=tuple(former))

    def amended(self, afterthought: Afterthought | Respelt | Undo) -> MatchRecord:
        """Gives the record with a line for this correction, dated now. Raises `RefusedError`."""
        if isinstance(afterthought, Undo) and not self.can_undo:
            raise RefusedError(Message("That match has no correction to undo."))
        afterthought = self.sheet.swapping() if isinstance(afterthought, SwapSides) else afterthought
        now = clock.now().replace(microsecond=0)
        return self.after(Line.of(afterthought, self.sheet.after(afterthought), self.lines[-1].t, now))

    def last_rounds(self, count: int) -> MatchRecord:
        """Gives the record with only the lines of its last `count` rounds."""
        if len(self.checkpoints) <= count:
            return self
        first = self.checkpoints[-count]
        sheet = self.sheet
        return replace(
            self,
            lines=self.lines_after(first.line - 1),
            skipped=first.line - 1,
            start=first.sheet(sheet.variant, sheet.first_to, sheet.earlier, self.former_results),
            checkpoints=self.checkpoints[-count:],
            former_results=tuple(each for each in self.former_results if each.line > first.line),
        )

    def steps(self, now: Seating | None = None) -> Iterator[LogStep]:
        """Goes through the lines, each worded afresh with the names of `now`, or else the latest in the record."""
        sheet = self.start
        now = now or self.sheet.lineup.seating
        for number, line in enumerate(self.lines, self.skipped + 1):
            sheet = sheet.after(line.entry)
            same_names = sheet.lineup.teams == now.teams and sheet.lineup.first in (None, now.first)
            keeps_its_names = same_names or isinstance(line.entry, Reseating)
            named = sheet if keeps_its_names else replace(sheet, lineup=replace(sheet.lineup, seating=now))
            yield LogStep(number, Line.of(line.entry, named, line.t, line.at), sheet)


@dataclass(frozen=True)
class MatchSummary:
    id: int
    started_at: datetime
    source: str
    variant: Variant
    first_to: int | None
    players: dict[Side, tuple[str, ...]]  # empty where no names were given
    colours: Colours
    winner: Side | None
    rounds: tuple[RoundSummary, ...]  # all, or those that were asked for
    score: dict[Side, int]
    round_count: int
    unsure: tuple[int, ...] = ()  # the numbers of the rounds that want checking
    event: str | None = None  # its title
    against: Level | None = None  # if the referee played
    hints: int = 0

    def names(self, side: Side) -> tuple[str, ...]:
        return side_names(side, self.players[side], self.colours, self.against)

    def to_json(self) -> Json:
        return {
            "id": self.id,
            "started_at": self.started_at.isoformat(),
            "source": self.source,
            "variant": self.variant.name,
            "first_to": self.first_to,
            "names": {side: self.names(side) for side in Side},
            "colours": colours_json(self.colours),
            "score": self.score,
            "winner": self.winner,
            "named": any(self.players.values()),
            "round_count": self.round_count,
            "unsure": self.unsure,
            "event": self.event,
            "against": self.against,
            "hints": self.hints,
            "rounds": [each.to_json() for each in self.rounds],
        }
