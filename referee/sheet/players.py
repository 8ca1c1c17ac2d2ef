"""Players, and the teams that they make."""

from __future__ import annotations

import hashlib
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from referee.sheet.colour_words import say_colour
from referee.sheet.unseen import as_seen
from referee.words import Message, Words
from vision.colours import TYPICAL

Level = Literal["easy", "medium", "hard"]

LONGEST_NAME = 40
REFEREE = "Referee"
_SPELLINGS = {"gray": "grey", "violet": "purple", "cyan": "turquoise", "teal": "turquoise"}


def player_key(name: str) -> str:
    """Gives a key to compare names by. It is the same for "ann" and "Ann ", and however an accent was typed."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def uid_for(name: str, earlier: int = 0) -> str:
    """Makes a uid from the first name that a player had, so that one can be given while the database is out of reach.

    `earlier` counts those who had that name before, and have been respelt.
    """
    return hashlib.sha256(f"{earlier} {player_key(name)}".encode(errors="replace")).hexdigest()[:16]


@dataclass(frozen=True)
class Player:
    uid: str  # stays the same however the name is respelt
    name: str

    @classmethod
    def named(cls, name: str) -> Player:
        return cls(uid_for(name), name)


@dataclass(frozen=True)
class Team:
    names: tuple[str, ...]
    colour: str | None = None
    uids: tuple[str, ...] = ()
    level: Level | None = None  # if it is the referee itself

    def __post_init__(self) -> None:
        object.__setattr__(self, "uids", self.uids or tuple(map(uid_for, self.names)))

    @classmethod
    def of(cls, players: Sequence[Player], colour: str | None = None) -> Team:
        return cls(tuple(each.name for each in players), colour, tuple(each.uid for each in players))

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(map(Player, self.uids, self.names))


def players_of(teams: Iterable[Team]) -> tuple[Player, ...]:
    """Lists the teams' players in the order of play."""
    return tuple(player for seat in zip(*(team.players for team in teams), strict=True) for player in seat)


def uids_of(teams: Iterable[Team]) -> set[str]:
    return {uid for team in teams for uid in team.uids}


def with_players(teams: Iterable[Team], instead_of: Callable[[Player], Player]) -> tuple[Team, ...]:
    return tuple(replace(Team.of([*map(instead_of, team.players)], team.colour), level=team.level) for team in teams)


class BadNameError(ValueError):
    """One of the names that were typed can't be used. `index` says which."""

    def __init__(self, objection: Words, index: int) -> None:
        super().__init__(objection)
        self.index = index


def is_fit_to_show(text: str, longest: int) -> bool:
    return 0 < len(text) <= longest and not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text)


def tidy_names(names: Sequence[str]) -> tuple[str, ...]:
    """Take names from a person, without what can't be seen in them. Raises `BadNameError`."""
    return checked_names([*map(as_seen, names)])


def checked_names(names: Sequence[str]) -> tuple[str, ...]:
    """Take names as they were stored. Raises `BadNameError` for the first that is empty, too long or there already."""
    tidy: dict[str, str] = {}
    for index, name in enumerate(" ".join(name.split()) for name in names):
        if not is_fit_to_show(name, LONGEST_NAME):
            raise BadNameError(Message("A name has 1 to {most} printable characters.", most=LONGEST_NAME), index)
        if player_key(name) in tidy:
            raise BadNameError(
                Message("Two players have the same name, {name}; add an initial to one.", name=name), index
            )
        tidy[player_key(name)] = name
    return tuple(tidy.values())


def make_teams(names: Sequence[str], colours: Sequence[str | None] = (None, None)) -> tuple[Team, ...]:
    """Makes teams from names in the order of play: with four, the first and third are a team. Raises `ValueError`."""
    return stored_teams([*map(as_seen, names)], colours)


def stored_teams(names: Sequence[str], colours: Sequence[str | None]) -> tuple[Team, ...]:
    """Makes teams from names on record, where two may differ only by what can't be seen. Raises `ValueError`."""
    if len(names) not in (0, 2, 4):
        raise ValueError(Message("Give two names, or four for Team Play, not {count}.", count=len(names)))
    tidy = checked_names(names)
    first, second = map(_tidy_colour, colours)
    if first and first == second:
        raise ValueError(
            Message("Both sides can't play {colour}; names go in the order of play.", colour=say_colour(first))
        )
    return (Team(tidy[0::2], first), Team(tidy[1::2], second)) if names else ()


def teams_against(level: Level, player: str = "Challenger", colour: str | None = None) -> tuple[Team, ...]:
    """Makes the two teams for a game against the referee. Raises `ValueError`."""
    own, referee = make_teams([player, REFEREE], (colour, None))
    return own, replace(referee, level=level)


def read_teams(players: Sequence[str]) -> tuple[Team, ...]:
    """Makes teams from `Ann` or `Ann:red`, as typed on a command line."""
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
        unknown = Message("{typed} is not a colour that I know; try one of {colours}.")
        raise ValueError(unknown.format(typed=repr(colour[:LONGEST_NAME]), colours=", ".join(TYPICAL)))
    return colour
