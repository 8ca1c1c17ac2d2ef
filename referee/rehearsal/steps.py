"""What a rehearsal asks for, and how much of it has been done."""

from __future__ import annotations

from enum import StrEnum, auto

from referee.judge import tuning
from referee.judge.board import BoardEvent, Kind
from referee.judge.tracking import History
from referee.rules import COLUMNS, Side
from referee.words import Message, Words


class RehearsalStep(StrEnum):
    FRAME = auto()
    BEHIND = auto()
    DISCS = auto()
    EMPTYING = auto()

    @property
    def words(self) -> Words:
        return _WORDS[self]


_WORDS = {
    RehearsalStep.FRAME: Message("Point the camera so that all 42 holes are in the picture."),
    RehearsalStep.BEHIND: Message("Have a player stand behind the frame, and move from side to side."),
    RehearsalStep.DISCS: Message("Drop a disc of each colour into every column."),
    RehearsalStep.EMPTYING: Message("Empty the frame."),
}


class RehearsalSteps:
    """Which steps have been done. They may come in any order, and the discs need not take turns."""

    def __init__(self) -> None:
        self.done: set[RehearsalStep] = set()
        self.finished = False  # the discs have been dropped, and then tipped out
        self._rounds: list[tuple[BoardEvent, ...]] = [()]

    def follow(self, history: History) -> None:
        """Takes in the next account that the tracker gives out."""
        self._rounds[-1] = history.events
        if all(len(sides) == len(Side) for sides in self.sides_by_column):
            self.done.add(RehearsalStep.DISCS)
        if history.events[1:] and history.events[-1].kind is Kind.EMPTIED:
            self._rounds.append(())
            self.done.add(RehearsalStep.EMPTYING)
            self.finished = _has_both_in_most(self._drops()) or self.are_of_one_colour

    @property
    def sides_by_column(self) -> list[set[Side]]:
        """The sides that have been dropped in each column. Other discs may only have been stored in the board."""
        return _sides_by_column(self._drops())

    @property
    def are_enough(self) -> bool:
        """Whether enough discs have been seen for a verdict, even of a game that was under way when the film began."""
        return _has_both_in_most(self._events())

    @property
    def are_of_one_colour(self) -> bool:
        """Whether enough discs have been dropped, and all seem alike."""
        return len(self._drops()) > len(COLUMNS) and len(set().union(*self.sides_by_column)) == 1

    @property
    def asked(self) -> RehearsalStep | None:
        """The step to ask for next. A frame on a wall has nobody behind it, so that step is dropped once discs come."""
        passed = self.done | ({RehearsalStep.BEHIND} if self._drops() else set())
        passed -= set() if self.finished else {RehearsalStep.EMPTYING}
        return next((step for step in RehearsalStep if step not in passed), None)

    @property
    def hidden_share(self) -> float:
        """The share of the drops that landed out of sight."""
        drops = self._drops()
        return sum(drop.before_t - drop.after_t > tuning.UNSEEN_S for drop in drops) / max(1, len(drops))

    def _drops(self) -> list[BoardEvent]:
        return [event for event in self._events() if event.kind is Kind.LANDED]

    def _events(self) -> list[BoardEvent]:
        return [event for events in self._rounds for event in events]


def _sides_by_column(events: list[BoardEvent]) -> list[set[Side]]:
    discs = {(cell.column, content) for event in events for cell, content in event.changes}
    return [{side for side in Side if (column, side) in discs} for column in COLUMNS]


def _has_both_in_most(events: list[BoardEvent]) -> bool:
    return 2 * sum(len(sides) == len(Side) for sides in _sides_by_column(events)) > len(COLUMNS)
