"""Looks ahead in any variant: negamax with alpha-beta, ever deeper until its budget is spent."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress

from referee.analysis.bitboards import BOTTOM, COLUMNS_FROM_THE_MIDDLE, BitRules, bits_of
from referee.rules import CELLS, Ply, Round, Side, Variant

MOST_NODES = 30_000
MOST_CPU_S = 0.6  # on a slow computer, this ends it first
_WIN = 10_000
_ODD_ROWS = 0b010101 * BOTTOM
_CORE = COLUMNS_FROM_THE_MIDDLE[0]
_MIDDLE = sum(COLUMNS_FROM_THE_MIDDLE[:3]) & 0b011110 * BOTTOM


class _BudgetSpentError(Exception):
    """The search has used up its positions or its time."""


def best_of(round_: Round, plies: Sequence[Ply]) -> Ply:
    """Searches for the best of these plies. Of those that seem alike, it gives the first."""
    search = _Search(round_.variant)
    ranked = [*plies]
    afters = {ply: round_.play(ply) for ply in plies}
    with suppress(_BudgetSpentError):
        for depth in range(len(CELLS)):
            best = -2 * _WIN
            for ply in [*ranked]:
                if (score := search.score_of(afters[ply], ply.side, depth, best)) > best:
                    best = score
                    ranked = [ply, *(each for each in ranked if each != ply)]
            if abs(best) >= _WIN:
                break
    return ranked[0]


class _Search:
    def __init__(self, variant: Variant) -> None:
        self._rules = BitRules(variant)
        self._nodes = 0
        self._until_s = time.process_time() + MOST_CPU_S
        self._best: dict[tuple[int, int], tuple[int, int]] = {}  # the reply to try first

    def score_of(self, after: Round, side: Side, depth: int, floor: int) -> int:
        if outcome := after.outcome:
            return {side: 2 * _WIN, side.other: 1 - 2 * _WIN, None: 0}[outcome.winner]
        own = bits_of(after.position, side.other)
        other = bits_of(after.position, side)
        return -self._score(own, other, depth, -2 * _WIN, -floor)

    def _score(self, own: int, other: int, depth: int, floor: int, ceiling: int) -> int:
        """Scores a position for the side that is to move. A sooner win is worth more."""
        self._nodes += 1
        if self._nodes > MOST_NODES or (not self._nodes % 256 and time.process_time() > self._until_s):
            raise _BudgetSpentError
        playable = self._rules.playable(own, other)
        if playable & self._rules.gaps_of(own):
            return _WIN + depth + 2
        threats = self._rules.gaps_of(other) & ~own
        if depth <= 0 and (self._rules.allows_pops or not playable & threats):
            return self._merit(own, other)
        if not (replies := self._rules.replies(own, other, playable, threats)):
            return -_WIN - depth if playable else 0
        first = self._best.get((own, other))
        for mine, theirs in sorted(replies, key=lambda reply: reply != first):
            popped = mine.bit_count() < own.bit_count()
            if popped and (self._rules.has_line(mine) or self._rules.has_line(theirs)):
                score = (_WIN + depth + 2) * (1 if self._rules.has_line(mine) else -1)
            else:
                score = -self._score(theirs, mine, max(0, depth - 1), -ceiling, -floor)
            if score > floor:
                floor = score
                self._best[own, other] = (mine, theirs)
            if floor >= ceiling:
                break
        return floor

    def _merit(self, own: int, other: int) -> int:
        """Guesses a position's worth, with no search.

        Gaps that would make a line count most, above all in the rows that a side gets as the frame fills.
        """
        own_rows = ~_ODD_ROWS if (own | other).bit_count() % 2 else _ODD_ROWS
        return self._promise(own, other, own_rows) - self._promise(other, own, ~own_rows)

    def _promise(self, own: int, other: int, rows: int) -> int:
        gaps = self._rules.gaps_of(own) & ~other
        middle = (own & _CORE).bit_count() + (own & _MIDDLE).bit_count()
        return 4 * gaps.bit_count() + 6 * (gaps & rows).bit_count() + 2 * middle
