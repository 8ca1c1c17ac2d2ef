"""A list beside the match at the board: whether that is the list's, and what the referee is to be told."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from referee.lists.log import AllLists, Bout, Edit, LoggedList, Meeting, last_edit
from referee.lists.places import Place, places_in
from referee.lists.protocol import Pair, Traits
from referee.lists.standing import ListStanding, StandingAfter, trail_of
from referee.lists.turns import ListStep, Turn, is_renamed_since_edit, reseatings, steps_of
from referee.sheet import MatchStart, NextPair, Player, Scoresheet
from referee.words import Words


@dataclass(frozen=True, eq=False)
class Situation:
    logged: LoggedList
    bouts: Mapping[str, Bout]
    match: str  # the uid of the one at the board
    news: tuple[Meeting, ...]  # what the log has yet to say of the matches, and is counted here already
    steps: list[ListStep]
    trail: list[StandingAfter]
    is_open: bool  # guests may join

    @classmethod
    def of(
        cls,
        all_lists: AllLists,
        bouts: Mapping[str, Bout],
        match: str,
        sheet: Scoresheet,
        known: Sequence[StandingAfter] = (),
    ) -> Situation | None:
        """Works out the situation, if a list is running. A match to a win becomes the list's if its pair is due."""
        if (logged := all_lists.running) is None:
            return None
        news = reseatings(logged.lines, bouts, None if sheet.match.winner else match)
        steps = steps_of(logged, news)
        is_open = logged.begin.traits.takes_guests and not all_lists.is_closed
        trail = trail_of(logged.begin, steps, bouts, known)
        now = cls(logged, bouts, match, news=tuple(news), steps=steps, trail=trail, is_open=is_open)
        players = bouts[match].players
        turns = [step for step in steps if isinstance(step, Turn) and step.match == match]
        is_due = now.standing.is_ready(players) or not (players or now.standing.due or turns)
        if not (is_due and sheet.first_to) or sheet.lineup.against or any(turn.played for turn in turns):
            return now
        steps = [*steps, Turn(match, players, players, players)]
        trail = trail_of(logged.begin, steps, bouts, now.trail)
        return replace(now, news=(*news, Meeting(match, players)), steps=steps, trail=trail)

    @cached_property
    def standing(self) -> ListStanding:
        return self.trail[-1].standing.settled()

    @property
    def traits(self) -> Traits:
        return self.logged.begin.traits

    @cached_property
    def places(self) -> list[Place]:
        """Each guest's place, in the order of joining."""
        return places_in(self.logged, self.bouts)

    @property
    def is_the_lists(self) -> bool:
        """Whether the match at the board is the list's. Else it is a friendly, which the list leaves alone."""
        turn = next((step for step in reversed(self.steps) if isinstance(step, Turn)), None)
        return turn is not None and (turn.match, turn.played) == (self.match, self._bout.players)

    @property
    def playing(self) -> tuple[Player, ...]:
        """The list's pair at the board, until one of them has won."""
        return self._turn.played if self._turn and not self._bout.winner else ()

    @property
    def is_stalled(self) -> bool:
        """Whether a pair is due, and the match at the board will not lead to theirs, or not soon."""
        return self.standing.due is not None and not (self.is_the_lists and self._bout.players)

    @property
    def undoable(self) -> Edit | None:
        """The latest edit, until a pair that was called after it has begun, or a match has been renamed."""
        if (index := last_edit(self.steps)) is None or is_renamed_since_edit([*self.logged.lines, *self.news]):
            return None
        edit, *later = self.steps[index:]
        begun = any(self.bouts.get(step.match, Bout()).begun for step in later if isinstance(step, Turn))
        return edit if isinstance(edit, Edit) and not begun else None

    @property
    def start_after_undo(self) -> MatchStart | None:
        """The match to go back to, if the pair at the board is there because of the latest edit."""
        index = last_edit(self.steps) or 0
        called_since = any(isinstance(step, Turn) and step.match == self.match for step in self.steps[index:])
        before = self.trail[index].standing.settled()
        if called_since and self.is_the_lists and {*(before.due or ())} != {*self._bout.players}:
            return before.start_for(before.due)
        return None

    def next_pair(self, sheet: Scoresheet) -> NextPair:
        """Says who follows, for each way in which the match at the board may end."""
        if not (self.is_the_lists or self.traits.takes_guests):
            return NextPair()
        pairs = [self._due_if_won_by(team.players[0]) for team in sheet.lineup.teams] or [self.standing.due] * 2
        return NextPair((self.standing.start_for(pairs[0]), self.standing.start_for(pairs[1])))

    def start_wanted(self, sheet: Scoresheet) -> MatchStart | None:
        """Gives the match to call, if the one at the board is the list's and has not the pair that should be there."""
        standing, turn = self.standing, self._turn
        is_casual = bool(sheet.lineup.against or not sheet.lineup.teams)
        is_free = bool(sheet.rounds) and not (sheet.under_way or sheet.outcome)  # it was drawn, or tipped out
        if self.traits.takes_guests and is_casual and is_free and standing.due:
            return standing.start_for(standing.due)
        if not self.is_the_lists or sheet.match.winner:
            return None
        is_wrong = turn is None or not (turn.played or self._bout.begun or standing.due is None)
        return standing.start_for(standing.due) if is_wrong else None

    @property
    def next_up(self) -> tuple[Player, ...]:
        """The players who are next in a line, and whom `say_next` names."""
        return self.standing.players.next_up(self._deciding)

    def say_next(self) -> Words | None:
        return self.standing.players.say_next(self._deciding)

    @property
    def _deciding(self) -> tuple[Player, ...]:
        """The players at the board, unless their game moves nobody on."""
        return self.playing if self.standing.is_ready(self.playing) else ()

    @property
    def _bout(self) -> Bout:
        return self.bouts[self.match]

    @property
    def _turn(self) -> Turn | None:
        turn = self.standing.turn
        return turn if turn and turn.match == self.match and self.is_the_lists else None

    def _due_if_won_by(self, player: Player) -> Pair | None:
        bouts = {**self.bouts, self.match: self._bout._replace(winner=player, begun=True)}
        return trail_of(self.logged.begin, self.steps, bouts, self.trail)[-1].standing.settled().due
