"""What a guest asks from their phone. They can change nothing but their own places."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from typing import TYPE_CHECKING

from referee.lists.log import Dispute
from referee.lists.places import Place, needs_adding
from referee.lists.situation import Situation
from referee.live.commands import Command
from referee.live.commands.game import Challenge
from referee.live.matchmaker import ListView, with_name
from referee.sheet import RefusedError
from referee.words import Message

if TYPE_CHECKING:
    from referee.live.run import Run


@dataclass(frozen=True)
class Guest:
    """A guest's phone. The list's log is exported and packed, so it holds only a digest of the phone's secret."""

    digest: str

    @classmethod
    def with_secret(cls, secret: str) -> Guest:
        return cls(hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:24])

    def places(self, situation: Situation, name: str | None = None) -> list[Place]:
        own = [place for place in situation.places if place.guest == self.digest]
        return [place for place in own if name is None or with_name([place.player], name)]

    def needs_adding(self, line: Situation, name: str) -> bool:
        """Whether a name is to be added for this phone, which may have it already.

        Raises `RefusedError` if it may not.
        """
        return needs_adding(line.standing.players, line.places, self.digest, name, is_open=line.is_open)


def line_in(view: ListView) -> Situation:
    """Gives the list that takes guests. Raises `RefusedError`."""
    if view.situation is None or not view.situation.traits.takes_guests:
        raise RefusedError(Message("There is no line to join. Ask the host to open one."))
    return view.situation


@dataclass(frozen=True)
class JoinLine(Command):
    guest: Guest
    name: str

    def carry_out(self, run: Run) -> None:
        if self.guest.needs_adding(line_in(run.matchmaker.view), self.name):
            run.matchmaker.edit("add", run.matchmaker.named(self.name), guest=self.guest.digest)


@dataclass(frozen=True)
class LeaveLine(Command):
    """Gives up a place, or with no name all of them. A game that has begun goes on, since it is another's too."""

    guest: Guest
    name: str | None = None

    def carry_out(self, run: Run) -> None:
        for player in (place.player for place in self.guest.places(line_in(run.matchmaker.view), self.name)):
            line = line_in(run.matchmaker.view)
            is_playing = player in line.playing and line.bouts[line.match].begun
            if player in line.standing.players.still_in and player not in line.standing.players.leaving:
                run.matchmaker.edit("leave" if is_playing else "drop", player, guest=self.guest.digest)


@dataclass(frozen=True)
class DisputeResult(Command):
    """Tells the host that somebody else played that match, and changes nothing more."""

    guest: Guest
    name: str
    match: str

    def carry_out(self, run: Run) -> None:
        view = run.matchmaker.view
        own = next(
            (place for place in self.guest.places(line_in(view), self.name) if self.match in place.results), None
        )
        if own is None:
            raise RefusedError(Message("That result is not under a name of yours."))
        dispute = Dispute("dispute", self.match, (own.player,))
        if dispute not in view.results.spelt_as_now(run.recorder.list_log):
            run.recorder.add_to_list(dispute)


@dataclass(frozen=True)
class GuestChallenge(Challenge):
    """Starts a game against the referee, if nobody else wants the frame."""

    guest: Guest

    def carry_out(self, run: Run) -> None:
        line = line_in(run.matchmaker.view)
        sheet = run.referee.report.sheet
        others = {*line.standing.players.still_in} - {place.player for place in self.guest.places(line)}
        has_begun = sheet.under_way or (sheet.lineup.teams and not (sheet.match.winner or sheet.lineup.against))
        if others or line.standing.due or has_begun or not line.is_open:
            raise RefusedError(Message("The frame is not free. Join the line, or wait for this game to end."))
        super().carry_out(run)
