"""Goes through a round move by move: what was missed, and where it was lost."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from referee.analysis.solver import Scores, Solver, SolverError
from referee.rules import CLASSIC, Ply, Round, Side, Variant
from referee.rules.tactics import before_ply, loses, plies_of, wins_for
from referee.sheet import RoundSummary
from referee.words import Alternatives, Listed, Message, Sentences, Words, reason

_HEADLINES = 2
# Translators: In the review of a round, {where} is "in column 3", "in column 3 or 5" or "in column pop 3".
_MISSED_WIN = Message("Move {number}: {player} could have won at once, {where}.")
_MISSED_BLOCK = Message("Move {number}: {player} left the other side a win; playing {where} would have stopped it.")
_MISSED_FORCED_WIN = Message("Move {number}: {player} had a forced win {where}.")
_THREW_A_WIN = Message(
    "Move {number}: {player} played column {column}, and the game turned; playing {where} would have won."
)
_THREW_A_DRAW = Message(
    "Move {number}: {player} played column {column}, and the game turned; playing {where} would have drawn."
)
_NOT_CLASSIC = Message("Only immediate wins and missed blocks are shown: the solver knows the classic game alone.")
_NOT_WHOLE = Message("Only immediate wins and missed blocks are shown: the round was joined late, or is irregular.")
_ONLY_TACTICS = Message("Only immediate wins and missed blocks are shown.")


class Slip(StrEnum):
    THREW = "threw"
    MISSED_WIN = "missed_win"
    MISSED_BLOCK = "missed_block"


@dataclass(frozen=True)
class Annotation:
    number: int  # of the ply in its round, from 1
    player: Side
    slip: Slip
    text: Words


@dataclass(frozen=True)
class Review:
    remarks: tuple[Annotation, ...]
    scores: tuple[Scores, ...]  # before each ply, if the round was solved
    perfect: dict[Side, float]  # each side's share of moves that no other would have bettered
    verdict: Words  # those shares in words, or why there are none

    @property
    def sentences(self) -> list[str]:
        return [*(remark.text for remark in self.remarks), self.verdict]

    @property
    def headlines(self) -> list[str]:
        """The move that threw the game, and the last few other remarks."""
        kept = [each for each in self.remarks if each.slip is Slip.THREW or each in self.remarks[-_HEADLINES:]]
        return [*(remark.text for remark in kept), self.verdict]


def review(summary: RoundSummary, variant: Variant, names: Mapping[Side, str], solver: Solver) -> Review:
    """Reviews a round: its missed wins and blocks, and where the solver can tell, the move that lost it."""
    round_ = summary.replay(variant)
    remarks = list(_tactics(round_, names))
    if variant != CLASSIC:
        return Review(tuple(remarks), (), {}, _NOT_CLASSIC)
    if not summary.is_whole:
        return Review(tuple(remarks), (), {}, _NOT_WHOLE)
    try:
        scores = tuple(solver.scores(round_.plies[:count]) for count in range(len(round_.plies)))
    except SolverError as error:
        return Review(tuple(remarks), (), {}, Sentences(_ONLY_TACTICS, reason(error)))
    perfect = {}
    for side in Side:
        if own := [
            _best(s) == s[ply.column - 1] for ply, s in zip(round_.plies, scores, strict=True) if ply.side is side
        ]:
            perfect[side] = round(sum(own) / len(own), 3)
    turns = _turning_points(round_.plies, scores, summary.winner, names, told={remark.number for remark in remarks})
    by_number = {remark.number: remark for remark in (*remarks, *turns)}  # one a move, and a thrown game comes first
    shares = Listed(
        Message("{player} {percent}%", player=names[side], percent=round(100 * share))
        for side, share in perfect.items()
    )
    return Review(
        tuple(by_number[number] for number in sorted(by_number)),
        scores,
        perfect,
        Message("Perfect moves: {shares}.", shares=shares),
    )


def _tactics(round_: Round, names: Mapping[Side, str]) -> Iterator[Annotation]:
    """Finds the wins that were there to take, and the blocks that were there to make."""
    for number, ply in enumerate(round_.plies, 1):
        before = before_ply(round_, number)
        player = names[ply.side]
        if wins := [*wins_for(before, ply.side)]:
            if ply not in wins:
                text = _MISSED_WIN.format(number=number, player=player, where=_where(wins))
                yield Annotation(number, ply.side, Slip.MISSED_WIN, text)
        elif loses(before, ply) and (safe := [each for each in plies_of(before, ply.side) if not loses(before, each)]):
            text = _MISSED_BLOCK.format(number=number, player=player, where=_where(safe))
            yield Annotation(number, ply.side, Slip.MISSED_BLOCK, text)


def _turning_points(
    plies: tuple[Ply, ...], scores: tuple[Scores, ...], winner: Side | None, names: Mapping[Side, str], told: set[int]
) -> Iterator[Annotation]:
    """Yields the move that threw the game, and the other forced wins that were missed.

    The game was thrown by the loser's last move from a position that was not lost.
    """
    worse = [
        (number, ply, columns)
        for number, (ply, columns) in enumerate(zip(plies, scores, strict=True), 1)
        if _sign(columns[ply.column - 1] or 0) < _sign(_best(columns))
    ]
    losing = [
        number for number, ply, columns in worse if ply.side.other is winner and (columns[ply.column - 1] or 0) < 0
    ]
    for number, ply, columns in worse:
        better = _where([Ply(ply.side, column) for column, score in enumerate(columns, 1) if score == _best(columns)])
        values = {"number": number, "player": names[ply.side], "column": ply.column, "where": better}
        if [number] == losing[-1:]:
            threw = _THREW_A_WIN if _best(columns) > 0 else _THREW_A_DRAW
            yield Annotation(number, ply.side, Slip.THREW, threw.format(**values))
        elif _best(columns) > 0 and number not in told:
            yield Annotation(number, ply.side, Slip.MISSED_WIN, _MISSED_FORCED_WIN.format(**values))


def _where(plies: list[Ply]) -> Words:
    columns = Alternatives(Message("pop {column}", column=ply.column) if ply.pop else ply.column for ply in plies)
    return Message("in column {choices}", choices=columns)


def _best(scores: Scores) -> int:
    return max(score for score in scores if score is not None)


def _sign(score: int) -> int:
    return (score > 0) - (score < 0)
