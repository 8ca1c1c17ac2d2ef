"""A bracket in the order given, in which the first names get the byes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from referee.lists.protocol import Honours, Pair, PlayerList, Stage, Tie, Traits, Win, swapped_in, without
from referee.sheet import Player
from referee.words import Message, Words

_BYE = Player("", "")
# Translators: The last stages of a knockout.
_LAST_STAGES = {1: Message("Final"), 2: Message("Semi-finals"), 4: Message("Quarter-finals")}  # by their number of ties


@dataclass(frozen=True)
class Knockout(PlayerList):
    # Translators: A tournament in which whoever loses is out.
    traits = Traits("knockout", Message("Knockout"), is_contest=True)

    slots: tuple[Player, ...]  # the first stage, two by two
    wins: tuple[Win, ...] = ()
    gone: frozenset[Player] = frozenset()  # they have left, and whoever meets them goes through
    late: tuple[Player, ...] = ()  # they were skipped, and their ties come last, in this order
    at_board: tuple[Player, ...] = ()  # the pair that has been called, until one of them has won

    @classmethod
    def of(cls, players: Sequence[Player | None]) -> Self:
        return cls(_slots_for([player or _BYE for player in players]))

    @cached_property
    def ready(self) -> list[Pair]:
        def place(pair: Pair) -> tuple[bool, int]:
            return {*pair} != {*self.at_board}, max(self.late.index(each) if each in self.late else -1 for each in pair)

        undecided = (tie.players for stage in self._stages for tie in stage if tie.winner is None)
        return sorted(((first, second) for first, second in undecided if first and second), key=place)

    @property
    def entered(self) -> tuple[Player, ...]:
        return without(self.slots, _BYE, *self.gone)

    @property
    def still_in(self) -> tuple[Player, ...]:
        return without(self.entered, *(loser for _, loser in self._results))

    @property
    def waiting(self) -> tuple[Player, ...]:
        """The players who have not played, and are not at the board."""
        return without(self.entered, *self.at_board, *(player for pair in self._results for player in pair))

    def seated(self, called: Pair, pair: Pair) -> Self:
        """Lets whoever plays for someone who was called change places with them, if neither has played before."""
        knockout = free = replace(self, at_board=())
        for absent, instead in zip(without(called, *pair), without(pair, *called), strict=True):
            if {absent, instead} <= {*free.waiting}:
                knockout = knockout.exchanged(absent, instead)
        return replace(knockout, at_board=pair) if knockout.is_ready(pair) else free

    def won(self, win: Win) -> Self:
        """Counts a win, but only if it is a tie of the bracket, as earlier results now have that."""
        return replace(self, wins=(*self.wins, win), at_board=()) if self.is_ready(win.places) else self

    def added(self, player: Player) -> Self:
        """Finds a player a place. If a corrected result has since taken that away, they meet the winner of the rest."""
        if player in self.entered:
            return self
        if placed := self._with_a_place_for(player):
            return placed
        if self._has_played(player):
            return replace(self, gone=self.gone - {player})
        others = self._without(player)
        return replace(others, slots=(*others.slots, player, *[_BYE] * (len(self.slots) - 1)))

    def dropped(self, player: Player) -> Self:
        return replace(self._stood_down(player), gone=self.gone | {player}) if player in self.slots else self

    def skipped(self, player: Player) -> Self:
        return replace(self._stood_down(player), late=(*without(self.late, player), player))

    def handed_over(self, old: Player, new: Player) -> Self:
        return replace(
            self,
            slots=swapped_in(self.slots, old, new),
            wins=tuple(win.handed_over(old, new) for win in self.wins),
            late=swapped_in(self.late, old, new),
            at_board=swapped_in(self.at_board, old, new),
        )

    def exchanged(self, one: Player, other: Player) -> Self:
        return replace(self, slots=tuple({one: other, other: one}.get(player, player) for player in self.slots))

    def objection_to_adding(self, player: Player) -> Words | None:
        if self.wins and self.champions:
            return Message(
                "{name} has won this knockout. Start a new list to let more play.", name=self.champions[0].name
            )
        if self._with_a_place_for(player) is None:
            return Message("The bracket has no bye left to give. Start a new list to let more play.")
        return None

    def say_next(self, playing: tuple[Player, ...]) -> Words | None:
        if self.champions:
            return Message("{name} wins the knockout!", name=self.champions[0].name)
        return super().say_next(playing) or (Message("This is the final.") if playing else None)

    @property
    def champions(self) -> list[Player]:
        winner = self._stages[-1][0].winner
        return [winner] if winner and winner != _BYE and (self.wins or self.gone) else []

    @property
    def bracket(self) -> list[Stage]:
        """The stages without their byes. A tie that has been played shows who really played it."""
        return [
            Stage(
                # Translators: A stage of a knockout in which 16, 32 or 64 players are left.
                _LAST_STAGES.get(len(ties)) or Message("Last {count}", count=2 * len(ties)),
                [self._as_played(tie) for tie in ties if _BYE not in tie.players],
            )
            for ties in self._stages
        ]

    @property
    def honours(self) -> Honours | None:
        if not self.champions:
            return None
        # Translators: On a keepsake, the title is above the winner's name, and "who won the knockout" is below it.
        return Honours(Message("Champion"), [self.champions[0].name], Message("who won the knockout"))

    @cached_property
    def _results(self) -> dict[Pair, Pair]:
        """Who really played each tie that has been won, by the places that they played for."""
        return {win.places: win.played for win in self.wins}

    @cached_property
    def _stages(self) -> list[list[Tie]]:
        """The ties between places, from the first stage to the final."""
        stages: list[list[Tie]] = []
        through: Sequence[Player | None] = self.slots
        while through[1:]:
            pairs = zip(through[::2], through[1::2], strict=True)
            size = 2 ** (len(stages) + 1)
            stages.append(
                [Tie(pair, self._winner(*pair, self.slots[n * size :][:size]), n + 1) for n, pair in enumerate(pairs)]
            )
            through = [tie.winner for tie in stages[-1]]
        return stages

    def _as_played(self, tie: Tie) -> Tie:
        for places, played in self._results.items():
            if {*places} == {*tie.players}:
                return Tie(played if places == tie.players else played[::-1], played[0], tie.number)
        return tie

    def _with_a_place_for(self, player: Player) -> Self | None:
        """Gives a player their old place, a bye's, or one in a bracket that has grown. No result or game is undone."""
        back = replace(self, gone=self.gone - {player})
        if player in self.gone and self._is_kept_by(back):
            return back
        if self._has_played(player):
            return None
        others = self._without(player)
        waiting = self.waiting
        for index in reversed(range(len(self.slots))):
            if others.slots[index] == _BYE and others.slots[index ^ 1] in waiting:
                return replace(others, slots=(*others.slots[:index], player, *others.slots[index + 1 :]))
        if self.wins:
            return None
        return replace(self, slots=_slots_for([*waiting, player], self.at_board), gone=frozenset())

    def _is_kept_by(self, other: Knockout) -> bool:
        ties = {frozenset(tie.players) for stage in other._stages for tie in stage}
        return all(frozenset(pair) in ties for pair in (*self._results, self.at_board) if pair)

    def _has_played(self, player: Player) -> bool:
        return any(player in pair for pair in self._results)

    def _without(self, player: Player) -> Self:
        return replace(self, slots=swapped_in(self.slots, player, _BYE), gone=self.gone - {player})

    def _stood_down(self, player: Player) -> Self:
        return replace(self, at_board=()) if player in self.at_board else self

    def _winner(self, first: Player | None, second: Player | None, section: Sequence[Player]) -> Player | None:
        """Says who goes through from the tie that `section` of the first stage leads to.

        Whoever has played on beyond that section left later, and so was present for this tie.
        """
        if first is None or second is None:
            return None
        if won := {(first, second), (second, first)} & self._results.keys():
            return won.pop()[0]
        absent = self.gone - {player for pair in self._results if not {*pair} <= {*section} for player in pair}
        present = without((first, second), _BYE, *absent)
        return None if present[1:] else next(iter(present), _BYE)


def _slots_for(players: Sequence[Player], at_board: Sequence[Player] = ()) -> tuple[Player, ...]:
    """Fills a first stage with byes. With a pair `at_board` beside the `players`, theirs is the first tie."""
    count = len(players) + len(at_board)
    byes = 2 ** max(1, (count - 1).bit_length()) - count
    return (*(slot for each in players[:byes] for slot in (each, _BYE)), *at_board, *players[byes:])
