"""Keeps the scoresheet, and acts on an explanation once it has held for long enough."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import reduce

from referee.judge import explanations as why
from referee.judge.between_rounds import explain_after_end, explain_first_sight
from referee.judge.correcting import Overruled, entries_for
from referee.judge.explanations import Explanation, Support
from referee.judge.hold import STRAY_DISC_FOULS, Hold, explain_recalled
from referee.judge.in_play import explain_in_play
from referee.judge.orders import Plies, hidden_landings
from referee.judge.orientation import Orientation, is_mirrored
from referee.judge.settling import Settling
from referee.judge.status import Status
from referee.judge.view import View
from referee.rules import CELLS, Cell, Position, Round
from referee.sheet import (
    ColoursSeen,
    Correction,
    Entry,
    Foul,
    Joined,
    MatchEnd,
    MatchStart,
    Move,
    Pop,
    Rename,
    Resumed,
    RoundEnd,
    RoundStart,
    Scoresheet,
    SwapSides,
)
from referee.sheet.players import Colours
from referee.sheet.scoresheet import ABANDONED
from vision import Observation, Sight

# An arm that reaches across is not worth a word.
_BLOCKED_AFTER_S = 1.5
# One photo can need several steps: the frame was emptied, a round began, and it was won.
_MOST_STEPS_PER_PHOTO = 4
# The colours' names may change until this many discs have been seen. After that a change of light must not rename them.
_PLIES_TO_NAME_COLOURS = 4
_SIGHT_STATUS = {
    Sight.NO_FRAME: Status.SEARCHING,
    Sight.TOO_DARK: Status.TOO_DARK,
    Sight.NO_PICTURE: Status.CAMERA_LOST,
}


class Judge:
    """Feed it every observation in order. `sheet` and `status` say how things stand."""

    def __init__(self, start: MatchStart | Scoresheet | None = None) -> None:
        """A scoresheet is an unfinished match to take up."""
        start = start or MatchStart()
        self.sheet = start if isinstance(start, Scoresheet) else Scoresheet().after(start)
        self.status = Status.SEARCHING
        self.orientation = Orientation()
        self._opening = start if isinstance(start, MatchStart) else None  # announced with the first call
        self._aligned = self._opening is not None  # the reader's sides are known to be the sheet's
        self._entries: list[Entry] = []
        self._settling, self._overruled = Settling(), Overruled()
        self._settled, self._colours = self._settling.view, self.sheet.lineup.colours
        self._hold: Hold | None = None
        self._stored: Position | None = None  # discs that the frame held at first, which were no game
        self._strays: set[Cell] = set()  # jammed or perched discs that have been flagged once
        self._turn_is_open = False  # the first discs were dropped out of sight, and either side may have started
        self._explanation: Explanation = why.Unchanged()
        self._support = Support()
        self._hidden_t = math.inf  # since when a disc could have landed unseen
        self._unsighted_t = math.inf  # the last time with no frame in sight, or else the start

    def consider(self, observation: Observation) -> list[Entry]:
        settled, self._colours = self._settling.view_after(observation), observation.colours
        if settled is not self._settled:
            self._settled = settled
            self._reconsider()
        for _ in range(_MOST_STEPS_PER_PHOTO if observation.settled else 1):
            believed = self._support.is_enough(self._explanation, observation.t)
            if not (believed or (observation.settled and self._explanation.patience_s < math.inf)):
                break
            self._act(self._explanation)
            self._support = Support()
            self._reconsider()
        if observation.sight is not Sight.FRAME or observation.t < self._unsighted_t:
            self._unsighted_t = observation.t
        self.status = _SIGHT_STATUS.get(observation.sight) or self._status(observation.t)
        return self._written()

    def correct(self, correction: Correction) -> list[Entry]:
        """Raises `RefusedError`, and then nothing has changed."""
        before, seen = self.sheet, self.orientation.view(self._settled)
        entries = entries_for(correction, before, self._view())
        self._overruled.note(correction, before, reduce(Scoresheet.after, entries, before), seen)
        self._write(*entries)
        if not isinstance(correction, Rename | SwapSides):
            self._hold, self._stored, self._turn_is_open, self._support = None, None, False, Support()
        self._reconsider()
        if self.status not in _SIGHT_STATUS.values():
            self.status = self._status(self._settled.t)
        return self._written()

    def realign(self) -> None:
        """The reader has been set up anew, and may now name the sides the other way."""
        self._settling, self._aligned = Settling(), not any(self.sheet.lineup.colours)

    def _view(self) -> View:
        return self._overruled.apply(self.orientation.view(self._settled), self.sheet.position)

    def _reconsider(self) -> None:
        position = self.sheet.position
        if not self._aligned:
            colours = self.sheet.lineup.colours
            self.orientation = self.orientation.refitted(self._settled, self._colours, position, colours)
        view = self._view()
        self._strays = {cell for cell in self._strays if not view.shows_empty(cell) and _is_stray(view, cell)}
        self._explanation = self._explain(view)
        self._hidden_t = min((view.hidden_since[cell] for cell in hidden_landings(view, position)), default=math.inf)

    def _explain(self, view: View) -> Explanation:
        round_ = self.sheet.round
        if round_ is None:
            # One disc in mid-air in an empty frame is likelier a flower behind the hole.
            self._strays = {cell for cell in view.discs if len(view.discs) == 1 and view.floats(cell)}
            return explain_first_sight(self.sheet.variant, view.without(self._strays), self._stored)
        if self._turn_is_open and not round_.outcome:
            round_ = Round.starting_at(replace(round_.position, turn=None), round_.variant)
        explanation = (explain_after_end if round_.outcome else explain_in_play)(round_, view.without(self._strays))
        if self._hold:
            explanation = self._hold.explain(round_, view, self._strays, explanation)
        elif self.sheet.foul:
            explanation = explain_recalled(self.sheet.foul, view, explanation)
        legal = isinstance(explanation, why.Played | why.PutRight | why.Emptied)
        if not legal and is_mirrored(view, self._hold.standing if self._hold else round_.position):
            return why.Mirrored(patience_s=why.MIRROR_S)
        return explanation

    def _act(self, explanation: Explanation) -> None:
        match explanation:
            case why.Played(plies, inferred, either_started):
                self._play(plies, inferred=inferred)
                self._turn_is_open = either_started
            case why.Fouled(foul, after):
                self._play(after)
                self._hold_for(foul)
            case why.Unexplained():
                self._hold_for(None)
            case why.PutRight(plies, inferred):
                self._hold = None
                if self.sheet.foul:
                    self._write(Resumed())
                self._play(plies, inferred=inferred)
            case why.PlayedOn(plies, inferred) if self._hold:
                self._write(Resumed(replace(self._hold.standing, turn=plies[0].side)))
                self._hold = None
                self._play(() if self.sheet.outcome else plies, inferred=inferred)
            case why.Emptied():
                self._start_round()
            case why.Found(position, playable=True):
                self._write(Joined(position))
            case why.Found(position):
                self._stored = position
            case why.Mirrored():
                self.orientation = replace(self.orientation, mirrored=not self.orientation.mirrored)

    def _start_round(self) -> None:
        if self.sheet.under_way:
            self._write(RoundEnd(ABANDONED, self.sheet.irregular))
        if self.sheet.match.winner:
            self._write(self.sheet.rematch())
        self._write(RoundStart())
        self._hold, self._stored, self._turn_is_open = None, None, False

    def _play(self, plies: Plies, *, inferred: bool = False) -> None:
        for ply in plies:
            if self.sheet.position.turn is ply.side.other:  # so the starter was guessed wrongly
                self._write(Joined(replace(self.sheet.position, turn=ply.side)))
            self._write((Pop if ply.pop else Move)(ply.side, ply.column, inferred))
            self._aligned, self._turn_is_open = self._aligned or all(self._colours), False

    def _hold_for(self, foul: Foul | None) -> None:
        view, legal = self._view(), self.sheet.position
        if foul and (self._hold.is_another(foul, legal, view) if self._hold else foul != self.sheet.foul):
            self._write(foul)
        self._hold = Hold.begin(self.sheet.foul, legal, view)
        if foul and foul.kind in STRAY_DISC_FOULS:
            self._strays |= {cell for cell in foul.cells if legal[cell] is None}

    def _write(self, *entries: Entry) -> None:
        """Each with what must come before it, and what follows from it."""
        for entry in entries:
            if self._opening and not isinstance(entry, MatchStart):
                self._entries.append(self._opening)
            self._opening = None
            if isinstance(entry, MatchStart):
                self.orientation = replace(self.orientation, mirrored=False)
            if isinstance(entry, Move | Pop | Joined | Resumed) and (colours := self._newly_named_colours()):
                self._write(ColoursSeen(colours))
            outcome, self.sheet = self.sheet.outcome, self.sheet.after(entry)
            self._entries.append(entry)
            if self.sheet.outcome and self.sheet.outcome != outcome and not isinstance(entry, RoundEnd):
                self._write(RoundEnd(self.sheet.outcome, self.sheet.irregular))
                if self.sheet.match.winner:
                    self._write(MatchEnd(self.sheet.match.winner))

    def _newly_named_colours(self) -> Colours | None:
        lineup, (first, second) = self.sheet.lineup, self.orientation.colours(self._colours)
        if all(lineup.colours) and sum(lineup.turns) >= _PLIES_TO_NAME_COLOURS:
            return None
        colours = (first or lineup.colours[0], second or lineup.colours[1])
        return colours if [c and c.name for c in colours] != [c and c.name for c in lineup.colours] else None

    def _written(self) -> list[Entry]:
        entries, self._entries = self._entries, []
        return entries

    def _status(self, t: float) -> Status:
        if self.sheet.foul:
            return Status.HELD
        if self._hold:
            return Status.UNEXPLAINED
        if self.sheet.round is None and self._stored:
            return Status.PLEASE_EMPTY
        if self.sheet.outcome:
            return Status.ROUND_OVER
        blocked_s = t - max(self._hidden_t, self._unsighted_t)
        return Status.BLOCKED if blocked_s > _BLOCKED_AFTER_S else Status.WATCHING


def _is_stray(view: View, cell: Cell) -> bool:
    """False once discs have piled up to it inside the frame."""
    return cell not in CELLS or view.position()[cell] is None
