"""A round in a few words, as lists and exports give it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from referee.rules import Outcome, Position, Result, Round, Side, Variant, read_plies, write_plies


@dataclass(frozen=True)
class RoundSummary:
    starter: Side | None  # who made the first of `moves`
    start_grid: tuple[str, ...] | None  # what `moves` start from, unless that is an empty board
    moves: str
    irregular: bool
    result: Result | None
    winner: Side | None
    played: Outcome | None = field(default=None, compare=False)  # how it ended regularly, if a person has changed that
    sure: bool = True

    @classmethod
    def of(cls, round_: Round, *, irregular: bool, played: Outcome | None = None, sure: bool = True) -> RoundSummary:
        start = round_.positions[0]
        outcome = round_.outcome
        return cls(
            starter=round_.plies[0].side if round_.plies else start.turn,
            start_grid=tuple(start.grid) if start.count() else None,
            moves=write_plies(round_.plies),
            irregular=irregular,
            result=outcome.result if outcome else None,
            winner=outcome.winner if outcome else None,
            played=played,
            sure=sure,
        )

    def decided(self, outcome: Outcome) -> RoundSummary:
        """Gives the round with the result that a person has decided.

        It is regular only if that is how it was played.
        """
        played = self.played or (Outcome(self.result, self.winner) if self.result and not self.irregular else None)
        regular = played is not None and (played.result, played.winner) == (outcome.result, outcome.winner)
        return replace(
            self, result=outcome.result, winner=outcome.winner, irregular=not regular, played=played, sure=True
        )

    def to_json(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "played"}

    @property
    def is_whole(self) -> bool:
        """Whether it was played by the rules from an empty board, so that `moves` alone tell it."""
        return self.start_grid is None and not self.irregular

    def replay(self, variant: Variant) -> Round:
        position = Position.from_grid(self.start_grid or (), self.starter)
        won_at_once = self.winner and not self.moves
        start = Round.starting_at(
            position, variant, () if won_at_once else position.sides_with_lines(variant.line_length)
        )
        return start.play(*read_plies(self.moves, self.starter or Side.A))


# Two letters for a round that is over: who started it, and how it ended. Then `?`, if it is in doubt.
_IN_BRIEF = {
    (starter or "-") + ending + doubt: RoundSummary(starter, None, "", False, result, winner, sure=not doubt)
    for doubt in ("", "?")
    for starter in (*Side, None)
    for ending, result, winner in (
        *((side, Result.WIN, side) for side in Side),
        *((result[0], result, None) for result in (Result.DRAW, Result.ABANDONED)),
    )
}
_outcome = cache(Outcome)


class Rounds(tuple[RoundSummary, ...]):
    """The rounds that are over. They may be thousands, so they are not added up again for each call."""

    @classmethod
    def from_brief(cls, words: str) -> Rounds:
        """Reads rounds from `in_brief`: with no moves, but with all that later rounds depend on. Raises `KeyError`."""
        return cls(map(_IN_BRIEF.__getitem__, words.split()))

    @cached_property
    def in_brief(self) -> str:
        """Each round as two letters, for who started and how it ended, with a `?` if it is in doubt."""
        endings = ((each.winner or (each.result or "-")[0]) + ("" if each.sure else "?") for each in self)
        return " ".join((each.starter or "-") + ending for each, ending in zip(self, endings, strict=True))

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        return tuple(_outcome(each.result, each.winner) for each in self if each.result)
