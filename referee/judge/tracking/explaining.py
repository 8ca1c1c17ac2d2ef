"""The ways in which a history can come to a given board, by adding events to it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from referee.judge import tuning
from referee.judge.board import DEPARTURES, EMPTY, MOST_LEFT_OVER, PLACES, RIM, Board, Changes, Event, Kind, resting
from referee.judge.tracking.history import History
from referee.judge.tracking.ordering import in_order
from referee.judge.tracking.sightings import Sightings, index_of
from referee.rules import Cell, Side
from vision.arrays import Array


@dataclass(frozen=True)
class Explainer:
    sightings: Sightings
    is_new_colour: Callable[[Cell, Side], bool]
    given: History  # what has been given out
    starter: Side | None  # who is due to start a round
    round_over: bool

    def ways(self, history: History, target: Board) -> Iterator[History]:
        if not history.events:
            yield history.after(self._event(history, Kind.FOUND, Board().changes_to(target)))
            return
        if not (lost := _lost(history.board, target)):
            yield self._grown(history, target)
            return
        # Discs that go one after another are one incident, unless the first has been called.
        while history.parent and len(history.events) > len(self.given.events) and history.events[-1].kind in DEPARTURES:
            history = history.parent
        lost, grown = _lost(history.board, target), self._grown(history, target)
        added = grown.events[len(history.events) :]
        most_gone = target.count() <= MOST_LEFT_OVER and 2 * target.count() < history.most_discs
        if most_gone or not target.count():
            yield history.after(self._event(history, Kind.EMPTIED, Board().changes_to(target), lost))
            if len(added) == 1 and history.is_ply(added[0]):
                yield grown
        elif not (self.round_over and len(lost) > 1 and target.count() > len(_kept(history.board, target))):
            yield grown
        if target.count() and (len(lost) > 1 or target.count() <= MOST_LEFT_OVER):
            yield self._emptied_and_refilled(history, target, lost)
        if len(_lost(history.board.mirrored(), target)) < len(lost):
            yield self._grown(history.after(self._event(history, Kind.TURNED, (), lost)), target)

    def falls(self, history: History) -> Array:
        """For each of `PLACES`, what it counts that a disc has just been seen to fall towards it."""
        falls = np.zeros(len(PLACES))
        for cell in history.board.landings():
            if cell.column in self.sightings.busy_columns():
                falls[index_of(cell)] = max(0, self._fall(history, cell))
        return falls

    def fallen_into(self, history: History) -> list[Cell]:
        """The top discs that nobody saw fall, and towards which another has fallen since."""
        columns = self.sightings.busy_columns()
        tops = (Cell(column, len(resting(history.board.columns[column - 1]))) for column in columns)
        return [cell for cell in tops if cell.row and history.last_word(cell).fall <= 0 < self._fall(history, cell)]

    def _grown(self, history: History, target: Board) -> History:
        """Column by column, with at most one knock."""
        firsts = [_first_step(old, new) for old, new in zip(history.board.columns, target.columns, strict=True)]
        events = [
            self._event(history, kind, _changes(number, history.board.columns[number - 1], between))
            for number, (kind, between) in enumerate(firsts, 1)
            if kind
        ]
        between = Board(tuple(between for _, between in firsts))
        losses = [event for event in events if event.kind in DEPARTURES]
        pops = all(history.player_of(e) and e.before_t - e.after_t > tuning.UNSEEN_S for e in losses)
        if (len(losses) > 1 and not pops) or any(event.kind is Kind.SHIFTED for event in losses):
            knocked = {event.cell.column for event in losses}
            changes = tuple(change for change in history.board.changes_to(target) if change[0].column in knocked)
            history, between = history.after(self._event(history, Kind.SHIFTED, changes)), between.changed(changes)
            events = [event for event in events if event not in losses]
        return in_order(history, [*events, *self._arrivals(history, between, target)], self.starter)

    def _emptied_and_refilled(self, history: History, target: Board, lost: list[Cell]) -> History:
        arrivals = self._arrivals(history, Board(), target)
        return in_order(history.after(self._event(history, Kind.EMPTIED, (), lost)), arrivals, self.starter)

    def _arrivals(self, history: History, board: Board, target: Board) -> list[Event]:
        return [
            self._event(history, Kind.JAMMED if cell in target.strays else Kind.LANDED, ((cell, content),))
            for cell, content in board.changes_to(target)
        ]

    def _event(self, history: History, kind: Kind, changes: Changes, shown_by: list[Cell] | None = None) -> Event:
        """With the times at which it may have happened, and what was seen to fall or rise."""
        cells = shown_by or [cell for cell, _ in changes]
        if kind is Kind.FOUND:
            return Event(kind, changes, self.sightings.t, self.sightings.t)
        spans = [self.sightings.span(cell, history.last_word(cell).before_t) for cell in cells]
        span = min(after_t for after_t, _ in spans), max(before_t for _, before_t in spans)
        if kind not in (Kind.LANDED, Kind.JAMMED):
            return Event(kind, changes, *span)
        new_colour = self.is_new_colour(cells[0], Side(changes[0][1]))
        return Event(kind, changes, *span, self._fall(history, cells[0]), new_colour=new_colour)

    def _fall(self, history: History, cell: Cell) -> float:
        """A fall that has brought the disc below, or has emptied the column, is not counted again."""
        own, below = history.last_word(cell), history.last_word(Cell(cell.column, max(1, cell.row - 1)))
        since_t = max((event.before_t for event in (own, below) if event.kind is not Kind.FOUND), default=-np.inf)
        return self.sightings.fall(cell, self.sightings.span(cell, own.before_t), since_t)


@cache
def _first_step(old: str, new: str) -> tuple[Kind | None, str]:
    """What must happen in a column, and how it then is, for new discs to make the rest of the difference."""
    discs = old.replace(EMPTY, "")
    steps = (
        (None, old),
        (Kind.FREED, discs.ljust(RIM, EMPTY)),
        (Kind.LEFT, old.rstrip(EMPTY)[:-1].ljust(RIM, EMPTY)),
        (Kind.LEFT, old[1:] + EMPTY if discs == resting(old) else old),
    )
    fitting = (step for step in steps if all(was in (EMPTY, now) for was, now in zip(step[1], new, strict=True)))
    return min(fitting, key=lambda step: step[1].count(EMPTY), default=(Kind.SHIFTED, new))


def _changes(column: int, old: str, new: str) -> Changes:
    return tuple((Cell(column, row), now) for row, (was, now) in enumerate(zip(old, new, strict=True), 1) if was != now)


def _lost(board: Board, target: Board) -> list[Cell]:
    return [cell for cell, _ in board.changes_to(target) if board[cell] != EMPTY]


def _kept(board: Board, target: Board) -> list[Cell]:
    return [cell for cell in board.discs() if target[cell] == board[cell]]
