"""Joins the tracker to the rulings, and keeps the scoresheet."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce

from referee.judge import tuning
from referee.judge.board import Board, BoardEvent, Kind, mirror
from referee.judge.correcting import after_a_pause, corrected, taken_up
from referee.judge.rulings import Ruling, Waiting, retraction, ruling_after
from referee.judge.rulings.doubt import given_up
from referee.judge.rulings.overrun import next_match_begun, overrun
from referee.judge.status import LooseDiscs, Status
from referee.judge.tracking import History, Tracker
from referee.judge.tracking.commit_rule import restated_length
from referee.rules import Cell
from referee.sheet import (
    CallPair,
    ColoursSeen,
    Correction,
    Entry,
    Joined,
    Leave,
    MatchStart,
    Move,
    NextPair,
    Pop,
    Resumed,
    RoundStart,
    Scoresheet,
    Unclaimed,
)
from referee.sheet.lineup import Colours
from vision import Observation, Sight

# The colours' names may change until this many discs have been seen. After that a change of light must not rename them.
_PLIES_TO_NAME_COLOURS = 4
_SIGHT_STATUS = {
    Sight.NO_FRAME: Status.SEARCHING,
    Sight.TOO_DARK: Status.TOO_DARK,
    Sight.NO_PICTURE: Status.CAMERA_LOST,
}


class Judge:
    """Makes the calls. Feed it every observation in order, and `sheet` and `status` say how things stand."""

    def __init__(self, start: MatchStart | Scoresheet | None = None, *, from_behind: bool = False) -> None:
        """Starts a match, or takes up the unfinished one on a scoresheet."""
        start = start or MatchStart()
        sheet = start if isinstance(start, Scoresheet) else Scoresheet().after(start)
        self._opening = start if isinstance(start, MatchStart) else None  # announced with the first call
        self._tracker = Tracker(sheet.variant, sheet.lineup.colours)
        self._sight = Sight.NO_FRAME
        # The ruling is on these events, from this start.
        self._events: tuple[BoardEvent, ...] = ()
        self._start = self._ruling = Ruling(sheet, mirrored=from_behind)
        self.paused = False  # the discs are followed, but nothing is called
        self.next_pair = NextPair()
        if sheet.round and not sheet.unclaimed:
            ruling = taken_up(sheet)
            self._start_from(replace(ruling, seen=ruling.seen.mirrored(), mirrored=True) if from_behind else ruling)

    @property
    def sheet(self) -> Scoresheet:
        return self._ruling.sheet

    @property
    def from_behind(self) -> bool:
        """Whether the camera sees column 1 on the right."""
        return self._ruling.mirrored

    @property
    def overruled(self) -> tuple[Cell, ...]:
        """The cells in which a person's word stands against the camera's."""
        cells = (mirror(cell) if self.from_behind else cell for cell in self._tracker.overruled())
        return tuple(cell for cell in cells if cell in self.sheet.overruled)

    @property
    def loose_discs(self) -> LooseDiscs | None:
        """The discs in the board, if they are not part of any round."""
        ruling = self._ruling
        if ruling.waiting is None:
            return None
        first, second = (
            own or seen for own, seen in zip(self.sheet.lineup.colours, self._tracker.colours, strict=True)
        )
        return LooseDiscs(ruling.board.position, (first, second), ruling.waiting is Waiting.EARLIER_MATCH)

    @property
    def status(self) -> Status:
        if self._sight is not Sight.FRAME:
            return _SIGHT_STATUS[self._sight]
        if self.paused:
            return Status.WATCHING
        if self.sheet.foul:
            return Status.HELD
        if self._ruling.waiting:
            return Status.PLEASE_EMPTY
        if self.sheet.outcome:
            return Status.ROUND_OVER
        if self._tracker.hidden_s() > tuning.STRAY_S:
            return Status.BLOCKED
        return Status.UNEXPLAINED if self._tracker.unexplained() > 1 else Status.WATCHING

    @property
    def view_is_poor(self) -> bool:
        """Whether the holes are so hard to read that calls are likely to go wrong."""
        return self._tracker.risks.are_high

    def consider(self, observation: Observation) -> list[Entry]:
        """Takes in the next observation, and gives the entries that it brings."""
        self._sight = observation.sight
        histories = self._tracker.see(observation)
        return [entry for history in histories if not self.paused for entry in self._follow(history)]

    def resume(self) -> list[Entry]:
        """Ends a pause, and gives the entries that follow from how the discs now lie."""
        was_paused = self.paused
        self.paused = False
        if not was_paused:
            return []
        leader = self._tracker.leader
        entries = self._write(after_a_pause(self._ruling, leader.board if leader.events else self._ruling.seen))
        self._start_from(self._ruling)
        return entries

    def correct(self, correction: Correction, made_on: Scoresheet | None = None) -> list[Entry]:
        """Applies a person's correction, and gives the entries that it brings.

        `made_on` is the sheet that the person saw. Raises `RefusedError`, and then nothing has changed.
        """
        if isinstance(correction, NextPair):
            self.next_pair = correction
            return []
        if isinstance(correction, Leave):
            return self._give_up()
        discs = self._tracker.leader.board if self._sight is Sight.FRAME else Board()
        before = self._ruling
        ruling = corrected(self._ruling, correction, made_on, discs)
        is_new_match = isinstance(correction, MatchStart | CallPair)
        entries = self._give_up() if is_new_match else []
        entries += self._write(ruling, as_asked=is_new_match)
        in_a_list = self.next_pair.starts is not None
        has_begun = bool(overrun(self.sheet))
        if (later := next_match_begun(self._ruling, in_a_list=in_a_list)).calls:
            is_new_match = True
            entries += self._write(later, as_asked=has_begun)
        only_names = (ruling.seen, ruling.hold, ruling.sheet.round) == (before.seen, before.hold, before.sheet.round)
        if is_new_match or not only_names:
            self._start_from(self._ruling)
        return entries

    def _give_up(self) -> list[Entry]:
        """Puts the round in doubt if a disc that nobody saw may have ended it, since nobody will play on."""
        unclear = self._tracker.unclear()
        ruling = replace(self._ruling, calls=())
        return [] if self.paused else self._write(given_up(ruling, unclear.mirrored() if ruling.mirrored else unclear))

    def _start_from(self, ruling: Ruling) -> None:
        """Makes this ruling the one from which later events are judged, and tells the tracker so."""
        self._start = self._ruling = ruling
        self._tell_tracker()
        sheet = ruling.sheet
        overruled = [mirror(cell) if ruling.mirrored else cell for cell in sheet.overruled]
        if sheet.round or ruling.waiting:
            self._tracker.start_from(ruling.seen, sheet.position.turn, overruled, sheet.variant)
        else:
            self._tracker.start_afresh(sheet.variant)
        self._events = self._tracker.given.events

    def _follow(self, history: History) -> list[Entry]:
        """Rules on what is new in this history.

        If it tells the past otherwise, the calls on that are retracted first.
        """
        entries = []
        restated = restated_length(history.events, self._events)
        if history.events[:restated] != self._events:
            meant = reduce(ruling_after, map(self._tracker.certainty.told, history.events[:restated]), self._start)
            entries += self._write(replace(meant, calls=retraction(self.sheet, meant.sheet)))
        self._events = history.events[:restated]
        for event in history.events[restated:]:
            if event.kind is Kind.EMPTIED:
                self._start = self._ruling
                self._events = ()
            told = replace(self._tracker.certainty.told(event), new_colour=self._tracker.is_new_colour(event))
            entries += self._write(ruling_after(self._ruling, told))
            self._events += (event,)
        return entries

    def _write(self, ruling: Ruling, *, as_asked: bool = False) -> list[Entry]:
        """Puts a ruling's calls on the sheet, after the match's opening and the colours if those are news."""
        sheet = self.sheet
        entries = list[Entry]()

        def note_colours() -> None:
            nonlocal sheet
            if colours := self._new_colours(sheet):
                entries.append(ColoursSeen(colours, sheet.lineup.side_kept_under(colours)))
                sheet = sheet.after(entries[-1])

        for call in ruling.calls:
            if self._opening and not isinstance(call, MatchStart):
                entries.append(self._opening)
            self._opening = None
            follows_a_win = isinstance(call, MatchStart) and sheet.match.winner and not as_asked
            if isinstance(call, Move | Pop | Joined | Resumed | RoundStart | Unclaimed):
                note_colours()
            entries.append(self._match_after(sheet) if follows_a_win else call)
            sheet = sheet.after(entries[-1])
        if as_asked:  # the pair is to be told its colours, and the next call may be long in coming
            note_colours()
        self._ruling = replace(ruling, sheet=sheet)
        self._tell_tracker()
        return entries

    def _match_after(self, won: Scoresheet) -> MatchStart:
        """Gives the start of the next match: that of the list's next pair, or else a rematch."""
        starts = self.next_pair.starts
        return won.followed_by(starts[won.match.winner is not won.lineup.first]) if starts else won.rematch()

    def _tell_tracker(self) -> None:
        self._tracker.starter = self.sheet.due_to_start
        self._tracker.round_over = self.sheet.outcome is not None

    def _new_colours(self, sheet: Scoresheet) -> Colours | None:
        """Gives the colours that the tracker sees, if their names are news and may still change."""
        lineup = sheet.lineup
        first, second = self._tracker.colours
        if all(lineup.colours) and sum(lineup.turns) >= _PLIES_TO_NAME_COLOURS:
            return None
        colours = (first or lineup.colours[0], second or lineup.colours[1])
        return colours if [c and c.name for c in colours] != [c and c.name for c in lineup.colours] else None
