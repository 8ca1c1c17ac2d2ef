"""Puts events in order when the pictures leave that open, as they do for moves made out of sight."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.judge import tuning
from referee.judge.board import Board, BoardEvent, Kind
from referee.judge.tracking.history import History
from referee.rules import Cell, Side

# Bounds the search when many discs were dropped out of sight; a real game's order is found long before.
_MOST_TRIES = 600


def in_order(history: History, events: list[BoardEvent], starter: Side | None) -> list[History]:
    """Gives the history with these events, each column's in the order given. They may go before its latest drops.

    There are two if either side may have begun, and then the one that is due to start comes first.
    """
    earliest_t = min((event.after_t for event in events), default=float("inf"))
    start = history
    open_ = events
    while start.parent and (last := start.events[-1]).kind is Kind.LANDED and last.before_t > earliest_t:
        start = start.parent
        open_ = [last, *open_]
        earliest_t = min(earliest_t, last.after_t)
    if len(open_) < 2 and all(event.kind is not Kind.LANDED or start.is_ply(event) for event in open_):
        return [history.after(*events)]
    if fair := _fair(start, open_, starter):
        return fair
    if (other := _begun_by_the_other(start)) and (fair := _fair(other, open_, starter)):
        return fair
    if len(events) == 1 and not history.is_ply(events[0]):
        return [history.after(*events)]
    return [_least_foul(start, open_)]


def _begun_by_the_other(history: History) -> History | None:
    """Gives the history with its latest hidden drops begun by the other side, if who began was only a guess.

    A guess accuses nobody.
    """
    guesses = (n for n, event in enumerate(history.events) if event.inferred and not history.up_to(n).turn)
    if (index := max(guesses, default=None)) is None or history.events[index].kind is not Kind.LANDED:
        return None
    start = history.up_to(index)
    later = history.events[index:]
    other: History | None = replace(start, turn=later[0].side.other)
    for are_drops, (*run,) in itertools.groupby(later, lambda event: event.kind is Kind.LANDED):
        other = other and (next(_legal_orders(other, run), None) if are_drops else other.after(*run))
    return other and start.after(*other.events[index:])


def _fair(start: History, open_: list[BoardEvent], starter: Side | None) -> list[History]:
    """Gives the events in an order with no foul, for each side that may be to move and has such an order."""
    turns = [start.turn] if start.turn else sorted(Side, key=lambda side: side is not starter)
    legal = [list(itertools.islice(_legal_orders(replace(start, turn=turn), open_), 2)) for turn in turns]
    orders = (each[0].events[-len(open_) :] for each in legal if each)
    return [start.after(*(_guessed(order) if sum(map(len, legal)) > 1 else order)) for order in orders]


def reordered(history: History, cell: Cell) -> History:
    """Puts the drops that were hidden along with this cell's in order again, now that it has another colour."""
    index = history.words[cell]
    event = history.events[index]
    later = history.events[index + 1 :]
    if event.kind is not Kind.LANDED or event.before_t - event.after_t <= tuning.UNSEEN_S:
        return history
    along = list(itertools.takewhile(lambda e: e.kind is Kind.LANDED and e.after_t < event.before_t, later))
    other = in_order(history.up_to(index), [event, *along], None)[0].after(*later[len(along) :])
    return other if other.cost < history.cost else history


def _guessed(order: Sequence[BoardEvent]) -> Iterator[BoardEvent]:
    """Marks the events as inferred, all but those that were seen to come after the first."""
    return (replace(event, inferred=bool(event.after_t <= order[0].before_t + tuning.PASSING_S)) for event in order)


def makes_line(history: History, event: BoardEvent) -> bool:
    if event.kind is not Kind.LANDED:
        return False
    return bool(history.board.after(event).position.lines(history.variant.line_length, through=[event.cell]))


def _next_events(events: list[BoardEvent]) -> list[BoardEvent]:
    """Gives the events that may have come first: the lowest of a column, unless another was seen well before it."""
    firsts = list({event.cell.column: event for event in reversed(events)}.values())[::-1]
    latest_t = min(event.before_t for event in firsts) + tuning.PASSING_S
    return sorted((event for event in firsts if event.after_t <= latest_t), key=lambda event: event.before_t)


def _legal_orders(start: History, events: list[BoardEvent]) -> Iterator[History]:
    """Yields the history after each order of the events in which all are plies, and none but the last wins."""
    dead_ends: set[tuple[Board, Side | None]] = set()
    tries = itertools.count()

    def orders(history: History, left: list[BoardEvent]) -> Iterator[History]:
        if not left:
            yield history
            return
        if (history.board, history.turn) in dead_ends:
            return
        found = False
        for event in _next_events(left):
            if history.is_ply(event) and next(tries) < _MOST_TRIES and not (left[1:] and makes_line(history, event)):
                for order in orders(history.after(event), [other for other in left if other is not event]):
                    found = True
                    yield order
        if not found:
            dead_ends.add((history.board, history.turn))

    sides = [event.side for event in events if event.kind is Kind.LANDED]
    # The counts alone rule out most hopeless searches.
    return orders(start, events) if max(map(sides.count, Side)) <= (len(events) + 1) // 2 else iter(())


def _least_foul(history: History, events: list[BoardEvent]) -> History:
    """Adds the events one by one, and takes a legal ply whenever there is one."""
    while events:
        choices = _next_events(events)
        chosen = next((event for event in choices if history.is_ply(event)), choices[0])
        history = history.after(chosen)
        events = [event for event in events if event is not chosen]
    return history
