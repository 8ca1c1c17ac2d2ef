"""The histories that one history gives rise to: with more events, or with second thoughts about its old ones."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator

import numpy as np

from referee.judge import tuning
from referee.judge.board import ARRIVALS, DEPARTURES, EMPTY, FRESH_STARTS, PLACES, Board, Changes, Kind
from referee.judge.tracking.explaining import Explainer
from referee.judge.tracking.history import History
from referee.judge.tracking.likelihood import Alternatives
from referee.judge.tracking.ordering import reordered
from referee.judge.tracking.places import CONTENTS, INSIDE, codes, index_of, whole_columns
from referee.judge.tracking.targets import targets

_TIE_BREAK = 1e-3
_NEAR = 3.0


class Proposer:
    """Most proposals are as they were in the last search, so it keeps them."""

    def __init__(self) -> None:
        self._made: dict[Hashable, list[History]] = {}

    def children(self, histories: Iterable[History], explainer: Explainer) -> list[History]:
        earlier, self._made = self._made, {}
        for history in histories:
            for target, amendments in _aims(history, explainer):
                key = (history, target, amendments, explainer.grounds(history.board.changes_to(target) + amendments))
                self._made[key] = earlier[key] if key in earlier else _ways(history, target, amendments, explainer)
        return [child for children in self._made.values() for child in children]


def _ways(history: History, target: Board, amendments: Changes, explainer: Explainer) -> list[History]:
    amended = history.amended(amendments)
    for cell, content in amendments:
        amended = reordered(amended, cell) if EMPTY not in (content, history.board[cell]) else amended
    return [way for way in explainer.ways(amended, target) if _is_testable(way, explainer.given)]


def _aims(history: History, explainer: Explainer) -> list[tuple[Board, Changes]]:
    """Each board that is worth reaching, and what to think otherwise about first."""
    if not history.events:
        return [(board, ()) for board in (Board(), *targets(Board(), explainer.likelihood.looks[:, 0]))]
    # A cell may have changed, or have been taken for something else all along.
    alternatives = explainer.alternatives(history)
    fits = np.maximum(alternatives.changed, alternatives.misread - tuning.TAKE_BACK)
    fits[:, CONTENTS.index(history.turn or EMPTY)] += _TIE_BREAK  # a disc that can't be seen is of the side to move
    boards = targets(history.board, fits, whole_columns(~explainer.sightings.in_view & INSIDE))
    if len(history.board.changes_to(boards[0])) > 1:
        boards += targets(history.board, alternatives.changed)[:1]
    if len(history.board.mirrored().changes_to(boards[0])) < len(history.board.changes_to(boards[0])):
        boards += targets(history.board.mirrored(), fits)[:1]
    boards = [board for board in dict.fromkeys(boards) if board != history.board]
    return [*((board, ()) for board in boards), *_second_thoughts(history, boards, alternatives)]


def _second_thoughts(
    history: History, boards: list[Board], alternatives: Alternatives
) -> Iterator[tuple[Board, Changes]]:
    """For each board, what the history may have had wrong."""
    misread, changed = alternatives.misread, alternatives.changed
    likely = np.flatnonzero((alternatives.refilled > -_NEAR) & (codes(history.board) > 0))
    refilled = {PLACES[index]: EMPTY for index in likely.tolist()}
    for target in [*boards, history.board] if refilled else boards:
        wrong = {}
        for cell, content in history.board.changes_to(target):
            index, code = index_of(cell), CONTENTS.index(content)
            # A disc that has taken another's place may have come into an empty hole.
            came = content != EMPTY != history.board[cell] and alternatives.spell[index, code] >= 0
            if came and changed[index, code] > misread[index, code]:
                wrong[cell] = EMPTY
            elif misread[index, code] > changed[index, code] - (_NEAR if history.board[cell] == EMPTY else tuning.BEAM):
                wrong[cell] = content
        recoloured = {cell: target[cell] for cell in wrong if history.board[cell] != EMPTY}
        for amendments in dict.fromkeys(tuple(each.items()) for each in (wrong, recoloured, wrong | refilled) if each):
            yield target, amendments
    # The first look may have been wrong altogether.
    found = [cell for cell, _ in history.events[0].changes if history.last_word(cell) is history.events[0]]
    if found and boards and history.events[0].kind is Kind.FOUND:
        gone = [(cell, EMPTY) for cell in found if cell not in refilled and boards[0][cell] == history.board[cell]]
        if not (target := boards[0].changed(gone)).strays:
            yield target, tuple((cell, EMPTY) for cell in found)


def _is_testable(history: History, given: History) -> bool:
    """Once discs have gone, nothing can show that they were other than was said, or that there was one more.

    Nor can anything show that the camera had gone round before an emptying, or that a disc has gone and come back.
    """
    shared = history.shared_length(given)
    said_t = max((event.before_t for event in given.events[shared:]), default=np.inf)
    guessed, turned, board = False, False, history.up_to(shared).board
    passed = {board}
    for event in history.events[shared:]:
        swept = event.kind in (Kind.EMPTIED, Kind.SHIFTED) and event.before_t > said_t
        swept |= event.kind is Kind.EMPTIED and turned
        board, turned = board.after(event), turned or event.kind is Kind.TURNED
        if (
            swept
            or (event.kind in DEPARTURES and guessed)
            or (board in passed and event.kind not in (*FRESH_STARTS, Kind.TURNED))
        ):
            return False
        passed.add(board)
        guessed |= event.kind in ARRIVALS and event.after_t == event.before_t
    return True
