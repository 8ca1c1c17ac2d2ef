"""The ways in which a history can come to a given board, by adding events to it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from referee.judge import tuning
from referee.judge.board import (
    ARRIVALS,
    DEPARTURES,
    EMPTY,
    MOST_LEFT_OVER,
    RIM,
    SEVERAL,
    Board,
    Changes,
    Event,
    Kind,
    resting,
)
from referee.judge.tracking.falls import Passage
from referee.judge.tracking.history import History
from referee.judge.tracking.likelihood import Alternatives, Likelihood
from referee.judge.tracking.ordering import in_order
from referee.judge.tracking.places import CONTENTS, index_of
from referee.judge.tracking.sightings import Sightings
from referee.rules import Cell, Side


@dataclass(frozen=True)
class Explainer:
    sightings: Sightings
    likelihood: Likelihood
    given: History  # what has been given out
    starter: Side | None  # who is due to start a round
    round_over: bool
    _alternatives: dict[History, Alternatives] = field(default_factory=dict)

    def ways(self, history: History, target: Board) -> Iterator[History]:
        if not history.events:
            yield history.after(Event(Kind.FOUND, Board().changes_to(target), self.sightings.t, self.sightings.t))
            return
        if not (lost := _lost(history.board, target)):
            yield from self._grown(history, target)
            return
        uncalled = [event for event in history.events[len(self.given.events) :] if event.kind in ARRIVALS]
        if all(history.last_word(cell) in uncalled for cell, _ in lost):
            return  # what goes before it is called was never at rest, and a second thought takes it out
        # Discs that go one after another are one incident, unless the first has been called.
        upheavals = (Kind.SHIFTED, Kind.EMPTIED)
        since_given = enumerate(history.events[len(self.given.events) :], len(self.given.events))
        history = history.up_to(next((n for n, event in since_given if event.kind in upheavals), len(history.events)))
        while history.parent and len(history.events) > len(self.given.events) and history.events[-1].kind in DEPARTURES:
            history = history.parent
        lost, grown = _lost(history.board, target), self._grown(history, target)
        if not lost:
            yield from grown
            return
        added = grown[0].events[len(history.events) :]
        kept, most_gone = _kept(history.board, target), 2 * target.count() < history.most_discs
        if target.count() <= max(MOST_LEFT_OVER * most_gone, (history.most_discs - SEVERAL) * self.round_over):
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

    def grounds(self, changes: Changes) -> Hashable:
        """All that the ways to these changes depend on, but for the history."""
        cells = [index_of(cell) for cell, _ in changes]
        latest = self.likelihood.spells.latest[cells]
        evidence = np.array(
            [latest["before_t"], latest["passage"][:, 0] > tuning.SEEN_FALL, self.sightings.unseen[cells]]
        )
        return evidence.tobytes(), self.given, self.starter, self.round_over

    def alternatives(self, history: History) -> Alternatives:
        if history not in self._alternatives:
            self._alternatives[history] = self.likelihood.alternatives(history.story, self.sightings.in_view)
        return self._alternatives[history]

    def _grown(self, history: History, target: Board) -> list[History]:
        """Column by column, with at most one knock."""
        firsts = [_first_step(old, new) for old, new in zip(history.board.columns, target.columns, strict=True)]
        events = [
            self._event(history, kind, _changes(number, history.board.columns[number - 1], between))
            for number, (kind, between) in enumerate(firsts, 1)
            if kind
        ]
        between = Board(tuple(between for _, between in firsts))
        losses = [event for event in events if event.kind in DEPARTURES]
        hidden = all(history.player_of(e) and e.before_t - e.after_t > tuning.UNSEEN_S for e in losses)
        pops = hidden or _are_quick_pops(history, losses)
        if (len(losses) > 1 and not pops) or any(event.kind is Kind.SHIFTED for event in losses):
            changes = self._knock(history, target, between, {event.cell.column for event in losses})
            history, between = history.after(self._event(history, Kind.SHIFTED, changes)), between.changed(changes)
            events = [event for event in events if event not in losses]
        return in_order(history, [*events, *self._arrivals(history, target, between)], self.starter)

    def _knock(self, history: History, target: Board, between: Board, columns: set[int]) -> Changes:
        """All that has changed in these columns, and any of their discs that turn up in others with no fall."""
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
        return self.sightings.last_hidden(index_of(cell))[1] > history.last_word(cell).before_t

    def _emptied_and_refilled(self, history: History, target: Board, lost: Changes) -> list[History]:
        """Out of sight, so that whatever was seen to fall was the old discs."""
        emptying = self._event(history, Kind.EMPTIED, (), lost)
        begun = history.after(replace(emptying, before_t=emptying.after_t, spans={}))
        arrivals = [replace(event, fall=0) for event in self._arrivals(begun, target)]
        return in_order(history.after(emptying), arrivals, self.starter)

    def _arrivals(self, history: History, target: Board, board: Board | None = None) -> list[Event]:
        """Each column's from the bottom. None came before the disc that it lies on."""
        events: list[Event] = []
        for cell, content in (board or history.board).changes_to(target):
            after_t, before_t, fall = self._coming(history, cell, content)
            if cell.row > 1 and cell not in target.strays:
                below = next((event for event in events[-1:] if event.cell.column == cell.column), None)
                after_t = max(after_t, (below or history.last_word(Cell(cell.column, cell.row - 1))).after_t)
            kind = Kind.JAMMED if cell in target.strays else Kind.LANDED
            events.append(Event(kind, ((cell, content),), after_t, max(after_t, before_t), fall=fall))
        return events

    def _event(self, history: History, kind: Kind, changes: Changes, shown_by: Changes | None = None) -> Event:
        """With the times between which it happened."""
        spans = {cell: self._coming(history, cell, content)[:2] for cell, content in shown_by or changes}
        afters, befores = zip(*spans.values(), strict=True)
        return Event(kind, changes, min(afters), max(befores), spans)

    def _coming(self, history: History, cell: Cell, content: str) -> tuple[float, float, float]:
        """Between which times the cell came to hold this, and how plainly a disc was seen to fall to it."""
        index, now = index_of(cell), self.sightings.t
        if (number := self.alternatives(history).spell[index, CONTENTS.index(content)]) >= 0:
            spell = self.likelihood.spells.all[index, number]
            passage, after_t = Passage(*spell["passage"].tolist()), float(spell["after_t"])
            seen_t = (
                passage.last_t if passage.down > tuning.SEEN_FALL and content != EMPTY else now
            )  # it may be read late
            return min(after_t, seen_t), float(spell["before_t"]), passage.down
        word, latest = history.last_word(cell), self.likelihood.spells.latest[index]
        if word.kind is Kind.TURNED or history.events[-1].kind is Kind.TURNED:
            if latest["before_t"] > history.events[-1].after_t:
                return float(latest["after_t"]), float(latest["before_t"]), 0
        after_t, before_t = self.sightings.last_hidden(index)
        return (
            (after_t, before_t, 0)
            if before_t > history.last_word(cell).after_t
            else (now - self.sightings.in_stills, now, 0)
        )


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


def _are_quick_pops(history: History, losses: list[Event]) -> bool:
    """One after another, and each in its turn."""
    last_t = -np.inf
    for loss in sorted(losses, key=lambda event: event.before_t):
        if not history.is_ply(loss) or loss.before_t - last_t < 2 * tuning.PASSING_S:
            return False
        history, last_t = history.after(loss), loss.before_t
    return True


def _changes(column: int, old: str, new: str) -> Changes:
    return tuple((Cell(column, row), now) for row, (was, now) in enumerate(zip(old, new, strict=True), 1) if was != now)


def _lost(board: Board, target: Board) -> Changes:
    return tuple(change for change in board.changes_to(target) if board[change[0]] != EMPTY)


def _kept(board: Board, target: Board) -> list[Cell]:
    return [cell for cell in board.discs() if target[cell] == board[cell]]
