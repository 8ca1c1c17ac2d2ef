"""A story of what has happened in the board, and how surprising it is before any picture is looked at."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import takewhile
from operator import eq

from referee.judge import tuning
from referee.judge.board import (
    ARRIVALS,
    EMPTY,
    FRESH_STARTS,
    MOST_LEFT_OVER,
    PLACES,
    Board,
    BoardEvent,
    Changes,
    Kind,
    mirror,
)
from referee.rules import ROWS, Cell, Side, Variant


@dataclass(frozen=True, eq=False)
class History:
    """A list of events, with the board that they lead to and what they cost.

    Each shares its start with its `parent`.
    """

    variant: Variant
    events: tuple[BoardEvent, ...] = ()
    board: Board = field(default_factory=Board)
    turn: Side | None = None  # who is expected to play
    stored: bool = False  # the discs that were found are no game, so nobody is
    fouled: bool = False  # by the last event, so that somebody may well put it right
    most_discs: int = 0  # since the board was last emptied
    cost: float = 0  # in nats, less what was seen to fall
    words: Mapping[Cell, int] = field(default_factory=dict, repr=False)  # the event that last set each cell
    parent: History | None = field(default=None, repr=False)

    def after(self, *events: BoardEvent) -> History:
        history = self
        for event in events:
            history = history._after(event)
        return history

    def up_to(self, length: int) -> History:
        """Gives the history of the first `length` events."""
        history = self
        while history.parent and len(history.events) > length:
            history = history.parent
        return history

    def extends(self, other: History) -> bool:
        return self.events[: len(other.events)] == other.events

    def shared_length(self, other: History) -> int:
        """Counts the events with which both histories begin."""
        return sum(1 for _ in takewhile(bool, map(eq, self.events, other.events)))

    def price_of_denying(self, other: History) -> float:
        """Gives the cost of believing this history, now that the other has been given out.

        There is a price for each event that this one lacks, and a little for each that would have to be called again.
        """
        shared = self.shared_length(other)
        if shared == len(other.events):
            return 0
        if other.events[shared].inferred and {*other.events[shared:]} == {*self.events[shared : len(other.events)]}:
            return tuning.CALL_AGAIN  # only the order is otherwise, and that was a guess
        lacking = set(other.events[shared:]) - set(self.events[shared:])
        denied = len(lacking) or 1
        if not shared and not (found := other.up_to(1)).stored:  # each disc of a game that was joined counts
            denied += max(0, len(found.board.changes_to(self.up_to(1).board)) - 1)
        seen_in_order = sum(not event.inferred for event in other.events[shared:]) if shared else 0
        again = max(0, seen_in_order - denied)
        return tuning.TAKE_BACK * denied + tuning.CALL_AGAIN * again

    def player_of(self, event: BoardEvent) -> Side | None:
        """Gives the side whose ply the event would be, were it their turn: a drop, or a pop where those are allowed."""
        if event.kind is Kind.LANDED:
            return event.side
        if event.kind is Kind.LEFT and self.variant.allows_pops:
            index = event.cell.column - 1
            column = self.board.columns[index]
            if column[0] != EMPTY and self.board.after(event).columns[index] == column[1:] + EMPTY:
                return Side(column[0])
        return None

    def is_ply(self, event: BoardEvent) -> bool:
        player = self.player_of(event)
        return player is not None and self.turn is not player.other

    def is_put_right_by(self, departure: BoardEvent) -> bool:
        """Whether a disc has left the column in which the last event was a foul."""
        return self.fouled and departure.cell.column == self.events[-1].cell.column

    @lru_cache(maxsize=256)  # noqa: B019 (one search after another has the same second thoughts)
    def amended(self, changes: Changes) -> History:
        """Gives the history as if the last thing that was said of each of these cells had been this."""
        events, first = list(self.events), len(self.events)
        for cell, content in changes:
            index = self.words[cell]
            place = mirror(cell) if self._turns_since(cell) % 2 else cell
            said = dict(events[index].changes) | {place: content}
            events[index] = replace(events[index], changes=tuple(sorted(said.items())))
            first = min(first, index)
        history = self.up_to(first)
        for event in events[first:]:
            start = Board() if event.kind in FRESH_STARTS else history.board
            real = tuple((cell, content) for cell, content in event.changes if start[cell] != content)
            if real or event.kind in (*FRESH_STARTS, Kind.TURNED):
                history = history.after(replace(event, kind=_kind_of(event.kind, start, real), changes=real))
        return history

    def last_word(self, cell: Cell) -> BoardEvent:
        """Gives the event that last set this cell."""
        return self.events[self.words[cell]]

    def last_in(self, column: int) -> BoardEvent:
        """Gives the event that last set any hole of this column."""
        return self.events[max(self.words[Cell(column, row)] for row in ROWS)]

    def _had_before_a_knock(self, board: Board) -> bool:
        """Whether that is how the discs lay before they last fell or were moved, as people will put them again."""
        lengths = (n for n, event in enumerate(self.events) if event.kind in (Kind.LEFT, Kind.SHIFTED))
        return self.up_to(max(lengths, default=0)).board == board

    def _turns_since(self, cell: Cell) -> int:
        return sum(event.kind is Kind.TURNED for event in self.events[self.words[cell] :])

    def _words_after(self, event: BoardEvent) -> Mapping[Cell, int]:
        if event.kind is Kind.TURNED:
            return {mirror(cell): index for cell, index in self.words.items()}
        cells = PLACES if event.kind in FRESH_STARTS else (cell for cell, _ in event.changes)
        return {**self.words, **dict.fromkeys(cells, len(self.events))}

    def _after(self, event: BoardEvent) -> History:
        board = self.board.after(event)
        stored = self.stored
        player = self.player_of(event)
        if player:
            turn: Side | None = player.other
        else:
            turn = self.turn if event.kind is Kind.TURNED else None
        most_discs = board.count() if event.kind in FRESH_STARTS else max(self.most_discs, board.count())
        if event.kind is Kind.FOUND:
            joined = board.as_joined(self.variant)
            turn = joined.turn if joined else None
            stored = joined is None
        stored &= event.kind is not Kind.EMPTIED
        fouled = event.kind is Kind.JAMMED or (event.kind is Kind.LANDED and not self.is_ply(event))
        cost = self.cost + self._surprise(event, board) + self._out_of_order(event) - event.fall
        return History(
            variant=self.variant,
            events=(*self.events, event),
            board=board,
            turn=turn,
            stored=stored,
            fouled=fouled,
            most_discs=most_discs,
            cost=cost,
            words=self._words_after(event),
            parent=self,
        )

    def _out_of_order(self, event: BoardEvent) -> float:
        """Prices putting an event after one that was seen later. The price grows with the time between them."""
        if not self.events or self.events[-1].after_t <= event.before_t + tuning.PASSING_S:
            return 0
        return min(tuning.PLY * (1 + self.events[-1].after_t - event.before_t - tuning.PASSING_S), tuning.JAM)

    def _surprise(self, event: BoardEvent, board: Board) -> float:
        """Gives the event's prior cost in nats. `board` is how the discs lie after it."""
        match event.kind:
            case Kind.FOUND:
                lead = abs(board.contents.count(Side.A) - board.contents.count(Side.B))
                odd = 0 if self.variant.allows_pops else max(0, lead - 1)
                return (
                    tuning.FOUND_DISC * board.count()
                    + tuning.PLY * (odd + bool(board.count()))
                    + tuning.JAM * len(board.strays)
                )
            case Kind.LANDED:
                through_a_jam = self.board.columns[event.cell.column - 1][event.cell.row :].strip(EMPTY)
                foul = tuning.LOSS if self.stored else tuning.OUT_OF_TURN * (not self.is_ply(event))
                return tuning.PLY + foul + tuning.JAM * bool(through_a_jam)
            case Kind.LEFT:
                return tuning.PLY if self.is_put_right_by(event) or self.is_ply(event) else tuning.LOSS
            case Kind.SHIFTED:
                gained = max(0, board.count() - self.board.count())
                jammed = len(board.strays - self.board.strays)
                swapped = len(event.changes) == 1 and board.count() == self.board.count()  # no knock does only that
                knock = 0 if self._had_before_a_knock(board) else tuning.LOSS * (1 + swapped)
                return knock + tuning.PLY * (_moved(self.board, board) + jammed) + tuning.JAM * gained
            case Kind.EMPTIED:
                old = self.board if self.events else board  # what went before the first event is forgotten
                strangers = sum(_not_left_from(*pair) for pair in zip(old.columns, board.columns, strict=True))
                jams = tuning.JAM * sum(old[cell] != board[cell] for cell in board.strays)
                held_columns = len({cell.column for cell in board.discs()})
                left_over = tuning.LEFT_OVER * (board.count() + 2 * max(0, held_columns - 1))
                if board.count() > MOST_LEFT_OVER:  # it is unfinished, and no odder than a knock
                    left_over = min(left_over, tuning.PLY * (1 + _moved(old, board)))
                return tuning.EMPTYING + left_over + tuning.LOSS * strangers + jams
        return {Kind.JAMMED: tuning.JAM, Kind.FREED: tuning.PLY, Kind.TURNED: tuning.TURNING}[event.kind]


def _kind_of(kind: Kind, before: Board, changes: Changes) -> Kind:
    """Gives the kind that an event has, once its changes or those before it have been amended.

    A disc that came is a drop or a jam by what now lies under it, and neither if its place was taken.
    """
    if kind is Kind.LEFT and before.changed(changes).count() != before.count() - 1:
        return Kind.SHIFTED
    if kind not in ARRIVALS:
        return kind
    ((cell, _),) = changes
    if before[cell] != EMPTY:
        return Kind.SHIFTED
    return Kind.LANDED if cell in before.landings() else Kind.JAMMED


def _moved(old: Board, new: Board) -> int:
    return sum(map(_moved_in, old.columns, new.columns))


def _moved_in(old: str, new: str) -> int:
    """Counts the cells of a column that have changed. If it has only slipped, they count as one."""
    changed = sum(was != now for was, now in zip(old, new, strict=True))
    return min(changed, 1) if old.rstrip(EMPTY).endswith(new.rstrip(EMPTY)) else changed


def _not_left_from(old: str, new: str) -> int:
    """Counts the discs in a column that can't be what is left of its old ones."""
    discs = new.replace(EMPTY, "")
    return 0 if discs in old.replace(EMPTY, "") else len(discs)
