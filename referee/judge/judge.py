"""Keeps the state of the match, and acts on an explanation once it has held for long enough."""

from __future__ import annotations

import math
from dataclasses import replace

from referee.judge import explanations as why
from referee.judge.between_rounds import explain_after_end, explain_first_sight
from referee.judge.calls import Call, Foul, Joined, MatchEnd, Move, Pop, Resumed, RoundEnd
from referee.judge.explanations import Explanation, Support
from referee.judge.hold import STRAY_DISC_FOULS, Hold
from referee.judge.in_play import explain_in_play
from referee.judge.orders import Plies, hidden_landings
from referee.judge.settling import Settling
from referee.judge.status import Status
from referee.judge.view import View
from referee.rules import CELLS, CLASSIC, Cell, Match, Outcome, Position, Result, Round, Variant
from vision import Observation, Sight

# An arm that reaches across is not worth a word.
_BLOCKED_AFTER_S = 1.5
_MOST_HIDDEN_FOR_MIRROR = 4
_MOST_ADDED_FOR_MIRROR = 2
# One photo can need several steps: the frame was emptied, a round began, and it was won.
_MOST_STEPS_PER_PHOTO = 4
_SIGHT_STATUS = {
    Sight.NO_FRAME: Status.SEARCHING,
    Sight.TOO_DARK: Status.TOO_DARK,
    Sight.NO_PICTURE: Status.CAMERA_LOST,
}


class Judge:
    """Feed it every observation in order. `match`, `round`, `foul` and `status` say how things stand."""

    def __init__(self, variant: Variant = CLASSIC, first_to: int | None = None) -> None:
        self.variant = variant
        self.match = Match(first_to)
        self.round: Round | None = None  # until the frame is seen empty or a game is joined
        self.status = Status.SEARCHING
        self._hold: Hold | None = None
        self._stored: Position | None = None  # discs that the frame held at first, which were no game
        self._strays: set[Cell] = set()  # jammed or perched discs that have been flagged once
        self._irregular = self._mirrored = False
        self._settling, self._support = Settling(), Support()
        self._settled: View | None = None
        self._explanation: Explanation = why.Unchanged()
        self._hidden_t = math.inf  # since when a disc could have landed unseen
        self._unsighted_t = math.inf  # the last time with no frame in sight, or else the start

    @property
    def foul(self) -> Foul | None:
        """The foul for which play is held."""
        return self._hold.foul if self._hold else None

    def consider(self, observation: Observation) -> list[Call]:
        settled = self._settling.view_after(observation)
        if settled is not self._settled:
            self._settled = settled
            self._reconsider(settled)
        calls: list[Call] = []
        for _ in range(_MOST_STEPS_PER_PHOTO if observation.settled else 1):
            believed = self._support.is_enough(self._explanation, observation.t)
            if not (believed or (observation.settled and self._explanation.patience_s < math.inf)):
                break
            calls += self._act(self._explanation, self._oriented(settled))
            self._support = Support()
            self._reconsider(settled)
        if observation.sight is not Sight.FRAME or observation.t < self._unsighted_t:
            self._unsighted_t = observation.t
        self.status = _SIGHT_STATUS.get(observation.sight) or self._status(observation.t)
        return calls

    def _oriented(self, settled: View) -> View:
        return settled.mirrored() if self._mirrored else settled

    def _reconsider(self, settled: View) -> None:
        view = self._oriented(settled)
        self._strays = {cell for cell in self._strays if not view.shows_empty(cell) and _is_stray(view, cell)}
        self._explanation = self._explain(view)
        landings = hidden_landings(view, self.round.position if self.round else Position())
        self._hidden_t = min((view.hidden_since[cell] for cell in landings), default=math.inf)

    def _explain(self, view: View) -> Explanation:
        if self.round is None:
            return explain_first_sight(self.variant, view, self._stored)
        explain = explain_after_end if self.round.outcome else explain_in_play
        explanation = explain(self.round, view.without(self._strays))
        if self._hold:
            explanation = self._hold.explain(self.round, view, explanation)
        legal = isinstance(explanation, why.Played | why.PutRight | why.Emptied)
        if not legal and _is_mirrored(view, self._hold.standing if self._hold else self.round.position):
            return why.Mirrored(patience_s=why.MIRROR_S)
        return explanation

    def _act(self, explanation: Explanation, view: View) -> list[Call]:
        match explanation:
            case why.Played(plies, inferred, either_started):
                calls = self._play(plies, inferred=inferred)
                if either_started and self.round and not self.round.outcome:
                    self.round = Round.starting_at(replace(self.round.position, turn=None), self.variant)
                return calls
            case why.Fouled(foul, after):
                return self._play(after) + self._hold_for(foul, view)
            case why.Unexplained():
                return self._hold_for(None, view)
            case why.PutRight(plies, inferred):
                resumed: list[Call] = [Resumed()] if self.foul else []
                self._hold = None
                return resumed + self._play(plies, inferred=inferred)
            case why.PlayedOn(plies, inferred) if self._hold:
                return self._play_on(self._hold.standing, plies, inferred=inferred)
            case why.Emptied():
                return self._start_round()
            case why.Found(position, playable=True):
                self.round, self._stored = Round.starting_at(position, self.variant), None
                return [Joined(position)]
            case why.Found(position):
                self._stored = position
            case why.Mirrored():
                self._mirrored = not self._mirrored
        return []

    def _play(self, plies: Plies, *, inferred: bool = False) -> list[Call]:
        if self.round is None or not plies:
            return []
        self.round = self.round.play(*plies)
        calls: list[Call] = [(Pop if ply.pop else Move)(ply.side, ply.column, inferred) for ply in plies]
        return calls + self._end_round(self.round.outcome)

    def _play_on(self, standing: Position, plies: Plies, *, inferred: bool) -> list[Call]:
        agreed = replace(standing, turn=plies[0].side)
        self.round, self._hold, self._irregular = Round.starting_at(agreed, self.variant), None, True
        return [Resumed(agreed), *(self._end_round(self.round.outcome) or self._play(plies, inferred=inferred))]

    def _hold_for(self, foul: Foul | None, view: View) -> list[Call]:
        if self.round is None:
            return []
        legal, before = self.round.position, self._hold
        is_new = foul is not None and (before is None or before.is_another(foul, legal, view))
        self._hold = Hold.begin(foul if is_new or before is None else before.foul, legal, view)
        if foul and foul.kind in STRAY_DISC_FOULS:
            self._strays |= {cell for cell in foul.cells if legal[cell] is None}
        return [foul] if foul and is_new else []

    def _end_round(self, outcome: Outcome | None) -> list[Call]:
        if outcome is None:
            return []
        self.match = self.match.after(outcome)
        end = RoundEnd(outcome, self._irregular)
        return [end, MatchEnd(self.match.winner)] if self.match.winner else [end]

    def _start_round(self) -> list[Call]:
        under_way = self.round is not None and self.round.outcome is None and self.round != Round(self.variant)
        calls = self._end_round(Outcome(Result.ABANDONED) if under_way else None)
        if self.match.winner:
            self.match, self._mirrored = Match(self.match.first_to), False
        self.round, self._hold, self._stored, self._irregular = Round(self.variant), None, None, False
        return calls

    def _status(self, t: float) -> Status:
        if self._hold:
            return Status.HELD if self._hold.foul else Status.UNEXPLAINED
        if self.round is None and self._stored:
            return Status.PLEASE_EMPTY
        if self.round and self.round.outcome:
            return Status.ROUND_OVER
        blocked_s = t - max(self._hidden_t, self._unsighted_t)
        return Status.BLOCKED if blocked_s > _BLOCKED_AFTER_S else Status.WATCHING


def _is_stray(view: View, cell: Cell) -> bool:
    """False once discs have piled up to it inside the frame."""
    return cell not in CELLS or view.position()[cell] is None


def _is_mirrored(view: View, position: Position) -> bool:
    if len(view.hidden()) > _MOST_HIDDEN_FOR_MIRROR or not view.lost(position):
        return False
    mirrored = view.mirrored()
    all_there = len(view.discs) >= position.count() and not mirrored.lost(position)
    return all_there and len(mirrored.added(position)) <= _MOST_ADDED_FOR_MIRROR
