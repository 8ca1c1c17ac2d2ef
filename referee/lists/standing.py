"""How a list stands, and who is next: a pure function of its steps and of the results as they are now."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from referee.lists.kinds import KINDS
from referee.lists.log import Begin, Bout, Edit, LoggedList
from referee.lists.protocol import Pair, PlayerList, Win
from referee.lists.turns import ListStep, Owed, Turn, reseatings, steps_of
from referee.rules import VARIANTS
from referee.sheet import MatchStart, Player, Team
from referee.words import Message, Words


@dataclass(frozen=True)
class ListStanding:
    """How a list stands after some steps: its players, and the latest turn with its result."""

    begin: Begin
    players: PlayerList
    turn: Turn | None = None  # the latest, unless it has been given up
    win: Win | None = None  # its result, until that has moved the list
    begun: bool = False  # a disc has been played in it
    winners: tuple[Player, ...] = ()  # who really won each turn so far

    @classmethod
    def at_start(cls, begin: Begin) -> ListStanding:
        # Two of them may since have proved to be one person.
        players = [each for n, each in enumerate(begin.players) if each is None or each not in begin.players[:n]]
        return cls(begin, KINDS[begin.kind].of(players))

    @classmethod
    def of(cls, logged: LoggedList, bouts: Mapping[str, Bout]) -> ListStanding:
        """Works out how a list stands while none of its matches is being played."""
        return trail_of(logged.begin, steps_of(logged, reseatings(logged.lines, bouts, None)), bouts)[
            -1
        ].standing.settled()

    @property
    def due(self) -> Pair | None:
        return next(iter(self.players.ready), None)

    @property
    def streak(self) -> tuple[Player, int] | None:
        """The latest winner, and how many they have won in a row."""
        latest = self.winners[::-1]
        return (latest[0], len(list(takewhile(latest[0].__eq__, latest)))) if latest else None

    def start_for(self, pair: Sequence[Player] | None) -> MatchStart:
        """Gives the start of that pair's match. With no pair, it is a match without names."""
        teams = tuple(Team.of([player]) for player in pair or ())
        return MatchStart(VARIANTS[self.begin.variant], self.begin.first_to, teams)

    def is_ready(self, players: Sequence[Player]) -> bool:
        return len({*players}) == len(players) == 2 and self.players.is_ready((players[0], players[1]))

    def objection_to(self, edit: Edit) -> Words | None:
        """Says why an edit can't be made, or gives None."""
        players = self.players
        player = edit.players[0]
        match edit.kind:
            case "raise" if player not in players.waiting[1:]:
                return Message("{name} can't move up: nobody is waiting ahead.", name=player.name)
            case "skip":
                return players.objection_to_skipping(player)
            case "add":
                return players.objection_to_adding(player)
        return None

    def after(self, step: ListStep, bout: Bout | None) -> ListStanding:
        """Takes one step. `bout` is a turn's match, unless that was never played, or has been deleted."""
        match step:
            case Turn():
                called = self._before(step)._called(step, bout or Bout())
                return called if bout else replace(called, players=called.players.unplayed())
            case Edit():
                return (self.settled() if step.after_win else self)._edited(step)
            case Owed():
                return replace(self, players=self.players.given_back(*step.players))

    def settled(self) -> ListStanding:
        """Counts the latest turn's result, which comes after the edits that were made while it was played."""
        if not (self.turn and self.win):
            return self
        return replace(self, players=self.players.won(self.win), win=None, winners=(*self.winners, self.win.played[0]))

    def _before(self, turn: Turn) -> ListStanding:
        standing = self.settled()
        players = standing.players
        for giver, taker in turn.handovers:
            if giver in players.entered and taker not in players.entered:
                players = players.handed_over(giver, taker)
        if self.turn and self.begun and not self.win:
            players = players.moved_on_to(*turn.called)
        return replace(standing, players=players)

    def _called(self, turn: Turn, bout: Bout) -> ListStanding:
        """Seats the pair. A call that a corrected result has made wrong stands only if they have begun."""
        was_due = self.is_ready(turn.called) if turn.called else self.due is None
        if not (was_due or bout.begun):
            return replace(self, turn=None)
        players = self.players
        if len({*turn.called}) == len({*turn.places}) == 2:
            players = players.seated((turn.called[0], turn.called[1]), (turn.places[0], turn.places[1]))
        return replace(self, players=players, turn=turn, win=turn.win(bout), begun=bout.begun)

    def _edited(self, edit: Edit) -> ListStanding:
        players = self.players
        player = edit.players[0]
        if edit.kind in ("add", "leave"):
            return replace(self, players=players.added(player) if edit.kind == "add" else players.left(player))
        if edit.kind in ("miss", "lapse"):
            return replace(self, players=players.lapsed(*edit.players), turn=self.turn if edit.after_win else None)
        if edit.was_waiting and self.turn and player in self.turn.places:  # they have been given a seat since
            return self
        if edit.kind == "raise":
            ahead = dict(zip(players.waiting[1:], players.waiting, strict=False)).get(player)
            return replace(self, players=players.exchanged(player, ahead)) if ahead else self
        edited = replace(self, players=players.dropped(player) if edit.kind == "drop" else players.skipped(player))
        # If a win is taken back after such an edit, the pair may still finish.
        leaves = self.turn and player in self.turn.places and not (edit.after_win and self.begun)
        stays = self.turn and edited.due and {*edited.due} == {*self.turn.places}
        return replace(edited, turn=None) if leaves and not stays else edited


@dataclass(frozen=True)
class StandingAfter:
    """How a list stood after one step, and on what grounds."""

    grounds: tuple[Begin | ListStep, Bout | None]
    standing: ListStanding


def trail_of(
    begin: Begin, steps: Sequence[ListStep], bouts: Mapping[str, Bout], known: Sequence[StandingAfter] = ()
) -> list[StandingAfter]:
    """Gives the standing at the start, and after each step.

    A day has a thousand steps and few ever change, so as much of an earlier trail is used as still holds.
    """
    grounds = [(step, bouts.get(step.match) if isinstance(step, Turn) else None) for step in steps]
    same = takewhile(lambda both: both[0].grounds == both[1], zip(known, [(begin, None), *grounds], strict=False))
    trail = [after for after, _ in same] or [StandingAfter((begin, None), ListStanding.at_start(begin))]
    for step, bout in grounds[len(trail) - 1 :]:
        trail.append(StandingAfter((step, bout), trail[-1].standing.after(step, bout)))
    return trail
