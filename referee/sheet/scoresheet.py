"""How a match stands: the sum of its entries. The judge, the records and every display derive it the same way."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from referee.rules import CLASSIC, Cell, IllegalPlyError, Match, Outcome, Ply, Position, Result, Round, Side, Variant
from referee.sheet.calls import (
    CarriedOver,
    ColoursSeen,
    Doubt,
    Foul,
    Hint,
    Joined,
    MatchEnd,
    MatchStart,
    Move,
    NoWin,
    Pop,
    Resumed,
    RoundEnd,
    RoundStart,
    Unclaimed,
)
from referee.sheet.corrections import (
    Award,
    Change,
    Decide,
    DeclareDraw,
    Entry,
    Rename,
    Reseating,
    Resign,
    Respelt,
    Restart,
    SwapSides,
    Undo,
)
from referee.sheet.lineup import Lineup, Seating
from referee.sheet.players import Team, uids_of
from referee.sheet.summary import Rounds, RoundSummary
from referee.words import Message, Sentences, Words, reason

ABANDONED = Outcome(Result.ABANDONED)


class RefusedError(ValueError):
    """The entry makes no sense as the match stands. The message says why, in one line."""


@dataclass(frozen=True)
class Scoresheet:
    """All that is known of a match after some entries. It never changes: `after` gives the next one."""

    variant: Variant = CLASSIC
    first_to: int | None = None
    lineup: Lineup = field(default_factory=Lineup)
    earlier: Rounds = field(default_factory=Rounds)
    round: Round | None = None  # until the board is seen empty or a game is joined
    began: Side | None = None  # who dropped its first disc, whatever has been let stand since
    irregular: bool = False
    played: Outcome | None = None  # how the round ended regularly, if a person has changed that
    unclaimed: bool = False  # any discs that are found are not these players'
    doubt: tuple[Cell, ...] = ()  # the cells because of which the result may be otherwise
    foul: Foul | None = None  # for which play is held
    overruled: frozenset[Cell] = frozenset()  # where a person has said otherwise than the camera
    undone: Entry | None = field(default=None, compare=False)  # what the latest `Undo` took back
    # What an `Undo` would take back, and the sheet as it was before that.
    last: Entry | None = field(default=None, compare=False)
    before: Scoresheet | None = field(default=None, compare=False, repr=False)

    @property
    def position(self) -> Position:
        return self.round.position if self.round else Position()

    @property
    def outcome(self) -> Outcome | None:
        return self.round.outcome if self.round else None

    @property
    def under_way(self) -> bool:
        return self.round is not None and not self.outcome and bool(self.round.plies or self.position.count())

    @cached_property
    def rounds(self) -> tuple[RoundSummary, ...]:
        """The rounds in which a disc has been played."""
        if self.round is None or not (self.under_way or self.outcome):
            return self.earlier
        return (
            *self.earlier,
            RoundSummary.of(self.round, irregular=self.irregular, played=self.played, sure=not self.doubt),
        )

    @cached_property
    def match(self) -> Match:
        latest = self.outcome and Outcome(self.outcome.result, self.outcome.winner)
        return Match(self.first_to, self.earlier.outcomes + ((latest,) if latest else ()))

    @property
    def due_to_start(self) -> Side | None:
        """The side that should start the round. That alternates, but is only a suggestion: the first disc decides."""
        return self.lineup.due or self.lineup.first

    @property
    def to_play(self) -> Side | None:
        """The side whose ply is awaited. There is none while play is held."""
        if self.round is None or self.outcome or self.foul or self.unclaimed:
            return None
        return self.position.turn or (None if self.under_way else self.due_to_start)

    @property
    def referees_turn(self) -> Side | None:
        """The referee's side, if it is playing and is to play."""
        side = self.lineup.referee_side
        return side if side is self.to_play else None

    @property
    def marked(self) -> tuple[Cell, ...]:
        """The cells to point at: a foul's, else the winning lines', else the last disc's."""
        if self.foul:
            return self.foul.cells
        if self.outcome and self.outcome.lines:
            return self.outcome.cells
        last = self.round.plies[-1:] if self.round else ()
        return tuple(Cell(ply.column, 1 if ply.pop else self.position.height(ply.column)) for ply in last)

    @property
    def last_call(self) -> Entry | None:
        """What the referee's own `Undo` would take back, since that passes over seatings."""
        return next(link.last for link in self.undo_chain() if not isinstance(link.last, Reseating))

    def undo_chain(self) -> Iterator[Scoresheet]:
        """Yields this sheet, and then the sheet as it was before each entry that can still be undone."""
        sheet: Scoresheet | None = self
        while sheet:
            yield sheet
            sheet = sheet.before

    def rematch(self) -> MatchStart:
        """Starts a match with the same rules and names. Everyone keeps their colour, unless the referee is playing."""
        if self.lineup.against:
            return MatchStart(self.variant, self.first_to, self.lineup.teams)
        teams = tuple(replace(team, colour=None) if self.lineup.first else team for team in self.lineup.teams)
        return MatchStart(self.variant, self.first_to, teams, self.lineup.first if teams else None)

    def followed_by(self, start: MatchStart) -> MatchStart:
        """Gives the start with the side that its first team is to be told: whoever stays on keeps their colour.

        Whoever plays the referee is told only to go first, and has the colour that they pick up.
        """
        if any(team.level for team in start.teams):
            return start
        kept = self.lineup.seating.side_kept_by(start.teams)
        return replace(
            start, first=start.first or kept or (Side.A if start.teams and all(self.lineup.colours) else None)
        )

    def renaming(self, teams: tuple[Team, ...]) -> Rename:
        """Makes the correction that gives the match these names, with no word on colours.

        Whoever stays keeps their colour. New people have not agreed to those that are left to them.
        """
        seating = self.lineup.seating
        strangers = not uids_of(teams) & uids_of(seating.teams)
        return Rename(teams, seating.side_kept_by(teams), afresh=strangers and not seating.swapped)

    def swapping(self) -> SwapSides:
        return SwapSides(self.lineup.first and self.lineup.first.other)

    def after(self, entry: Entry) -> Scoresheet:
        """Gives the sheet with one more entry on it. Raises `RefusedError`."""
        seating = self.lineup.seating
        match entry:
            case MatchStart(variant, first_to, teams, first):
                return Scoresheet(variant, first_to, Lineup(Seating.of(teams, first)))
            case RoundStart():
                _require(not self.under_way and not self.match.winner, Message("A round can't start here."))
                due = self.began.other if self.began and self.outcome != ABANDONED else self.lineup.due
                lineup = replace(self.lineup, due=due)
                return Scoresheet(self.variant, self.first_to, lineup, self._with_this_round(), Round(self.variant))
            case Unclaimed():
                return replace(self, unclaimed=True)
            case CarriedOver():
                return Scoresheet(self.variant, self.first_to, self.lineup, self.earlier, Round(self.variant))
            case ColoursSeen(colours, first):
                seen = replace(self, lineup=replace(self.lineup, colours=colours))
                return seen._seated(replace(seating, stated=True) if first and seating.first else seating)
            case Respelt(teams):
                return self._seated(replace(seating, teams=teams))
            case Resumed(None):
                return self._put_right()
            case Doubt(cells):
                return replace(self, doubt=cells)
            case Hint() | NoWin() | RoundEnd() | MatchEnd():
                return self._ended(entry)
            case Undo():
                return self._undone(entry)
        return self._after_play(entry)

    def _after_play(self, entry: Entry) -> Scoresheet:
        try:
            if isinstance(entry, Joined):
                return self._joined(entry)
            return replace(self._changed_by(entry), last=entry, before=self)
        except IllegalPlyError as error:
            raise RefusedError(reason(error)) from None

    def _changed_by(self, entry: Entry) -> Scoresheet:
        """Applies one of the entries that can be undone."""
        match entry:
            case Move() | Pop():
                return self._played(entry)
            case Foul():
                return replace(self, foul=entry)
            case Resumed(Position() as agreed):
                _require(not self.outcome, Message("The round is over, and its result stands."))
                round_ = Round.starting_at(agreed, self.variant, entry.barred)
                return replace(self, round=round_, irregular=True, foul=None, unclaimed=False)
            case Change():
                round_ = self._replayed(entry)
                overruled = self.overruled | round_.position.differences(self.position)
                return replace(self, round=round_, foul=None, overruled=overruled)
            case DeclareDraw():
                return replace(self, round=self._open_round().declare_draw(), foul=None)
            case Resign(player):
                return replace(self._stopped(Outcome(Result.WIN, player.other)), doubt=())
            case Award(player):
                return replace(self._stopped(Outcome(Result.WIN, player)), irregular=True, doubt=())
            case Restart():
                return replace(self._stopped(ABANDONED), doubt=())
            case SwapSides() | Rename():
                return self._seated(self._seating_by(entry))
            case Decide():
                return self._decided(entry)
        raise TypeError(entry)

    def _seating_by(self, entry: Reseating) -> Seating:
        seating = self.lineup.seating
        if isinstance(entry, SwapSides):
            _require(bool(seating.teams), Message("There are no names to swap. Name the players first."))
            return replace(seating.turned_round(), stated=seating.stated or entry.first is not None)
        kept = None if entry.afresh or any(team.colour for team in entry.teams) else seating.first
        levels = {team.uids: team.level for team in seating.teams}  # the referee is still the referee
        teams = tuple(replace(team, level=team.level or levels.get(team.uids)) for team in entry.teams)
        return Seating.of(teams, entry.first or kept)

    def _seated(self, seating: Seating) -> Scoresheet:
        return replace(self, lineup=self.lineup.seated(seating))

    def _with_this_round(self) -> Rounds:
        rounds = Rounds(self.rounds)
        rounds.outcomes = self.match.outcomes
        return rounds

    def _open_round(self) -> Round:
        if self.round is None or self.outcome:
            raise RefusedError(Message("The round is over.") if self.round else Message("No round has begun."))
        return self.round

    def _played(self, ply: Move | Pop) -> Scoresheet:
        round_ = self._open_round().play(Ply(ply.player, ply.column, pop=isinstance(ply, Pop)))
        overruled = self.overruled
        if ply.entered or overruled:
            cells = round_.position.differences(self.position)
            overruled = overruled | cells if ply.entered else overruled - cells
        lineup = self.lineup.after_turn(ply.player)
        began = self.began or ply.player
        return replace(self, round=round_, began=began, lineup=lineup, overruled=overruled, unclaimed=False)

    def _joined(self, joined: Joined) -> Scoresheet:
        _require(not self.outcome, Message("The round is over."))
        position = joined.position
        lineup = self.lineup
        if not lineup.opener or (joined.corrected and (joined.opener or not any(lineup.turns))):
            lineup = lineup.opened_by(joined.opener or (position.turn and position.turn.other))
        irregular = self.irregular and not joined.regular
        barred = self.round.barred if self.round and irregular else ()
        round_ = Round.starting_at(joined.start or position, self.variant, barred).play(*joined.plies)
        _require(round_.position == position, Message("Those moves do not lead to that position."))
        is_whole = joined.plies and not round_.positions[0].count()
        began = joined.plies[0].side if is_whole else self.began or (position.turn and position.turn.other)
        return replace(self, round=round_, began=began, lineup=lineup, irregular=irregular, last=None, before=None)

    def _put_right(self) -> Scoresheet:
        """Ends a foul's hold. A foul that is over leaves nothing to undo."""
        if isinstance(self.last, Reseating) and self.before:
            return replace(self, foul=None, before=self.before._put_right())
        clean = self.before._put_right() if isinstance(self.last, Foul) and self.before else self
        return replace(self, foul=None, last=clean.last, before=clean.before)

    def _stopped(self, outcome: Outcome) -> Scoresheet:
        round_ = self._open_round()
        _require(self.under_way, Message("No disc has been played in this round."))
        return replace(self, round=replace(round_, outcome=outcome), foul=None)

    def _decided(self, decision: Decide) -> Scoresheet:
        index = decision.number - 1
        outcome = Outcome(decision.result, decision.winner)
        _require(0 <= index < len(self.rounds), Message("That match has no round {number}.", number=decision.number))
        was = self.rounds[index]
        is_same = (was.result, was.winner) == (outcome.result, outcome.winner)
        _require(not (is_same and was.sure), Message("The round has that result already."))
        now = was.decided(outcome)
        if self.round and index == len(self.earlier):
            played = self.played or (None if self.irregular else self.outcome)
            changed_to = outcome if now.irregular else played
            round_ = replace(self.round, outcome=self.outcome if is_same else changed_to)
            return replace(self, round=round_, irregular=now.irregular, played=played, doubt=(), foul=None)
        return replace(self, earlier=Rounds((*self.earlier[:index], now, *self.earlier[index + 1 :])))

    def _ended(self, end: Hint | NoWin | RoundEnd | MatchEnd) -> Scoresheet:
        """Checks an entry that only repeats what the sheet shows.

        The one exception, an emptying, abandons the round.
        """
        if isinstance(end, RoundEnd) and end.outcome == ABANDONED and not self.outcome:
            return self._stopped(ABANDONED)
        if isinstance(end, RoundEnd):
            true = self.outcome is not None and end.outcome in (self.outcome, replace(self.outcome, lines=()))
        else:
            true = isinstance(end, Hint | NoWin) or end.winner is self.match.winner
        _require(true, Message("That result does not follow from the moves."))
        return self

    def _undone(self, undo: Undo) -> Scoresheet:
        if self.before is None:
            raise RefusedError(Message("There is nothing to undo in this round."))
        is_seating = isinstance(self.last, Reseating)
        before = replace(self.before, lineup=replace(self.before.lineup, colours=self.lineup.colours))
        if is_seating and undo.by_referee:  # the seating stays, and a person can still take it back
            beneath = before._undone(undo)
            return replace(beneath._seated(self.lineup.seating), last=self.last, before=beneath)
        overruled = before.overruled
        if not undo.by_referee and isinstance(self.last, Foul):
            overruled = self.overruled | set(self.last.cells)
        elif not undo.by_referee and isinstance(self.last, Move | Pop) and not self.last.entered:
            overruled = self.overruled | self.position.differences(before.position)
        elif is_seating or isinstance(self.last, Resumed):  # a disc that was undone since is still no move
            overruled |= self.overruled
        undone = replace(before, overruled=overruled, undone=self.last, unclaimed=self.unclaimed or before.unclaimed)
        undone = undone._seated((before if is_seating else self).lineup.seating)
        # A person's undo ends the hold. The referee takes its fouls back one by one, as a client counts them.
        return undone if undo.by_referee and isinstance(self.last, Foul) else undone._put_right()

    def _replayed(self, change: Change) -> Round:
        if self.round is None or not 1 <= change.number <= len(self.round.plies):
            raise RefusedError(Message("This round has no move {number}.", number=change.number))
        start = Round.starting_at(self.round.positions[0], self.variant, self.round.barred)
        plies = list(self.round.plies)
        _require(start.play(*plies).outcome == self.outcome, Message("The round was ended by hand. Undo that first."))
        plies[change.number - 1] = Ply(plies[change.number - 1].side, change.column, change.pop)
        try:
            return start.play(*plies)
        except IllegalPlyError as error:
            raise RefusedError(
                Sentences(Message("The moves would no longer be a legal game."), reason(error))
            ) from None


def _require(condition: bool, objection: Words) -> None:
    if not condition:
        raise RefusedError(objection)
