"""Commands about the match at the frame, the stored matches, and their players' names."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from referee.live.commands import Command, Tap
from referee.records.database import RecordsError
from referee.sheet import Correction, Decide, MatchStart, RefusedError, Rename, Team, Undo
from referee.sheet.corrections import Afterthought
from referee.sheet.players import REFEREE, BadNameError, player_key, players_of
from referee.watching import Wish
from referee.words import Message

if TYPE_CHECKING:
    from referee.live.run import Run


@dataclass(frozen=True)
class Correct(Tap):
    """Puts the match at the frame right. A rename has its names as they were typed."""

    correction: Correction

    @property
    def subject(self) -> object:
        return type(self.correction)

    def carry_out(self, run: Run) -> None:
        correction = self.correction
        run.referee.correct(_renaming(run, correction) if isinstance(correction, Rename) else correction, self.revision)


@dataclass(frozen=True)
class AmendMatch(Tap):
    """Adds to the log of any match, stored or being played."""

    match_id: int
    afterthought: Afterthought | Undo

    @property
    def subject(self) -> object:
        return self.match_id

    def carry_out(self, run: Run) -> None:
        if self.match_id == run.recorder.match_id and run.recorder.record:
            run.recorder.record.amended(self.afterthought)  # so that an undo here takes back no disc
            Correct(self.afterthought).carry_out(run)
        else:
            record = run.archive.amend(self.match_id, self.afterthought)
            if run.flight and isinstance(self.afterthought, Decide) and run.archive.flights.run_with(record.uid):
                run.flight.keep_report()


@dataclass(frozen=True)
class StartMatch(Tap):
    start: MatchStart

    @property
    def subject(self) -> object:
        return MatchStart

    def carry_out(self, run: Run) -> None:
        _require_people(self.start.teams)
        run.referee.correct(replace(self.start, teams=run.matchmaker.known(self.start.teams)))


@dataclass(frozen=True)
class Challenge(Tap):
    """Starts a game against the referee, from an empty frame."""

    start: MatchStart

    @property
    def subject(self) -> object:
        return MatchStart

    def carry_out(self, run: Run) -> None:
        start = replace(self.start, teams=run.matchmaker.known(self.start.teams))
        sheet = run.referee.report.sheet
        if sheet.rounds or sheet.rematch() != start:  # else that very game is waiting to begin
            run.matchmaker.call(start)


@dataclass(frozen=True)
class MakeWish(Command):
    """The referee, as a player, has chosen its ply."""

    wish: Wish

    def carry_out(self, run: Run) -> None:
        run.referee.wish_for(self.wish)


@dataclass(frozen=True)
class Pause(Command):
    paused: bool

    def carry_out(self, run: Run) -> None:
        if not self.paused:
            run.rehearsals.finish()
        run.pauses.pause(on=self.paused)


@dataclass(frozen=True)
class Respell(Tap):
    """Changes a name in every match and list of one event."""

    old: str
    new: str
    event: str | None  # its uid, unless it is the current one

    def carry_out(self, run: Run) -> None:
        if self.event not in (None, run.recorder.origin.event):
            run.archive.within(self.event).roster.respell(self.old, self.new)
            return
        listed = situation.standing.players.entered if (situation := run.matchmaker.view.situation) else ()
        for together in (players_of(run.referee.report.sheet.lineup.teams), listed):
            if len({player_key(self.old), player_key(self.new)} & {player_key(each.name) for each in together}) > 1:
                raise RefusedError(
                    Message(
                        "{old} and {new} are both playing, so they are two people. Add an initial.",
                        old=self.old,
                        new=self.new,
                    )
                )
        run.matchmaker.roster.respell(self.old, self.new)


def _renaming(run: Run, typed: Rename) -> Rename:
    """Says who is meant. With no `first`, whoever stays keeps their colour, and so does a list's pair."""
    sheet, situation = run.referee.report.sheet, run.matchmaker.view.situation
    _require_people(typed.teams, sheet.lineup.teams)
    with suppress(RecordsError):  # the recorder tells of that
        run.matchmaker.roster.take_capitals(typed.teams, sheet.lineup.teams)
    teams = run.matchmaker.known(typed.teams)
    rename = Rename(teams, typed.first) if typed.first else sheet.renaming(teams)
    is_called = situation is not None and situation.is_the_lists and bool(sheet.lineup.teams)
    return replace(rename, afresh=False) if is_called else rename


def _require_people(typed: tuple[Team, ...], seated: tuple[Team, ...] = ()) -> None:
    """Refuses the referee's name for a newcomer, for whom nobody would ever move."""
    keys = [player_key(each.name) for each in players_of(typed)]
    own = player_key(REFEREE)
    if own in keys and own not in (player_key(each.name) for each in players_of(seated)):
        raise BadNameError(
            Message("That is the referee's own name; to play it, tap Play the referee."), keys.index(own)
        )
