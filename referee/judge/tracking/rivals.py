"""The few histories that may be the true one, and the chance of each."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from referee.judge import tuning
from referee.judge.board import ARRIVALS, EMPTY, FRESH_STARTS, Board, Changes, Kind
from referee.judge.tracking.certainty import Certainty
from referee.judge.tracking.chances import CONTENTS, EACH, codes
from referee.judge.tracking.explaining import Explainer
from referee.judge.tracking.history import History
from referee.judge.tracking.ordering import reordered
from referee.judge.tracking.sightings import index_of
from referee.judge.tracking.targets import targets
from referee.rules import Side
from vision.arrays import Array

_TIE_BREAK = 1e-3


@dataclass(frozen=True)
class Rivals:
    """Histories, the best first, each with its score in nats."""

    histories: tuple[History, ...]
    scores: tuple[float, ...] = (0.0,)

    @property
    def leader(self) -> History:
        return self.histories[0]

    def log_odds(self, claim: Callable[[History], bool]) -> float:
        """Gives how likely it is that the true history is one of which this claim holds."""
        holds = np.array([claim(history) for history in self.histories])
        scores = np.array(self.scores)
        return float(np.logaddexp.reduce(scores[holds]) - np.logaddexp.reduce(scores[~holds]))


def rivals_for(explainer: Explainer, certainty: Certainty, leader: History) -> Rivals:
    """Score each history by its events' priors, the falls that were seen, and how well its board fits the chances.

    They all grow from what has been given out, or amend it. Nothing else is kept from one search to the next, but
    for what the leader has seen and the present can't show.
    """
    given = explainer.given
    fits = explainer.chances.fits
    boards = _targets(explainer, given)
    proposed = [(history, 0.0) for history in _ways(explainer, given, boards)]
    if given.events:
        proposed += _second_thoughts(explainer, certainty, boards)
    if (start := _past_seeing_again(leader, explainer)).events != given.events:
        proposed += [(history, 0.0) for history in _ways(explainer, start, _targets(explainer, start))]
    best: dict[tuple[Board, Side | None], tuple[float, History]] = {}
    for history, regret in proposed:
        if history.events and _is_testable(history, given):
            score = (
                float(fits[EACH, codes(history.board)].sum()) - history.cost - history.price_of_denying(given) - regret
            )
            # Two that have come to the same board and turn are one story, told better or worse.
            if (end := (history.board, history.turn)) not in best or score > best[end][0]:
                best[end] = (score, history)
    scores, histories = zip(*sorted(best.values(), key=lambda scored: -scored[0]), strict=True)
    return Rivals(histories, scores)


def _past_seeing_again(leader: History, explainer: Explainer) -> History:
    """Cuts the leader off after its last event that the present can't show.

    Such an event is that discs went, or that one fell to a hidden hole.
    """
    given = explainer.given
    while leader.parent and len(leader.events) > len(given.events) and (last := leader.events[-1]).kind in ARRIVALS:
        if last.fall > tuning.SEEN_FALL and explainer.sightings.unseen[index_of(last.cell)]:
            break
        leader = leader.parent
    return leader if leader.extends(given) and len(leader.events) > 1 else given


def _ways(explainer: Explainer, history: History, boards: list[Board]) -> list[History]:
    return [history, *(way for target in boards for way in explainer.ways(history, target))]


def _targets(explainer: Explainer, history: History) -> list[Board]:
    """Gives the boards that the history may have come to, the likeliest first.

    In one of them, discs have come but none has changed.
    """
    if not history.events:
        return list(dict.fromkeys([*targets(Board(), explainer.chances.fits), Board()]))
    board = history.board
    fits = explainer.chances.fits + _falls(explainer, history)
    boards = targets(board, fits)
    boards.append(board.changed(change for change in board.changes_to(boards[0]) if board[change[0]] == EMPTY))
    if len(board.mirrored().changes_to(boards[0])) < len(board.changes_to(boards[0])):
        boards += targets(board.mirrored(), fits)[:1]
    return [each for each in dict.fromkeys(boards) if each != board]


def _falls(explainer: Explainer, history: History) -> Array:
    falls = np.outer(explainer.falls(history), [content != EMPTY for content in CONTENTS])
    falls[:, CONTENTS.index(history.turn or EMPTY)] += _TIE_BREAK  # a disc that can't be seen is of the side to move
    return falls


def _second_thoughts(
    explainer: Explainer, certainty: Certainty, boards: list[Board]
) -> Iterator[tuple[History, float]]:
    """Yield histories that come to these boards because some cells were misread all along, each with its price."""
    given = explainer.given
    # A disc that lands in a hole shows that it was empty, whatever it looked like.
    refilled = dict.fromkeys(explainer.fallen_into(given), EMPTY)
    for target in [*boards, given.board, *_without_the_first_sight(explainer, (*boards, given.board)[0])]:
        changes = dict(given.board.changes_to(target))
        discs = {cell: content for cell, content in changes.items() if given.board[cell] != EMPTY}
        missed = {cell: content for cell, content in changes.items() if not explainer.has_changed(cell)}
        # So does one that takes the place of a thing which was found there, and was no part of any game.
        replaced = {cell: EMPTY for cell, content in discs.items() if content != EMPTY and given.stored}
        choices = (discs, discs | missed, discs | refilled, dict.fromkeys(discs, EMPTY))
        for amendments in dict.fromkeys(tuple(each.items()) for each in choices if each):
            regret = certainty.regret(tuple(each for each in amendments if each not in (refilled | replaced).items()))
            yield from ((way, regret) for way in explainer.ways(_amended(given, amendments), target))


def _without_the_first_sight(explainer: Explainer, board: Board) -> list[Board]:
    """Gives the board as it would be if discs that were found at first were only things behind their holes.

    One board leaves out those that still look the same, and one those that never stirred.
    """
    given = explainer.given
    found = [cell for cell in given.board.discs() if given.last_word(cell).kind is Kind.FOUND]
    alike = [cell for cell in found if board[cell] == given.board[cell]]
    unchanged = [cell for cell in found if not explainer.has_changed(cell)]
    bare = dict.fromkeys(board.changed((cell, EMPTY) for cell in cells) for cells in (alike, unchanged))
    return [each for each in bare if each != board and not each.strays]


def _amended(history: History, amendments: Changes) -> History:
    amended = history.amended(amendments)
    for cell, content in amendments:
        if EMPTY not in (content, history.board[cell]):
            amended = reordered(amended, cell)
    return amended


def _is_testable(history: History, given: History) -> bool:
    """Whether anything could show it to be true.

    Once discs have gone, nothing can show that they were other than was said, or that the camera had gone round.
    Nor can anything show that a disc has gone and come back.
    """
    shared = history.shared_length(given)
    said_t = max((event.before_t for event in given.events[shared:]), default=np.inf)
    turned = False
    board = history.up_to(shared).board
    passed = {board}
    for event in history.events[shared:]:
        swept = event.kind in (Kind.EMPTIED, Kind.SHIFTED) and event.before_t > said_t
        swept |= event.kind is Kind.EMPTIED and turned
        board = board.after(event)
        turned = turned or event.kind is Kind.TURNED
        if swept or (board in passed and event.kind not in FRESH_STARTS and event not in given.events):
            return False
        passed.add(board)
    return True
