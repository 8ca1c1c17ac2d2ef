"""What the host asks of a list of players. Names come as they were typed."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from referee.lists.log import Begin, EditKind, Order
from referee.lists.protocol import MOST_PLAYERS, PlayerList
from referee.lists.standing import ListStanding
from referee.lists.turns import with_each_player
from referee.live.commands import Command, Tap
from referee.live.commands.game import Pause
from referee.live.matchmaker import with_name
from referee.live.opening import go_on_with
from referee.sheet import Player, RefusedError
from referee.sheet.players import tidy_names
from referee.words import Message

if TYPE_CHECKING:
    from referee.live.run import Run

Season = Literal["same", "new"]


class SeasonError(RefusedError):
    """A list that lasts has results, and the host has not said whether to go on with it."""

    field = "season"


@dataclass(frozen=True)
class BeginList(Tap):
    """Starts a list, whose first match begins at once."""

    typed: Begin
    season: Season | None = None

    @property
    def subject(self) -> object:
        return Begin

    def carry_out(self, run: Run) -> None:
        view = run.matchmaker.view
        traits = self.typed.traits
        earlier = view.all_lists.latest(self.typed.kind) if traits.lasts else None
        if earlier and self.season is None and view.has_results(earlier):
            raise SeasonError(Message("There is a league with results already. Go on with it, or start a new season."))
        Pause(paused=False).carry_out(run)
        begin = with_each_player(self.typed, lambda typed: run.matchmaker.named(typed.name))
        if earlier and self.season == "same":
            go_on_with(begin, run.recorder)
            _call_unless_playing(run)
        else:
            run.recorder.add_to_list(begin)
            run.matchmaker.call_due(ListStanding.at_start(begin))


@dataclass(frozen=True)
class GoBackToList(Tap):
    """Goes back to the list that lasts, after it has been ended or another has been run."""

    def carry_out(self, run: Run) -> None:
        if not run.matchmaker.view.can_go_back:
            raise RefusedError(Message("There is no league to go back to."))
        run.recorder.add_to_list(Order("back_to_league"))
        _call_unless_playing(run)


class EndList(Command):
    """Ends the list. The match at the frame goes on."""

    def carry_out(self, run: Run) -> None:
        if run.matchmaker.view.situation:
            run.recorder.add_to_list(Order("end"))


@dataclass(frozen=True)
class OpenLine(Command):
    """Says whether guests may join. Those who are in the line keep their places."""

    is_open: bool

    def carry_out(self, run: Run) -> None:
        if self.is_open != run.matchmaker.view.running().is_open:
            run.recorder.add_to_list(Order("open" if self.is_open else "close"))


class GoOnWithList(Command):
    """Calls the pair that is due, after a match that was not one of the list's."""

    def carry_out(self, run: Run) -> None:
        if not ((situation := run.matchmaker.view.situation) and situation.is_stalled):
            raise RefusedError(Message("Nobody on the list is waiting for the frame."))
        run.matchmaker.call_due(situation.standing)


@dataclass(frozen=True)
class ChoosePair(Tap):
    """Calls two of those who could meet now."""

    names: tuple[str, str]

    @property
    def subject(self) -> object:
        return ChoosePair

    def carry_out(self, run: Run) -> None:
        situation = run.matchmaker.view.running()
        pair = [_still_in(situation.standing.players, name) for name in self.names]
        if not situation.standing.is_ready(pair):
            raise RefusedError(
                Message("{first} and {second} are not due to meet.", first=pair[0].name, second=pair[1].name)
            )
        if {*pair} != {*situation.playing}:
            run.matchmaker.call(situation.standing.start_for(pair))


@dataclass(frozen=True)
class EditList(Tap):
    kind: EditKind
    name: str

    def carry_out(self, run: Run) -> None:
        players = run.matchmaker.view.running().standing.players
        if self.kind != "add":
            run.matchmaker.edit(self.kind, _still_in(players, self.name))
        elif len(players.entered) >= MOST_PLAYERS:
            raise ValueError(Message("A list has at most {most} players.", most=MOST_PLAYERS))
        else:
            *_, name = tidy_names([*(player.name for player in players.entered), self.name])
            run.matchmaker.edit("add", run.matchmaker.named(name))


@dataclass(frozen=True)
class UndoEdit(Tap):
    def carry_out(self, run: Run) -> None:
        situation = run.matchmaker.view.running()
        if situation.undoable is None:
            raise RefusedError(Message("The list has no edit that can still be undone."))
        run.recorder.add_to_list(Order("undo"))
        if start := situation.start_after_undo:
            run.matchmaker.call(start)


@dataclass(frozen=True)
class LetResultStand(Command):
    """Settles whatever guests have said of the match with this uid."""

    match: str

    def carry_out(self, run: Run) -> None:
        disputes = (each for each in run.matchmaker.view.disputes if each.match == self.match)
        run.recorder.add_to_list(*(replace(each, kind="stands") for each in disputes))


def _call_unless_playing(run: Run) -> None:
    run.matchmaker.catch_up()
    if not (situation := run.matchmaker.view.running()).playing:
        run.matchmaker.call_due(situation.standing)


def _still_in(players: PlayerList, name: str) -> Player:
    if player := with_name(players.still_in, name):
        return player
    raise RefusedError(Message("Nobody of that name is still in the list."))
