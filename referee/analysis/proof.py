"""Proves wins and losses a few moves ahead, in any variant and with no solver. It never guesses."""

from __future__ import annotations

from contextlib import suppress

from referee.analysis.bitboards import BOARD, BitRules, bits_of
from referee.analysis.prospects import Fate, Outlook, Prospect
from referee.rules import CELLS, Round, Side, Variant
from referee.rules.round import DISCS_PER_SIDE

# A whole round is gone through with this much for each position. It is no time, so every computer proves the same.
MOST_NODES = 6000


class _ProofTooLongError(Exception):
    """The search has used up its budget of positions."""


def proved_outlook(round_: Round) -> Outlook:
    """Looks ever further ahead, and equally far after each ply, until its budget is spent."""
    afters = {ply: round_.play(ply) for ply in round_.legal_plies()}
    outlook = {ply: _at_once(after, ply.side) for ply, after in afters.items()}
    if round_.barred:  # a line may be no win, and the search does not know that
        return outlook
    prover = _Prover(round_.variant)
    with suppress(_ProofTooLongError):
        for moves in range(1, DISCS_PER_SIDE + 1):
            unknown = [ply for ply, prospect in outlook.items() if prospect.fate is Fate.UNKNOWN]
            outlook |= {ply: prover.prospect(afters[ply], ply.side, moves) for ply in unknown}
    return outlook


def _at_once(after: Round, side: Side) -> Prospect:
    if after.outcome is None:
        return Prospect(Fate.UNKNOWN)
    if after.outcome.winner is None:
        return Prospect(Fate.DRAW)
    return Prospect(Fate.WIN, 1) if after.outcome.winner is side else Prospect(Fate.LOSS, 0)


class _Prover:
    """Searches for forced wins within a budget. In each method, `own` are the discs of the side to move."""

    def __init__(self, variant: Variant) -> None:
        self._rules = BitRules(variant)
        self._nodes = 0
        self._wins: dict[tuple[int, int, int], bool] = {}

    def prospect(self, after: Round, side: Side, moves: int) -> Prospect:
        """Says what the ply that `side` has just played leads to, if either side needs just so many more moves."""
        played = bits_of(after.position, side)
        waiting = bits_of(after.position, side.other)
        if self._wins_within(waiting, played, moves):
            return Prospect(Fate.LOSS, moves)
        if self._loses_within(waiting, played, moves):
            return Prospect(Fate.WIN, moves + 1)
        has_seen_the_end = not self._rules.allows_pops and after.position.count() + 2 * moves >= len(CELLS)
        return Prospect(Fate.DRAW if has_seen_the_end else Fate.UNKNOWN)

    def _wins_within(self, own: int, other: int, moves: int) -> bool:
        if (known := self._wins.get((own, other, moves))) is None:
            self._nodes += 1
            if self._nodes > MOST_NODES:
                raise _ProofTooLongError
            known = self._wins[own, other, moves] = self._wins_at_once(own, other) or (
                moves > 1 and any(self._loses_within(*after, moves - 1) for after in self._ways_on(own, other))
            )
        return known

    def _loses_within(self, own: int, other: int, moves: int) -> bool:
        can_move = self._rules.playable(own, other) or self._all_but_fatal_drops(own, other)
        if own | other == BOARD or not can_move or self._wins_at_once(own, other):  # a full frame is a draw at worst
            return False
        return all(self._wins_within(*after, moves) for after in self._ways_on(own, other))

    def _wins_at_once(self, own: int, other: int) -> bool:
        rules = self._rules
        pops = rules.replies(own, other, playable=0, threats=0) if rules.allows_pops else []
        return bool(rules.playable(own, other) & rules.gaps_of(own)) or any(rules.has_line(mine) for mine, _ in pops)

    def _ways_on(self, own: int, other: int) -> list[tuple[int, int]]:
        """Gives the position after each ply that does not lose at once, with the side that is then to move first."""
        replies = self._all_but_fatal_drops(own, other)
        return [(theirs, mine) for mine, theirs in replies if not self._rules.has_line(theirs)]

    def _all_but_fatal_drops(self, own: int, other: int) -> list[tuple[int, int]]:
        rules = self._rules
        threats = rules.gaps_of(other) & ~own if rules.playable(other, own) else 0
        return rules.replies(own, other, rules.playable(own, other), threats)
