"""Who has which side, and whose go it is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.rules import Side
from referee.sheet.colour_words import say_colour
from referee.sheet.players import Level, Team
from referee.words import Capitalised, Message, Words
from vision.colours import ALIKE, Colour, colour_gap

Colours = tuple[Colour | None, Colour | None]  # of sides A and B

_SIDES = tuple(Side)
# Translators: The names of the referee as a player, and of whoever plays it without giving one.
_GIVEN_NAMES: dict[str, str] = {name: name for name in (Message("Referee"), Message("Challenger"))}


@dataclass(frozen=True)
class Seating:
    """Which team has which side.

    A person writes one, or a list does, or the referee at the first disc. The referee may replace only its own.
    """

    teams: tuple[Team, ...] = ()
    first: Side | None = None  # the first team's side, once there is one
    stated: bool = False  # else it is the referee's own
    swapped: bool = False  # the host has turned it round, and so would want the referee's next turned round too

    @classmethod
    def of(cls, teams: tuple[Team, ...], first: Side | None) -> Seating:
        """Makes a seating in which the first team has this side. With no side, that is left to the referee."""
        return cls(teams, first, stated=first is not None)

    def team(self, side: Side) -> Team | None:
        return self.teams[side is not self.first] if self.teams and self.first else None

    def turned_round(self) -> Seating:
        return replace(self, first=self.first and self.first.other, swapped=not self.swapped)

    def side_kept_by(self, teams: tuple[Team, ...]) -> Side | None:
        """Gives the side that the first of these teams must have, for whoever stays to keep their colour."""
        sides = {uid: side for side in Side if (team := self.team(side)) for uid in team.uids}
        kept = [
            sides[uid].other if place else sides[uid]
            for place, team in enumerate(teams)
            for uid in team.uids
            if uid in sides
        ]
        return max(kept, key=kept.count, default=None)


@dataclass(frozen=True)
class Lineup:
    """The seating, and what the discs have shown. Turns are counted, since no camera can tell teammates apart."""

    seating: Seating = Seating()
    colours: Colours = (None, None)
    opener: Side | None = None  # who dropped the first disc
    turns: tuple[int, int] = (0, 0)
    due: Side | None = None  # to start the round, once one has been played to its end

    @property
    def teams(self) -> tuple[Team, ...]:
        return self.seating.teams

    @property
    def first(self) -> Side | None:
        return self.seating.first

    @property
    def against(self) -> Level | None:
        """The referee's level, if it is playing."""
        return next((team.level for team in self.teams if team.level), None)

    @property
    def referee_side(self) -> Side | None:
        """The side that the referee plays, once it has been tied to one."""
        return next((side for side in Side if (team := self.seating.team(side)) and team.level), None)

    def seated(self, seating: Seating) -> Lineup:
        """Puts a seating in place.

        Sides that are left to the referee go by the named colours, else by the first disc.
        """
        if seating.stated:
            return replace(self, seating=seating)
        by_colour = any(team.colour for team in seating.teams) and any(self.colours)
        side = min(Side, key=lambda first: self._misfit(seating.teams, first)) if by_colour else self.opener
        return replace(self, seating=replace(seating, first=side.other if side and seating.swapped else side))

    def opened_by(self, side: Side | None) -> Lineup:
        return replace(self, opener=side).seated(self.seating)

    def after_turn(self, side: Side) -> Lineup:
        turns = (self.turns[0] + (side is Side.A), self.turns[1] + (side is Side.B))
        return replace(self, turns=turns) if self.opener else replace(self, turns=turns).opened_by(side)

    @property
    def missing_colour(self) -> str | None:
        """A colour that was named for a team, and that neither side's discs have."""
        first, second = self.colours
        named = (team.colour for team in self.teams if team.colour)
        if not (first and second):
            return None
        return next((name for name in named if min(colour_gap(name, first), colour_gap(name, second)) > ALIKE), None)

    def side_kept_under(self, colours: Colours) -> Side | None:
        """Gives the first team's side, if a named colour is missing from these and the names must stay as they are."""
        missing = self.opener and not self.seating.stated and replace(self, colours=colours).missing_colour
        return self.first if missing else None

    def colour(self, side: Side) -> Colour | None:
        return self.colours[_SIDES.index(side)]

    def players(self, side: Side) -> tuple[str, ...]:
        """Gives the side's names. There are none if none were given, or no disc has tied them to a side yet."""
        return team.names if (team := self.seating.team(side)) else ()

    def names(self, side: Side) -> tuple[str, ...]:
        """Gives what the side is called: its players' names, or else its colour."""
        return side_names(side, self.players(side), self.colours, self.against)

    def to_play(self, side: Side) -> str:
        names = self.names(side)
        return names[self.turns[_SIDES.index(side)] % len(names)]

    def last_played(self, side: Side) -> str:
        names = self.names(side)
        return names[(self.turns[_SIDES.index(side)] - 1) % len(names)]

    def _misfit(self, teams: tuple[Team, ...], first: Side) -> float:
        """Measures how badly the named colours would suit the discs, if the first team had this side."""
        pairs = zip(teams, map(self.colour, (first, first.other)), strict=True)
        return sum(colour_gap(team.colour, seen) if seen else ALIKE for team, seen in pairs if team.colour)


def side_names(side: Side, players: tuple[str, ...], colours: Colours, against: Level | None) -> tuple[str, ...]:
    """Gives what a side is called. A name that nobody typed is `Words`, and so is translated."""
    return _spoken(players, is_challenge=bool(against)) or (name_by_colour(side, colours),)


def spoken_names(teams: Sequence[Team]) -> list[tuple[str, ...]]:
    """Gives what each of these teams is called, whether or not it has a side yet."""
    return [_spoken(team.names, is_challenge=any(each.level for each in teams)) for team in teams]


def name_by_colour(side: Side, colours: Colours) -> Words:
    """Names a side that has no players: "Red", or until its discs have been seen, "Red's opponent"."""
    own, other = colours if side is Side.A else colours[::-1]
    if own:
        return Capitalised(say_colour(own.name))
    if other:
        # Translators: The name of a side whose discs have not been seen yet. {colour} is the other side's, as "Red".
        return Message("{colour}'s opponent", colour=Capitalised(say_colour(other.name)))
    return Message("Player {number}", number=_SIDES.index(side) + 1)


def _spoken(names: tuple[str, ...], *, is_challenge: bool) -> tuple[str, ...]:
    return tuple(_GIVEN_NAMES.get(name, name) for name in names) if is_challenge else names
