"""What a list's log says of each guest: whose name is whose, what they have played, and what they dispute."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from referee.lists.log import Bout, Dispute, Edit, ListLine, LoggedList, Meeting
from referee.lists.protocol import MOST_PLAYERS, PlayerList
from referee.sheet import Player, RefusedError
from referee.sheet.players import player_key
from referee.words import Message, Plural

MOST_PLACES = 2  # a parent's and a child's


@dataclass(frozen=True)
class Place:
    """A guest's name since it last joined, whether or not it is still in the line.

    No rename takes it from its phone.
    """

    player: Player
    guest: str  # stands for the phone. It is empty if the host added the name.
    results: tuple[str, ...] = ()  # the uids of their decided matches, since that phone has had the name
    left_by: Edit | None = None


def places_in(logged: LoggedList, bouts: Mapping[str, Bout]) -> list[Place]:
    places: dict[Player, Place] = {}
    met = set[str]()
    for line in logged.lines:
        match line:
            case Edit("add", (player,)):
                was = places.pop(player, None)
                guest = line.guest or (was.guest if was else "")
                places[player] = Place(player, guest, was.results if was and was.guest == guest else ())
            case Edit("drop" | "leave" | "miss" | "lapse"):
                places |= {each: replace(places[each], left_by=line) for each in line.players if each in places}
            case Meeting(match) if match not in met and (bout := bouts.get(match, Bout())).winner:
                met.add(match)
                own = [places[each] for each in bout.players if each in places]
                places |= {each.player: replace(each, results=(*each.results, match)) for each in own}
    return [*places.values()]


def needs_adding(line: PlayerList, places: list[Place], guest: str, name: str, *, is_open: bool) -> bool:
    """Whether a name is to be added for this phone, which may have it already. Raises `RefusedError` if it may not."""
    held = [place.player for place in places if place.guest == guest and place.player in line.still_in]
    namesake = next((each for each in line.still_in if player_key(each.name) == player_key(name)), None)
    if namesake in held:
        return namesake in line.leaving
    strangers = (place for place in places if place.results and place.guest not in ("", guest))
    if not is_open:
        raise RefusedError(Message("The host has closed the line."))
    if len(held) >= MOST_PLACES:
        raise RefusedError(
            Plural(
                "A phone can hold {count} place. Leave it first.",
                "A phone can hold {count} places. Leave one first.",
                MOST_PLACES,
            )
        )
    if len(line.still_in) >= MOST_PLAYERS:
        raise RefusedError(Message("The line is full. Try again after the next game."))
    if namesake or any(player_key(place.player.name) == player_key(name) for place in strangers):
        raise RefusedError(Message("Someone else here is called {name}. Add an initial.", name=name))
    return True


def open_disputes(log: Iterable[ListLine], bouts: Mapping[str, Bout]) -> tuple[Dispute, ...]:
    """Gives the disputes that the host has yet to settle, by a word or by taking the name off the match."""
    latest = {(line.match, line.players): line for line in log if isinstance(line, Dispute)}
    return tuple(
        each
        for each in latest.values()
        if each.kind == "dispute" and each.players[0] in bouts.get(each.match, Bout()).players
    )
