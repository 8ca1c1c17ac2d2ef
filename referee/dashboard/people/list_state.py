"""The list of players, as the pages get it."""

from __future__ import annotations

from collections.abc import Iterable

from pydantic import BaseModel

from referee.dashboard.game.disc_colour import DiscColour, disc_colour
from referee.lists import protocol
from referee.lists.situation import Situation
from referee.sheet import Player, Scoresheet, Seating
from referee.words import Listed, Message, Plural, Words

# Translators: Each names a change to a list of players, and fills the {call} of the button "Undo {call}".
_DROPPING = Message("dropping {names}")
_EDITS = {
    "add": Message("adding {names}"),
    "skip": Message("skipping {names}"),
    "raise": Message("moving {names} up"),
    "miss": Message("the missed turn of {names}"),
}


class TieState(BaseModel):
    names: tuple[str | None, str | None]  # null while an earlier tie is still to give one
    winner: str | None
    playing: bool
    number: int  # from 1 at the top of its stage, with the byes counted


class StageState(BaseModel):
    title: Words
    ties: list[TieState]  # without the byes


class LeagueRow(BaseModel):
    place: int
    name: str
    won: int
    lost: int
    points: int
    beaten: tuple[str, ...]
    to_meet: tuple[str, ...]
    has_left: bool  # or has only stood in


class LeagueState(BaseModel):
    table: list[LeagueRow]
    rules: Words  # the points and the tie-break


class CalledPlayer(BaseModel):
    name: str
    colour: DiscColour | None  # null until discs have been seen


class ListState(BaseModel):
    kind: str
    title: Words
    is_contest: bool  # else it is a line
    takes_guests: bool
    players: tuple[str, ...]  # those who are still in, in their order
    playing: tuple[str, ...]
    waiting: tuple[str, ...]  # those who can be put in another order
    stalled: bool  # the match at the board is not the list's, and a pair is waiting
    next_text: Words
    has_next: bool  # else `next_text` only says that nobody is
    later: tuple[str, ...]  # in a line, those who come after the pair that is called and those who are next
    streak_text: Words | None
    stages: list[StageState]
    undo_name: Words | None  # the edit that an undo would take back
    league: LeagueState | None
    open: bool  # guests may join
    called: list[CalledPlayer]  # the pair at the frame; or the next, once they have only to empty it
    missed: tuple[str, ...]  # those who have just lost their turn
    champions: tuple[str, ...]


def list_state(situation: Situation | None, sheet: Scoresheet) -> ListState | None:
    if situation is None:
        return None
    standing = situation.standing
    traits = situation.traits
    edit = situation.undoable
    playing = situation.playing
    players = standing.players
    streak = None if traits.is_contest else standing.streak
    next_text = situation.say_next()
    called = _called(situation, sheet)
    return ListState(
        kind=traits.name,
        title=traits.title,
        is_contest=traits.is_contest,
        takes_guests=traits.takes_guests,
        players=_names(players.still_in),
        playing=_names(playing),
        waiting=_names(players.waiting),
        stalled=situation.is_stalled,
        next_text=next_text or Message("Nobody is waiting"),
        has_next=next_text is not None,
        later=_names(
            protocol.without(players.still_in[2:], *situation.next_up) if called and not traits.is_contest else ()
        ),
        streak_text=_say_streak(*streak) if streak else None,
        stages=[StageState(title=title, ties=[_tie(tie, playing) for tie in ties]) for title, ties in players.bracket],
        undo_name=_EDITS.get(edit.kind, _DROPPING).format(names=Listed(_names(edit.players))) if edit else None,
        league=_league(table, players.entered) if (table := players.table) else None,
        open=situation.is_open,
        called=called,
        missed=_names(edit.players) if edit and edit.kind == "miss" and not sheet.rounds else (),
        champions=_names(players.champions),
    )


def _league(table: protocol.Table, entered: tuple[Player, ...]) -> LeagueState:
    rows = [
        LeagueRow(
            place=row.place,
            name=row.player.name,
            won=row.won,
            lost=row.lost,
            points=row.points,
            beaten=_names(row.beaten),
            to_meet=_names(row.to_meet),
            has_left=row.player not in entered,
        )
        for row in table.rows
    ]
    return LeagueState(table=rows, rules=table.rules)


def _called(situation: Situation, sheet: Scoresheet) -> list[CalledPlayer]:
    standing = situation.standing
    seating = sheet.lineup.seating
    if sheet.match.winner and standing.due:
        start = sheet.followed_by(standing.start_for(standing.due))
        seating = Seating.of(start.teams, start.first)
    elif not situation.playing:
        return []
    colours = (
        [sheet.lineup.colour(side) for side in (seating.first, seating.first.other)] if seating.first else [None] * 2
    )
    return [
        CalledPlayer(name=team.names[0], colour=disc_colour(colour))
        for team, colour in zip(seating.teams, colours, strict=False)
    ]


def _say_streak(player: Player, wins: int) -> Words:
    return Plural("{name} won the last match", "{name} has won {count} in a row", wins, name=player.name)


def _tie(tie: protocol.Tie, playing: tuple[Player, ...]) -> TieState:
    first, second, winner = (player.name if player else None for player in (*tie.players, tie.winner))
    is_playing = not winner and {*tie.players} == {*playing}
    return TieState(names=(first, second), winner=winner, playing=is_playing, number=tie.number)


def _names(players: Iterable[Player]) -> tuple[str, ...]:
    return tuple(player.name for player in players)
