"""What is worth remembering of an event."""

from __future__ import annotations

import base64
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from referee.lists.log import AllLists
from referee.lists.protocol import Honours, PlayerList, Table
from referee.lists.standing import ListStanding
from referee.records.archive import Archive
from referee.records.events import Event
from referee.records.evidence import Moment
from referee.records.list_results import Results
from referee.records.record import MatchSummary
from referee.records.standings import Standing
from referee.rules import Cell, Result, Round, Side
from referee.sheet import Move, Pop, RoundSummary
from referee.sheet.players import player_key
from referee.words import Listed, Message, Plural

MOST_PICTURES = 12
MOST_CHAMPIONS = 4  # two teams' worth. Where more are level, nobody has stood out.
_UNSEEN = (150, 150, 150)


@dataclass(frozen=True)
class Game:
    """A round that was won or drawn."""

    match: MatchSummary
    number: int

    @property
    def summary(self) -> RoundSummary:
        return self.match.rounds[self.number - 1]

    @property
    def played(self) -> Round:
        return self.summary.replay(self.match.variant)

    @property
    def names(self) -> tuple[str, str]:
        """What the two sides are called, the winner first."""
        first = self.summary.winner or Side.A
        return Listed(self.match.names(first)), Listed(self.match.names(first.other))

    @property
    def line(self) -> Sequence[Cell]:
        return outcome.cells if (outcome := self.played.outcome) else ()

    def rgb(self, side: Side) -> tuple[int, int, int]:
        colour = self.match.colours[side is Side.B]
        return colour.rgb if colour else _UNSEEN


class Streak(NamedTuple):
    name: str
    wins: int


@dataclass(frozen=True)
class Story:
    title: str
    dates: tuple[date, date]
    champions: Honours | None
    players: list[Standing]  # by name
    games: int
    discs: int
    streak: Streak | None
    closest: Game | None
    league: Table | None
    pictures: list[tuple[Game, str]]  # each a JPEG in base64


def story_of(archive: Archive, event: Event, *, pictures: bool) -> Story:
    matches = [each for each in archive.summaries() if not each.against][::-1]
    standings = archive.standings()
    rounds = [Game(match, number) for match in matches for number in range(1, len(match.rounds) + 1)]
    games = [game for game in rounds if game.summary.result in (Result.WIN, Result.DRAW)]
    moments = [game.match.started_at for game in games] or [event.started_at]
    contests = _contests(archive, event)
    named = [game for game in games if any(game.match.players.values())]
    champions = next(filter(None, (each.honours for each in contests)), _most_wins(standings))
    return Story(
        title=event.name,
        dates=(moments[0].astimezone().date(), moments[-1].astimezone().date()),
        champions=champions if champions and len(champions.names) <= MOST_CHAMPIONS else None,
        players=sorted(standings, key=lambda each: player_key(each.name)),
        games=len(games),
        discs=sum(game.played.position.count() for game in games),
        streak=max(_streaks(games), key=lambda streak: streak.wins, default=None),
        closest=max(named, key=_closeness, default=None),
        league=next(filter(None, (each.table for each in contests)), None),
        pictures=_pictures(archive, named) if pictures else [],
    )


def _contests(archive: Archive, event: Event) -> list[PlayerList]:
    """Gives the latest contest of each kind, with any that lasts first."""
    log = archive.list_log(event.uid)
    results = Results().read_again(archive, log)
    latest = {logged.begin.traits: logged for logged in AllLists.of(results.spelt_as_now(log)).lists}
    kinds = sorted((traits for traits in latest if traits.is_contest), key=lambda traits: not traits.lasts)
    return [ListStanding.of(latest[traits], results.bouts).players for traits in kinds]


def _most_wins(standings: list[Standing]) -> Honours | None:
    if not (standings and (best := standings[0]).wins):
        return None
    names = [each.name for each in standings if (each.wins, each.losses) == (best.wins, best.losses)]
    if len(names) == 1:
        return Honours(Message("Champion"), names, Plural("with {count} win", "with {count} wins", best.wins))
    return Honours(Message("Champions"), names, Plural("with {count} win each", "with {count} wins each", best.wins))


def _streaks(games: list[Game]) -> Iterator[Streak]:
    """Gives each player's as it grows, from two wins on. It counts only their own games, and a draw ends it."""
    wins: Counter[str] = Counter()
    for game in games:
        for side, names in game.match.players.items():
            for name in names:
                wins[name] = wins[name] + 1 if side is game.summary.winner else 0
                if wins[name] > 1:
                    yield Streak(name, wins[name])


def _closeness(game: Game) -> tuple[bool, int]:
    """Ranks a game by its discs, with those that were played out by the rules first."""
    return not game.summary.irregular and game.summary.sure, game.played.position.count()


def _pictures(archive: Archive, games: list[Game]) -> list[tuple[Game, str]]:
    """Gives a picture of each winner's closest win, for as many winners as have room."""
    kept: dict[str, tuple[Game, str]] = {}
    for game in sorted(games, key=_closeness, reverse=True):
        is_wanted = len(kept) < MOST_PICTURES and game.summary.winner and game.names[0] not in kept
        if is_wanted and (jpeg := _last_picture(archive, game)):
            kept[game.names[0]] = game, base64.b64encode(jpeg).decode()
    return [*kept.values()]


def _last_picture(archive: Archive, game: Game) -> bytes | None:
    stored = archive.round(game.match.id, game.number)
    plies = [step.number for step in stored.steps() if isinstance(step.line.entry, Move | Pop)]
    return archive.evidence.load(stored.record.uid, plies[-1], Moment.AFTER) if plies else None
