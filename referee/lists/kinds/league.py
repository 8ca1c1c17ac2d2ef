"""Everyone meets everyone once, for a table of points."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from referee.lists.protocol import Honours, Pair, PlayerList, Row, Table, Traits, Win, say_pair, swapped_in, without
from referee.sheet import Player
from referee.words import Listed, Message, Plural, Words

_POINTS_FOR_A_WIN = 3
_RULES = Message(
    "A win gives {points} points, and a drawn game is played again. "
    "Those who are level are parted by the matches between them, and then by the points of the players that they beat.",
    points=_POINTS_FOR_A_WIN,
)
_NOTE = Message("Everyone meets everyone once. In an event, it is kept from one day to the next.")


@dataclass(frozen=True)
class League(PlayerList):
    traits = Traits("league", Message("League"), _NOTE, is_contest=True, lasts=True)

    members: tuple[Player, ...]
    wins: tuple[Win, ...] = ()  # in the order of play
    gone: frozenset[Player] = frozenset()  # they have left, and their results stand
    late: tuple[Player, ...] = ()  # they were skipped, and their matches come last until they have played
    at_board: tuple[Player, ...] = ()  # the pair that has been called, until one of them has won

    @classmethod
    def of(cls, players: Sequence[Player | None]) -> Self:
        return cls(tuple(filter(None, players)))

    @cached_property
    def ready(self) -> list[Pair]:
        """The pairs that have not met. The one that has rested longest comes first."""
        latest = {player: number for number, win in enumerate(self.wins) for player in win.played}
        lateness = {player: number for number, player in enumerate(self.late)}

        def place(pair: Pair) -> tuple[bool, int, list[int]]:
            rested = sorted((latest.get(each, -1) for each in pair), reverse=True)
            return {*pair} != {*self.at_board}, max(lateness.get(each, -1) for each in pair), rested

        return sorted((pair for pair in itertools.combinations(self.entered, 2) if {*pair} not in self._met), key=place)

    @property
    def entered(self) -> tuple[Player, ...]:
        return without(self.members, *self.gone)

    def is_ready(self, pair: Pair) -> bool:
        return {*pair} <= {*self.entered} and {*pair} not in self._met

    def seated(self, called: Pair, pair: Pair) -> Self:
        return replace(self, at_board=pair)

    def unplayed(self) -> Self:
        """Forgets the pair, which the host may have chosen for an evening that is over."""
        return replace(self, at_board=())

    def won(self, win: Win) -> Self:
        """Counts a win, but only if it is a meeting that had yet to be played."""
        counted = replace(self, wins=(*self.wins, win), late=without(self.late, *win.places), at_board=())
        return counted if {*win.places} <= {*self.entered} and len(counted._met) > len(self._met) else self

    def added(self, player: Player) -> Self:
        return replace(self, members=tuple(dict.fromkeys((*self.members, player))), gone=self.gone - {player})

    def dropped(self, player: Player) -> Self:
        return replace(self._stood_down(player), gone=self.gone | {player})

    def skipped(self, player: Player) -> Self:
        return replace(self._stood_down(player), late=(*without(self.late, player), player))

    def handed_over(self, old: Player, new: Player) -> Self:
        return replace(
            self,
            members=swapped_in(self.members, old, new),
            wins=tuple(win.handed_over(old, new) for win in self.wins),
            late=swapped_in(self.late, old, new),
            at_board=swapped_in(self.at_board, old, new),
        )

    def say_next(self, playing: tuple[Player, ...]) -> Words | None:
        if champions := [player.name for player in self.champions]:
            return Plural(
                "{names} wins the league!", "{names} share the league!", len(champions), names=Listed(champions)
            )
        later = self.won(Win((playing[0], playing[1]), (playing[0], playing[1]))) if playing else self
        if later.ready:
            return say_pair(later.ready[0])
        return Message("This is the last match of the league.") if playing else None

    @property
    def champions(self) -> list[Player]:
        return [row.player for row in self.table.rows if row.place == 1] if self.wins and not self.ready else []

    @cached_property
    def table(self) -> Table:
        """The table of points. Each result is in the rows of those who played it, so a stand-in has a row too."""
        results = [win.played for win in self.wins]
        played = [player for pair in results for player in pair]
        players = [each for each in dict.fromkeys((*self.members, *played)) if each in self.entered or each in played]
        beaten = {each: tuple(loser for winner, loser in results if winner == each) for each in players}

        def merit(player: Player) -> tuple[int, int, int]:
            wins = [len(beaten[each]) for each in beaten[player]]
            return len(wins), wins.count(len(wins)), sum(wins)

        merits = {each: merit(each) for each in players}
        rows = [
            Row(
                place=1 + sum(other > merits[each] for other in merits.values()),
                player=each,
                beaten=beaten[each],
                lost=played.count(each) - len(beaten[each]),
                points=_POINTS_FOR_A_WIN * len(beaten[each]),
                to_meet=tuple(other for other in without(self.members, each) if self.is_ready((each, other))),
            )
            for each in players
        ]
        return Table(sorted(rows, key=lambda row: row.place), _RULES)

    @property
    def honours(self) -> Honours | None:
        if not self.wins:
            return None
        leaders = [row for row in self.table.rows if row.place == 1]
        title = Message("League champion") if self.champions else Message("Top of the table")
        # Translators: On a keepsake, below the names of those who lead a league.
        why = Plural("with {count} point", "with {count} points", leaders[0].points)
        return Honours(title, [row.player.name for row in leaders], why)

    @cached_property
    def _met(self) -> set[frozenset[Player]]:
        """The meetings that have been played.

        Where others played than were called, it was their own meeting, if they are members and have had no other.
        """
        met = {frozenset(win.places) for win in self.wins if win.places == win.played}
        for places, played in (win for win in self.wins if win.places != win.played):
            is_their_own = {*played} <= {*self.members} and {*played} not in met
            met.add(frozenset(played if is_their_own else places))
        return met

    def _stood_down(self, player: Player) -> Self:
        return replace(self, at_board=()) if player in self.at_board else self
