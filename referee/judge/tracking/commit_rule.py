"""Decides how much of the leading history is ready to be given out. A wrong call is worse than a late one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from itertools import takewhile
from math import inf

from referee.judge import tuning
from referee.judge.board import DEPARTURES, EMPTY, PLACES, RIM, BoardEvent, Kind
from referee.judge.tracking.history import History
from referee.judge.tracking.ordering import makes_line
from referee.judge.tracking.rivals import Rivals
from referee.judge.tracking.sightings import Sightings, index_of
from referee.rules import ROWS, Cell

# A backdrop or a post can leave a cell or two unread for good. That must not keep the referee out of the game.
_MOST_UNREAD = 2
_SECOND_THOUGHT = object()


def restated_length(events: tuple[BoardEvent, ...], earlier: tuple[BoardEvent, ...]) -> int:
    """Counts how many of these events are a new account of what `earlier` told, and not something that came after."""
    if events[: len(earlier)] == earlier:
        return len(earlier)
    latest_t = max(event.before_t for event in earlier)
    in_the_round = (events[0], *takewhile(lambda event: event.kind is not Kind.EMPTIED, events[1:]))
    return max((number for number, event in enumerate(in_the_round, 1) if event.before_t <= latest_t), default=0)


class CommitRule:
    """Times how long each event has been in the leading history, and lets it out once it is likely enough."""

    def __init__(self, sightings: Sightings, is_new_colour: Callable[[BoardEvent], bool]) -> None:
        self._sightings = sightings
        self._is_new_colour = is_new_colour
        # For how long each event has led, less how long it has not, so that a flicker does not start the wait again.
        self._led_s: dict[Hashable, float] = {}

    def ready(self, rivals: Rivals, given: History, passed_s: float, *, round_over: bool) -> History | None:
        """Gives the longest start of the leader that has led for long enough and is likely enough, if that is news."""
        leader = rivals.leader
        length = shared = leader.shared_length(given)
        earlier_s = self._led_s
        self._led_s = {key: s - passed_s for key, s in self._led_s.items() if s > passed_s}

        def led_s(key: Hashable, *, in_view: bool) -> float:
            step_s = passed_s / (1 if in_view else tuning.HIDDEN_PATIENCE)
            first_s = step_s if passed_s == inf else min(step_s, tuning.SETTLE_S) / 2  # it came between two pictures
            self._led_s[key] = earlier_s[key] + step_s if key in earlier_s else first_s
            return self._led_s[key]

        for index, event in enumerate(leader.events[shared:], shared):
            before = leader.up_to(index)
            plain = before.is_ply(event) and not round_over
            waited_s = led_s((_key(event), plain), in_view=self._shows(before, event, leader, plain=plain))
            due = waited_s >= self._wait_s(before, event, leader, plain=plain)
            is_likely = due and _log_odds(rivals, event, shared) >= _least_log_odds(before, event, waited_s)
            if length == index and (is_likely or event in given.events[shared:]):
                length += 1
        if shared < len(given.events):
            hidden = self._hidden(cell for cell, _ in given.board.changes_to(leader.board))
            doubted_s = led_s(_SECOND_THOUGHT, in_view=not hidden)
            if doubted_s < tuning.SETTLE_S or length < max(1, restated_length(leader.events, given.events)):
                return None
            del self._led_s[_SECOND_THOUGHT]
        for event in leader.events[shared:length]:
            for plain in (True, False):
                self._led_s.pop((_key(event), plain), None)
        return leader.up_to(length) if length > shared or shared < len(given.events) else None

    def _wait_s(self, before: History, event: BoardEvent, leader: History, *, plain: bool) -> float:
        """Gives how long the event must lead. It is `plain` if it is a legal ply in a round that is not over."""
        match event.kind:
            case Kind.LANDED if self._is_new_colour(event):  # only a second disc shows which colour has stayed
                return tuning.LOSS_S if leader.board.count() == 1 else tuning.SETTLE_S
            case Kind.LANDED if plain and event.fall > tuning.SEEN_FALL:
                return tuning.SEEN_PLY_S * (1 + makes_line(before, event))
            case Kind.LANDED:
                return tuning.SETTLE_S if plain and event.cell.row == len(ROWS) else tuning.DOUBT_S
            case Kind.JAMMED:
                return tuning.STRAY_S
            case Kind.LEFT if before.is_put_right_by(event):
                return tuning.DOUBT_S
            case Kind.LEFT | Kind.SHIFTED | Kind.EMPTIED if event.changes and not plain:
                return tuning.LOSS_S
        return tuning.SETTLE_S

    def _shows(self, before: History, event: BoardEvent, leader: History, *, plain: bool) -> bool:
        """Whether all that bears on the event is in view."""
        if event.kind is Kind.FOUND:
            return len(self._hidden(cell for cell in PLACES if cell.row < RIM)) <= _MOST_UNREAD
        if self._sightings.damaged and not (plain and event.fall > tuning.SEEN_FALL):
            return False
        if event.kind in (*DEPARTURES, Kind.TURNED) and not plain:
            own = self._hidden(cell for cell, _ in event.changes) if event.kind is Kind.LEFT else []
            return not own and len(self._hidden(before.board.discs())) <= _MOST_UNREAD
        column, row = event.cell
        above = [cell for cell in (Cell(column, row) for row in range(row + 1, RIM)) if leader.board[cell] != EMPTY]
        if len(self._hidden([event.cell, *above])) > len(above):
            return False
        # Other discs may have landed out of sight, and before it.
        in_its_place = event.kind is not Kind.LANDED or (
            plain and (event.fall > 0 or event.before_t - event.after_t <= tuning.UNSEEN_S)
        )
        return in_its_place or not any(self._sightings.unseen[index_of(cell)] for cell in leader.board.landings())

    def _hidden(self, cells: Iterable[Cell]) -> list[Cell]:
        return [cell for cell in cells if not self._sightings.in_view[index_of(cell)]]


def _key(event: BoardEvent) -> Hashable:
    """Gives a key by which an event is the same, whatever colour its discs are taken for."""
    return event.kind, *(cell for cell, _ in event.changes)


def _log_odds(rivals: Rivals, event: BoardEvent, shared: int) -> float:
    """Gives how likely it is that the event is among those that follow the first `shared`."""
    return rivals.log_odds(lambda history: event in history.events[shared:])


def _least_log_odds(before: History, event: BoardEvent, waited_s: float) -> float:
    """Gives how likely an event must be. That shrinks with time, so doubt delays a call but never stops the game."""
    grave = not before.is_ply(event) or makes_line(before, event)
    fading = 1 - waited_s / tuning.MARGIN_LASTS_S
    return tuning.MARGIN * (1 + grave) * fading if fading > 0 and event.kind is not Kind.FOUND else -inf
