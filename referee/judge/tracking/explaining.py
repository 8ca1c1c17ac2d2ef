"""The ways in which a history can come to a given board, by adding events to it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from referee.judge import tuning
from referee.judge.board import (
    DEPARTURES,
    EMPTY,
    MOST_LEFT_OVER,
    PLACES,
    RIM,
    SEVERAL,
    Board,
    BoardEvent,
    Changes,
    Kind,
    changes_in,
    resting,
)
from referee.judge.tracking.chances import Chances
from referee.judge.tracking.history import History
from referee.judge.tracking.ordering import in_order
from referee.judge.tracking.sightings import Sightings, Span, index_of
from referee.rules import Cell, Side
from vision.arrays import Array


@dataclass(frozen=True)
class Explainer:
    """Proposes the events that would account for a board, timed by what has been seen."""

    sightings: Sightings
    chances: Chances
    given: History  # what has been given out
    starter: Side | None  # who is due to start a round
    round_over: bool

    def ways(self, history: History, target: Board) -> Iterator[History]:
        """Yields the histories that lead from this one to the target: by drops and losses, an emptying, or a turn."""
        if not history.events:
            yield history.after(BoardEvent(Kind.FOUND, Board().changes_to(target), self.sightings.t, self.sightings.t))
            return
        if not (lost := _lost(history.board, target)):
            yield from self._grown(history, target)
            return
        # Discs that go one after another are one incident, unless the first has been called.
        while history.parent and len(history.events) > len(self.given.events) and history.events[-1].kind in DEPARTURES:
            history = history.parent
        lost = _lost(history.board, target)
        grown = self._grown(history, target)
        if not lost:
            yield from grown
            return
        added = grown[0].events[len(history.events) :]
        kept = _kept(history.board, target)
        most_gone = 2 * target.count() < history.most_discs
        left_in_play = MOST_LEFT_OVER if most_gone else 0
        left_after_the_end = history.most_discs - SEVERAL if self.round_over else 0
        if target.count() <= max(left_in_play, left_after_the_end):
            yield history.after(self._event(history, Kind.EMPTIED, Board().changes_to(target), lost))
            if len(added) == 1 and history.is_ply(added[0]):
                yield from grown
        elif not (self.round_over and len(lost) > 1 and target.count() > len(kept)):
            yield from grown
        unseen = most_gone or self.sightings.in_stills or all(self._was_hidden(history, cell) for cell in kept)
        if unseen and 0 < target.count() <= max(grown[0].cost - history.cost, tuning.LOSS) / tuning.PLY + len(added):
            yield from self._emptied_and_refilled(history, target, lost)
        if len(_lost(history.board.mirrored(), target)) < len(lost):
            yield from self._grown(history.after(self._event(history, Kind.TURNED, (), lost)), target)

    def falls(self, history: History) -> Array:
        """Gives, for each of `PLACES`, what it counts that a disc has just been seen to fall towards it."""
        falls = np.zeros(len(PLACES))
        for cell in history.board.landings():
            if cell.column in self.sightings.fallen_columns:
                falls[index_of(cell)] = max(0, self._fall(history, cell))
        return falls

    def fallen_into(self, history: History) -> list[Cell]:
        """Finds the top discs that nobody saw fall, and towards which another has fallen since."""
        columns = self.sightings.fallen_columns
        tops = (Cell(column, len(resting(history.board.columns[column - 1]))) for column in columns)
        is_clear = self.sightings.in_view & (self.chances.disc < 0)
        clear = (cell for cell in tops if cell.row and is_clear[index_of(cell) + 1])
        return [cell for cell in clear if history.last_word(cell).fall <= 0 < self._fall(history, cell)]

    def has_changed(self, cell: Cell) -> bool:
        """Whether the cell has ever been seen to hold something else than it does now."""
        return bool(self.chances.has_changed[index_of(cell)])

    def _grown(self, history: History, target: Board) -> list[History]:
        """Reaches the target column by column, with no emptying and at most one knock."""
        firsts = [_first_step(old, new) for old, new in zip(history.board.columns, target.columns, strict=True)]
        events = [
            self._event(history, kind, changes_in(number, history.board.columns[number - 1], between))
            for number, (kind, between) in enumerate(firsts, 1)
            if kind
        ]
        between = Board(tuple(between for _, between in firsts))
        losses = [event for event in events if event.kind in DEPARTURES]
        hidden = all(history.player_of(e) and e.before_t - e.after_t > tuning.UNSEEN_S for e in losses)
        pops = hidden or _are_quick_pops(history, losses)
        if (len(losses) > 1 and not pops) or any(event.kind is Kind.SHIFTED for event in losses):
            changes = self._knock(history, target, between, {event.cell.column for event in losses})
            history = history.after(self._event(history, Kind.SHIFTED, changes))
            between = between.changed(changes)
            events = [event for event in events if event not in losses]
        return in_order(history, [*events, *self._arrivals(history, target, between)], self.starter)

    def _knock(self, history: History, target: Board, between: Board, columns: set[int]) -> Changes:
        """Gives a knock's changes: all in these columns, and any of their discs that turn up in others with no fall."""
        changes = [change for change in history.board.changes_to(target) if change[0].column in columns]
        missing = Counter(history.board.contents) - Counter(history.board.changed(changes).contents)
        dropped_in = set(columns)
        for event in self._arrivals(history, target, between):
            if event.cell.column not in dropped_in and event.fall <= tuning.SEEN_FALL and missing[event.side]:
                missing[event.side] -= 1
                changes += event.changes
            else:
                dropped_in.add(event.cell.column)
        return tuple(sorted(changes))

    def _was_hidden(self, history: History, cell: Cell) -> bool:
        after_t, before_t = self._span(history, cell)
        return before_t - after_t > tuning.UNSEEN_S

    def _emptied_and_refilled(self, history: History, target: Board, lost: list[Cell]) -> list[History]:
        """Reaches the target by an emptying out of sight, and new drops.

        Whatever was seen to fall in a column that held discs is taken to have been those discs.
        """
        emptying = self._event(history, Kind.EMPTIED, (), lost)
        # If nothing showed, it may have been at any time since the last event.
        if emptying.after_t == emptying.before_t:
            emptying = replace(emptying, after_t=history.events[-1].before_t, before_t=history.events[-1].before_t)
        begun = history.after(replace(emptying, before_t=emptying.after_t))
        held = {cell.column for cell in history.board.discs()}
        arrivals = [
            replace(event, fall=min(0, event.fall)) if event.cell.column in held else event
            for event in self._arrivals(begun, target)
        ]
        return in_order(history.after(emptying), arrivals, self.starter)

    def _arrivals(self, history: History, target: Board, board: Board | None = None) -> list[BoardEvent]:
        """Gives an event for each disc that has come, each column's from the bottom.

        None came before the disc that it lies on, or shares its fall.
        """
        events: list[BoardEvent] = []
        for cell, content in (board or history.board).changes_to(target):
            after_t, before_t = self._span(history, cell)
            below = next((event for event in events[-1:] if event.cell.column == cell.column), None)
            lies_on_one = cell.row > 1 and cell not in target.strays
            below_t = (below or history.last_word(Cell(cell.column, cell.row - 1))).after_t if lies_on_one else -np.inf
            fall = self._fall(history, cell, below)
            if after_t == before_t and fall <= 0:  # its cell has been in view, and has looked like this all along
                fall -= tuning.NO_CHANGE
            kind = Kind.JAMMED if cell in target.strays else Kind.LANDED
            fall_t = self.sightings.last_moving_t(cell.column, self._span(history, cell)) if fall > 0 else -np.inf
            # The film net may believe in a faint disc long after it came.
            earliest_t = fall_t if fall > tuning.SEEN_FALL else self.sightings.empty_t[index_of(cell)]
            after_t = max(below_t, min(after_t, earliest_t))
            events.append(
                BoardEvent(kind, ((cell, content),), after_t, max(after_t, before_t), fall=fall, fall_t=fall_t)
            )
        return events

    def _event(self, history: History, kind: Kind, changes: Changes, shown_by: list[Cell] | None = None) -> BoardEvent:
        """Makes an event, with the times between which it happened.

        A disc that is lifted or freed may have been seen on its way.
        """
        cells = shown_by or [cell for cell, _ in changes]
        spans = [self._span(history, cell) for cell in cells]
        seen = 0.0
        since_t = history.last_in(cells[0].column).before_t
        if kind is Kind.FREED:  # a fall that follows at once is the one that seemed to jam
            seen = max(0, self.sightings.passage(cells[0], spans[0], since_t + tuning.FALL_S))
        elif kind is Kind.LEFT and len(cells) == 1 and not history.variant.allows_pops:
            seen = min(0, self.sightings.passage(cells[0], spans[0], since_t, upwards=True))
        after_t = min(after_t for after_t, _ in spans)
        before_t = max(before_t for _, before_t in spans)
        return BoardEvent(kind, changes, after_t, before_t, fall=seen)

    def _span(self, history: History, cell: Cell) -> Span:
        """Gives the times between which the cell changed, since the history's last word on it."""
        last = history.last_word(cell)  # new discs may show at the very moment that an emptying does
        return self.sightings.span(cell, last.after_t if last.kind is Kind.EMPTIED else last.before_t)

    def _fall(self, history: History, cell: Cell, last: BoardEvent | None = None) -> float:
        """Gives the log odds that a disc was seen to fall to this cell, since the column's last event.

        The film net has seen that fall too. So where it can see the cell, a fall counts for no more than its word.
        """
        last = last or history.last_in(cell.column)
        index = index_of(cell)
        seen = self.sightings.fall(cell, self._span(history, cell), max(last.before_t, last.fall_t))
        has_a_say = self.sightings.in_view[index] and not self.chances.overruled[index]
        return min(seen, max(0.0, self.chances.disc[index])) if has_a_say else seen


@cache
def _first_step(old: str, new: str) -> tuple[Kind | None, str]:
    """Gives what must happen in a column, and how it then is, for new discs to make the rest of the difference."""
    discs = old.replace(EMPTY, "")
    steps = (
        (None, old),
        (Kind.FREED, discs.ljust(RIM, EMPTY)),
        (Kind.LEFT, old.rstrip(EMPTY)[:-1].ljust(RIM, EMPTY)),
        (Kind.LEFT, old[1:] + EMPTY if discs == resting(old) else old),
    )
    fitting = (step for step in steps if all(was in (EMPTY, now) for was, now in zip(step[1], new, strict=True)))
    return min(fitting, key=lambda step: step[1].count(EMPTY), default=(Kind.SHIFTED, new))


def _are_quick_pops(history: History, losses: list[BoardEvent]) -> bool:
    """Whether these losses are pops that came one after another, each in its turn."""
    last_t = -np.inf
    for loss in sorted(losses, key=lambda event: event.before_t):
        if not history.is_ply(loss) or loss.before_t - last_t < 2 * tuning.PASSING_S:
            return False
        history = history.after(loss)
        last_t = loss.before_t
    return True


def _lost(board: Board, target: Board) -> list[Cell]:
    return [cell for cell, _ in board.changes_to(target) if board[cell] != EMPTY]


def _kept(board: Board, target: Board) -> list[Cell]:
    return [cell for cell in board.discs() if target[cell] == board[cell]]
