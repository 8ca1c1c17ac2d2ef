"""All that a recording holds beside what was seen: where the match stood, what the host did, and what was called."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cache, reduce
from typing import Literal

from pydantic import TypeAdapter

from calibration.profile import Profile
from referee.rules import CLASSIC, Variant
from referee.sheet import Correction, Lineup, MatchStart, NextPair, RoundStart, Scoresheet
from referee.sheet.corrections import CORRECTIONS_BY_KIND
from referee.sheet.lines import Json, Line
from referee.sheet.parsing import read_line
from referee.sheet.summary import Rounds


@cache
def _adapter(kind: str) -> TypeAdapter[Correction]:
    """Gives the adapter for a kind of correction. It is kept, since to make one holds the referee's thread up."""
    return TypeAdapter(CORRECTIONS_BY_KIND[kind])


@dataclass(frozen=True)
class Opening:
    """How the match stood when the recording began: up to its latest round in brief, and that round line by line."""

    variant: Variant = CLASSIC
    first_to: int | None = None
    lineup: Lineup = field(default_factory=Lineup)
    earlier: str = ""  # in brief
    lines: tuple[Json, ...] = ()
    from_behind: bool = False
    paused: bool = False
    next_pair: NextPair = field(default_factory=NextPair)

    @classmethod
    def of(cls, sheet: Scoresheet) -> Opening:
        return cls(sheet.variant, sheet.first_to, sheet.lineup, sheet.earlier.in_brief)

    def after(self, line: Line, sheet: Scoresheet) -> Opening:
        """Gives the opening with one more line, given the sheet that has it on already."""
        opening = Opening.of(sheet) if isinstance(line.entry, MatchStart | RoundStart) else self
        return replace(opening, lines=(*opening.lines, line.to_stored_json()))

    def start(self) -> MatchStart | Scoresheet:
        """Gives what a replay's referee starts from. Raises `ValueError` or `KeyError`."""
        if not self.lines:
            seating = self.lineup.seating
            return MatchStart(self.variant, self.first_to, seating.teams, seating.first if seating.stated else None)
        return reduce(Scoresheet.after, (read_line(fields).entry for fields in self.lines), self.sheet())

    def sheet(self) -> Scoresheet:
        """Gives the sheet from which its `lines` go on."""
        return Scoresheet(self.variant, self.first_to, self.lineup, Rounds.from_brief(self.earlier))


@dataclass(frozen=True)
class Action:
    """What the host did after the picture at `t`: a `pause`, a `resume` or a correction, the list's too."""

    t: float
    kind: str
    fields: Json = field(default_factory=dict)
    behind: int = 0  # by how many revisions the host's page was

    @classmethod
    def of(cls, t: float, correction: Correction, behind: int = 0) -> Action:
        return cls(t, correction.kind, _adapter(correction.kind).dump_python(correction, mode="json"), behind)

    def correction(self) -> Correction:
        """Reads the correction back from its fields. Raises `ValueError` or `KeyError`."""
        return _adapter(self.kind).validate_python(self.fields)


@dataclass(frozen=True)
class Notes:
    opening: Opening = field(default_factory=Opening)
    actions: tuple[Action, ...] = ()
    calls: tuple[Json, ...] = ()  # only to compare with
    calibration: Profile = field(default_factory=Profile)
    settings: Json = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    version: Literal[2] = 2
