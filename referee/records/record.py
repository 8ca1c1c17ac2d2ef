"""One match, whole and in brief."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from referee.rules import Side, Variant
from referee.sheet import MatchStart, RefusedError, Rename, RoundSummary, Scoresheet, SwapSides
from referee.sheet.corrections import Afterthought
from referee.sheet.lines import Json, Line, colours_json
from referee.sheet.players import Colours


@dataclass(frozen=True)
class Origin:
    name: str
    identity: str  # of the camera or the film
    live: bool
    run: str  # the same for all the matches of one command, and of each that takes up where it was cut off


@dataclass(frozen=True)
class MatchRecord:
    uid: str  # 32 hexadecimal digits, which stay with the match on any computer
    origin: Origin
    lines: tuple[Line, ...]
    sheet: Scoresheet

    @classmethod
    def of(cls, uid: str, origin: Origin, lines: Sequence[Line]) -> MatchRecord:
        """Raises `RefusedError` unless the lines are one match that could have been played."""
        if [index for index, line in enumerate(lines) if isinstance(line.entry, MatchStart)] != [0]:
            raise RefusedError("A log begins with the start of its match, and has no other.")
        sheet = Scoresheet()
        for number, line in enumerate(lines, 1):
            try:
                sheet = sheet.after(line.entry)
            except RefusedError as error:
                raise RefusedError(f"Line {number}: {error}") from None
        return cls(uid, origin, tuple(lines), sheet)

    def after(self, line: Line) -> MatchRecord:
        return replace(self, lines=(*self.lines, line), sheet=self.sheet.after(line.entry))

    def amended(self, afterthought: Afterthought) -> MatchRecord:
        """Raises `RefusedError`."""
        now = datetime.now(UTC).replace(microsecond=0)
        return self.after(Line.of(afterthought, self.sheet.after(afterthought), self.lines[-1].t, now))

    def steps(self) -> Iterator[tuple[int, Line, Scoresheet]]:
        """Each line with its number, from 1, and the match as it stood then. Its words have the present names."""
        renamings = {n for n, line in enumerate(self.lines, 1) if isinstance(line.entry, Rename | SwapSides)}
        sheet, now = Scoresheet(), self.sheet.lineup
        for number, line in enumerate(self.lines, 1):
            sheet = sheet.after(line.entry)
            if renamings and number not in renamings:
                named = replace(sheet, lineup=replace(sheet.lineup, teams=now.teams, stated=now.first, swapped=False))
                yield number, Line.of(line.entry, named, line.t, line.at), sheet
            else:
                yield number, line, sheet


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
    rounds: tuple[RoundSummary, ...]

    def names(self, side: Side) -> tuple[str, ...]:
        colour = self.colours[list(Side).index(side)]
        return self.players[side] or (colour.name.capitalize() if colour else "The other colour",)

    def wins(self, side: Side) -> int:
        return sum(each.winner is side for each in self.rounds)

    def to_json(self) -> Json:
        return {
            "id": self.id,
            "started_at": self.started_at.isoformat(),
            "source": self.source,
            "variant": self.variant.name,
            "first_to": self.first_to,
            "names": {side: self.names(side) for side in Side},
            "colours": colours_json(self.colours),
            "score": {side: self.wins(side) for side in Side},
            "winner": self.winner,
            "named": any(self.players.values()),
            "rounds": [vars(each) for each in self.rounds],
        }
