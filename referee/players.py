"""Who plays which discs, and whose go it is."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from referee.judge import Call, Joined, Move, Pop
from referee.rules import Side
from vision import Colour
from vision.colours import ALIKE, TYPICAL, colour_gap

LONGEST_NAME = 40
_SPELLINGS = {"gray": "grey", "violet": "purple", "cyan": "turquoise", "teal": "turquoise"}


@dataclass(frozen=True)
class Team:
    names: tuple[str, ...]
    colour: str | None


def read_teams(players: Sequence[str]) -> tuple[Team, ...]:
    """From `Ann` or `Ann:red`, in the order of play: with four names, the first and third are a team."""
    if len(players) not in (0, 2, 4):
        raise ValueError(f"give two names, or four for Team Play, not {len(players)}")
    read = [_read_player(player) for player in players]
    if len({name.casefold() for name, _ in read}) < len(read):
        raise ValueError("two players have the same name; add an initial to one")
    teams = []
    for members in (read[0::2], read[1::2]) if read else ():
        colours = {colour for _, colour in members if colour}
        if len(colours) > 1:
            raise ValueError(
                "teammates are the first and third names, and the second and fourth; give each pair one colour"
            )
        teams.append(Team(tuple(name for name, _ in members), colours.pop() if colours else None))
    if teams and teams[0].colour and teams[0].colour == teams[1].colour:
        raise ValueError(f"both sides can't play {teams[0].colour}; names go in the order of play")
    return tuple(teams)


def _read_player(player: str) -> tuple[str, str | None]:
    name, colon, colour = (" ".join(part.split()) for part in player.partition(":"))
    if not 0 < len(name) <= LONGEST_NAME or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ValueError(f"a name has 1 to {LONGEST_NAME} printable characters")
    colour = _SPELLINGS.get(colour.lower(), colour.lower())
    if colon and colour not in TYPICAL:
        raise ValueError(f"{colour!r} is not a colour that I know; try one of {', '.join(TYPICAL)}")
    return name, colour or None


class Lineup:
    """Ties the teams to the sides as the discs show, and counts turns, since no camera can tell teammates apart."""

    def __init__(self, teams: Sequence[Team] = ()) -> None:
        self._teams = teams
        self.colours: tuple[Colour | None, Colour | None] = (None, None)
        self._starter: Side | None = None
        self._turns: Counter[Side] = Counter()

    def note(self, call: Call) -> None:
        if isinstance(call, Joined) and call.position.turn:
            self._starter = self._starter or call.position.turn.other
        if isinstance(call, Move | Pop):
            self._starter = self._starter or call.player
            self._turns[call.player] += 1

    def colour(self, side: Side) -> Colour | None:
        return self.colours[list(Side).index(side)]

    def names(self, side: Side) -> tuple[str, ...]:
        """The side's players, or else its colour."""
        if self._teams and (first := self._first_teams_side()):
            return self._teams[side is not first].names
        colour = self.colour(side)
        return (colour.name.capitalize() if colour else "The other colour",)

    def to_play(self, side: Side) -> str:
        names = self.names(side)
        return names[self._turns[side] % len(names)]

    def last_played(self, side: Side) -> str:
        names = self.names(side)
        return names[(self._turns[side] - 1) % len(names)]

    def _first_teams_side(self) -> Side | None:
        if not (any(team.colour for team in self._teams) and any(self.colours)):
            return self._starter

        def misfit(first: Side) -> float:
            pairs = zip(self._teams, map(self.colour, (first, first.other)), strict=True)
            return sum(colour_gap(team.colour, seen) if seen else ALIKE for team, seen in pairs if team.colour)

        return min(Side, key=misfit)
