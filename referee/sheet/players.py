"""Who plays which discs, and whose go it is."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from referee.rules import Side
from vision.colours import ALIKE, TYPICAL, Colour, colour_gap

Colours = tuple[Colour | None, Colour | None]  # of sides A and B

LONGEST_NAME = 40
_SPELLINGS = {"gray": "grey", "violet": "purple", "cyan": "turquoise", "teal": "turquoise"}
_SIDES = tuple(Side)


@dataclass(frozen=True)
class Team:
    names: tuple[str, ...]
    colour: str | None = None


def player_key(name: str) -> str:
    """The same for "ann" and "Ann ", and however an accent was typed."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class BadNameError(ValueError):
    def __init__(self, objection: str, index: int) -> None:
        super().__init__(objection)
        self.index = index


def tidy_names(names: Sequence[str]) -> tuple[str, ...]:
    """Raises `BadNameError` for the first that is empty, too long or there already."""
    tidy: dict[str, str] = {}
    for index, name in enumerate(" ".join(name.split()) for name in names):
        if not 0 < len(name) <= LONGEST_NAME or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise BadNameError(f"a name has 1 to {LONGEST_NAME} printable characters", index)
        if player_key(name) in tidy:
            raise BadNameError(f"two players have the same name, {name}; add an initial to one", index)
        tidy[player_key(name)] = name
    return tuple(tidy.values())


def make_teams(names: Sequence[str], colours: Sequence[str | None] = (None, None)) -> tuple[Team, ...]:
    """From names in the order of play: with four, the first and third are a team. Raises `ValueError`."""
    if len(names) not in (0, 2, 4):
        raise ValueError(f"give two names, or four for Team Play, not {len(names)}")
    tidy = tidy_names(names)
    first, second = map(_tidy_colour, colours)
    if first and first == second:
        raise ValueError(f"both sides can't play {first}; names go in the order of play")
    return (Team(tidy[0::2], first), Team(tidy[1::2], second)) if names else ()


def keys_of(teams: Iterable[Team]) -> set[str]:
    return {player_key(name) for team in teams for name in team.names}


def read_teams(players: Sequence[str]) -> tuple[Team, ...]:
    """From `Ann` or `Ann:red`, as typed on a command line."""
    parts = [player.partition(":") for player in players]
    colours = [{_tidy_colour(colour) for _, colon, colour in parts[start::2] if colon} for start in (0, 1)]
    if any(len(named) > 1 for named in colours):
        raise ValueError(
            "teammates are the first and third names, and the second and fourth; give each pair one colour"
        )
    return make_teams([name for name, _, _ in parts], [next(iter(named), None) for named in colours])


def _tidy_colour(colour: str | None) -> str | None:
    if colour is None:
        return None
    colour = _SPELLINGS.get(colour.strip().lower(), colour.strip().lower())
    if colour not in TYPICAL:
        raise ValueError(f"{colour[:LONGEST_NAME]!r} is not a colour that I know; try one of {', '.join(TYPICAL)}")
    return colour


@dataclass(frozen=True)
class Lineup:
    """Ties the teams to the sides as the discs show, and counts turns, since no camera can tell teammates apart."""

    teams: tuple[Team, ...] = ()
    colours: Colours = (None, None)
    opener: Side | None = None  # who dropped the first disc
    swapped: bool = False
    turns: tuple[int, int] = (0, 0)
    guessed: bool = False  # the opener was told from the discs of a game that was joined
    stated: Side | None = None  # the first team's side, from a person or from the match before

    def after_turn(self, side: Side) -> Lineup:
        turns = (self.turns[0] + (side is Side.A), self.turns[1] + (side is Side.B))
        return replace(self, opener=self.opener or side, turns=turns)

    @property
    def first(self) -> Side | None:
        """The first team's side: as stated, else by the colours named, else that of the first disc."""
        by_colour = any(team.colour for team in self.teams) and any(self.colours)
        side = self.stated or (min(Side, key=self._misfit) if by_colour else self.opener)
        return side.other if side and self.swapped else side

    @property
    def missing_colour(self) -> str | None:
        """One that was named for a team, and that neither side's discs have."""
        first, second = self.colours
        named = (team.colour for team in self.teams if team.colour)
        if not (first and second):
            return None
        return next((name for name in named if min(colour_gap(name, first), colour_gap(name, second)) > ALIKE), None)

    def side_kept_under(self, colours: Colours) -> Side | None:
        """If a named colour proves to be missing, the names stay as they have been called, and are not tied afresh."""
        if self.stated or not self.opener or not replace(self, colours=colours).missing_colour:
            return None
        return replace(self, swapped=False).first

    def colour(self, side: Side) -> Colour | None:
        return self.colours[_SIDES.index(side)]

    def players(self, side: Side) -> tuple[str, ...]:
        """None if no names were given, or no disc has tied them to a side yet."""
        return self.teams[side is not self.first].names if self.teams and self.first else ()

    def names(self, side: Side) -> tuple[str, ...]:
        """The side's players, or else its colour."""
        colour = self.colour(side)
        unseen = "The other colour" if any(self.colours) or side is Side.B else "One colour"
        return self.players(side) or (colour.name.capitalize() if colour else unseen,)

    def to_play(self, side: Side) -> str:
        names = self.names(side)
        return names[self.turns[_SIDES.index(side)] % len(names)]

    def last_played(self, side: Side) -> str:
        names = self.names(side)
        return names[(self.turns[_SIDES.index(side)] - 1) % len(names)]

    def _misfit(self, first: Side) -> float:
        pairs = zip(self.teams, map(self.colour, (first, first.other)), strict=True)
        return sum(colour_gap(team.colour, seen) if seen else ALIKE for team, seen in pairs if team.colour)
