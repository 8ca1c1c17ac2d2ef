"""Goes through a round move by move: what was missed, and where it was lost."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from referee.analysis.solver import Scores, Solver, SolverError
from referee.analysis.tactics import before_ply, loses, plies_of, wins_for
from referee.rules import CLASSIC, Ply, Round, Side, Variant, write_plies
from referee.sheet import RoundSummary
from referee.sheet.commentary import listed

_HEADLINES = 2
_ONLY_TACTICS = "Only immediate wins and missed blocks are shown"


class Slip(StrEnum):
    THREW = "threw"
    MISSED_WIN = "missed_win"
    MISSED_BLOCK = "missed_block"


@dataclass(frozen=True)
class Annotation:
    number: int  # of the ply in its round, from 1
    player: Side
    slip: Slip
    text: str


@dataclass(frozen=True)
class Review:
    remarks: tuple[Annotation, ...]
    scores: tuple[Scores, ...]  # before each ply, if the round was solved
    perfect: dict[Side, float]  # each side's share of moves that no other would have bettered
    verdict: str  # those shares in words, or why there are none

    @property
    def sentences(self) -> list[str]:
        return [*(remark.text for remark in self.remarks), self.verdict]

    @property
    def headlines(self) -> list[str]:
        """The move that threw the game, and the last few other remarks."""
        kept = [each for each in self.remarks if each.slip is Slip.THREW or each in self.remarks[-_HEADLINES:]]
        return [*(remark.text for remark in kept), self.verdict]


def review(summary: RoundSummary, variant: Variant, names: Mapping[Side, str], solver: Solver) -> Review:
    round_ = summary.replay(variant)
    remarks = list(_tactics(round_, names))
    if variant != CLASSIC:
        return Review(tuple(remarks), (), {}, f"{_ONLY_TACTICS}: the solver knows the classic game alone.")
    if not summary.is_whole:
        return Review(tuple(remarks), (), {}, f"{_ONLY_TACTICS}: the round was joined late, or is irregular.")
    try:
        scores = tuple(solver.scores(round_.plies[:count]) for count in range(len(round_.plies)))
    except SolverError as error:
        return Review(tuple(remarks), (), {}, f"{_ONLY_TACTICS}. {error}")
    perfect = {}
    for side in Side:
        if own := [
            _best(s) == s[ply.column - 1] for ply, s in zip(round_.plies, scores, strict=True) if ply.side is side
        ]:
            perfect[side] = round(sum(own) / len(own), 3)
    turns = _turning_points(round_.plies, scores, summary.winner, names, told={remark.number for remark in remarks})
    by_number = {remark.number: remark for remark in (*remarks, *turns)}  # one a move, and a thrown game comes first
    shares = ", ".join(f"{names[side]} {share:.0%}" for side, share in perfect.items())
    return Review(
        tuple(by_number[number] for number in sorted(by_number)), scores, perfect, f"Perfect moves: {shares}."
    )


def _tactics(round_: Round, names: Mapping[Side, str]) -> Iterator[Annotation]:
    for count, ply in enumerate(round_.plies):
        before = before_ply(round_, count + 1)
        start = f"Move {count + 1}: {names[ply.side]}"
        if wins := [*wins_for(before, ply.side)]:
            if ply not in wins:
                yield Annotation(
                    count + 1, ply.side, Slip.MISSED_WIN, f"{start} could have won at once, {_where(wins)}."
                )
        elif loses(before, ply) and (safe := [each for each in plies_of(before, ply.side) if not loses(before, each)]):
            text = f"{start} left the other side a win; playing {_where(safe)} would have stopped it."
            yield Annotation(count + 1, ply.side, Slip.MISSED_BLOCK, text)


def _turning_points(
    plies: tuple[Ply, ...], scores: tuple[Scores, ...], winner: Side | None, names: Mapping[Side, str], told: set[int]
) -> Iterator[Annotation]:
    """The loser's last move from a position that was not lost threw the game. Other forced wins were missed."""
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
        start, kept = f"Move {number}: {names[ply.side]}", "won" if _best(columns) > 0 else "drawn"
        if [number] == losing[-1:]:
            text = f"{start} played column {ply.column}, and the game turned; playing {better} would have {kept}."
            yield Annotation(number, ply.side, Slip.THREW, text)
        elif _best(columns) > 0 and number not in told:
            yield Annotation(number, ply.side, Slip.MISSED_WIN, f"{start} had a forced win {better}.")


def _where(plies: list[Ply]) -> str:
    columns = listed(write_plies([ply]).replace("p", "pop ") for ply in plies).replace(" and ", " or ")
    return f"in column {columns}"


def _best(scores: Scores) -> int:
    return max(score for score in scores if score is not None)


def _sign(score: int) -> int:
    return (score > 0) - (score < 0)
