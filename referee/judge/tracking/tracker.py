"""Keeps the rival histories up with the evidence, and gives out the events that are likely enough."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from referee.judge import tuning
from referee.judge.board import PLACES, Board, BoardEvent, Kind, Unclear
from referee.judge.tracking.certainty import Certainty
from referee.judge.tracking.chances import Chances, codes
from referee.judge.tracking.commit_rule import CommitRule
from referee.judge.tracking.explaining import Explainer
from referee.judge.tracking.history import History
from referee.judge.tracking.risks import Risks
from referee.judge.tracking.rivals import Rivals, rivals_for
from referee.judge.tracking.sightings import FROM_CAMERA, NOWHERE, Sightings, index_of
from referee.rules import Cell, Side, Variant
from referee.sheet.lineup import Colours
from vision import Observation
from vision.evidence import Readings
from vision.reading.palette import Palette


class Tracker:
    """Follows what happens in the board, from one observation to the next. `given` is what it has given out so far."""

    def __init__(self, variant: Variant, colours: Colours = (None, None)) -> None:
        self.given = History(variant)  # since the last emptying or correction
        # What the rulings expect.
        self.starter: Side | None = None
        self.round_over = False
        self._chances = Chances(Palette.of_colours(colours))
        self._sightings = Sightings()
        self.risks = Risks()
        self.certainty = Certainty(self._chances)
        self._commit_rule = CommitRule(self._sightings, self.is_new_colour)
        self._rivals = Rivals((self.given,))
        self._last_round = self._chances.palette
        self._opening: History | None = None  # one that is known, and has only to be given out
        self._readings: Readings | None = None
        self._grounds: tuple[object, ...] = ()  # of the last search
        self._searched_t = -np.inf

    @property
    def leader(self) -> History:
        return self._rivals.leader

    @property
    def colours(self) -> Colours:
        return self._chances.remembered.colours

    def see(self, observation: Observation) -> Iterator[History]:
        """Yield each account that is now ready. It tells more than the last, or tells it otherwise."""
        evidence = observation.evidence
        sightings = self._sightings
        changed = NOWHERE
        passed_s = min(observation.t - sightings.t, tuning.UNSEEN_S)
        if evidence is None:
            sightings.note_nothing(observation.t)
            return
        if opening := self._opening:
            self._start_with(opening)
            yield opening
        if evidence.readings is not self._readings:
            self._readings = evidence.readings
            changed = self._chances.take(evidence.readings)
        sightings.damaged = evidence.damaged
        sightings.in_stills = observation.settled
        in_view, moving = evidence.in_view[FROM_CAMERA], evidence.moving[FROM_CAMERA]
        sightings.note(observation.t, in_view, moving, changed, self._chances.disc)
        self.certainty.note_picture(in_view)
        self.risks.note(observation.t, evidence)
        self._search(at_once=observation.settled or bool(changed.any()) or sightings.has_news)
        waited_s = np.inf if observation.settled else passed_s  # no second look follows a photo
        while ready := self._commit_rule.ready(self._rivals, self.given, waited_s, round_over=self.round_over):
            told = self._give_out(ready)
            yield told
            if self.given is told:  # else it stopped at an emptying, and there may be more
                return
            waited_s = waited_s if observation.settled else 0

    def start_from(self, board: Board, turn: Side | None, overruled: Collection[Cell], variant: Variant) -> None:
        """Go on from what a person or the record says, which outweighs all that was seen before."""
        said = np.array([cell in overruled for cell in PLACES])
        self._chances.note_stated(codes(board), said)
        self._sightings.forget(said)
        self.certainty.note_stated()
        found = History(variant).after(BoardEvent(Kind.FOUND, Board().changes_to(board), -np.inf, -np.inf))
        self._start_with(replace(found, turn=turn, stored=found.stored or self.round_over))

    def start_afresh(self, variant: Variant) -> None:
        """Start as at first sight. But a board that was last seen empty may have had a first disc dropped in since."""
        last = self._opening or self.leader
        t = self._sightings.t
        self._chances.note_stated(NOWHERE, NOWHERE)
        self._start_with(History(variant))
        if last.events and not last.board.count():
            self._opening = self.given.after(BoardEvent(Kind.FOUND, (), t, t))

    def is_new_colour(self, event: BoardEvent) -> bool:
        """Whether the event is one of a round's first two discs, and unlike its side's in the last round."""
        if event.kind is not Kind.LANDED or event not in self.leader.events[1:3]:
            return False
        other = self._last_round.are_other_colours(self._chances.embeddings[[index_of(event.cell)]])
        return bool(other[0, int(event.side is Side.B)])

    def overruled(self) -> list[Cell]:
        """Gives the cells in which a person has overruled the camera, and the camera still sees otherwise."""
        cells = np.flatnonzero(self._chances.overruled).tolist()
        return [PLACES[index] for index in cells if self._chances.look_of(index) != self.given.board.contents[index]]

    def unclear(self) -> Unclear:
        return self.certainty.unclear(self.given.board, self._sightings.unseen)

    def unexplained(self) -> int:
        """Counts the cells that have changed, and now plainly hold something that the leading history does not."""
        chances = self._chances
        against = np.where(codes(self.leader.board) > 0, -chances.disc, chances.disc) > tuning.PLY / 2
        return int(np.count_nonzero(against & chances.has_changed & ~chances.overruled & self._sightings.in_view))

    def hidden_s(self) -> float:
        """Gives the time for which a disc could have landed unseen."""
        seen_t = self._sightings.seen_t
        return self._sightings.t - min((seen_t[index_of(cell)] for cell in self.given.board.landings()), default=np.inf)

    def _start_with(self, history: History) -> None:
        self.given = history
        self._rivals = Rivals((history,))
        self._opening = None
        self._grounds = ()

    def _search(self, *, at_once: bool) -> None:
        """Find the rivals afresh, if there is anything new to go by. Readings that only waver can wait a moment."""
        sightings = self._sightings
        unseen = self._sightings.unseen
        grounds = (sightings.fallen_columns, self.given, self._chances.gist, unseen.tobytes())
        at_once |= grounds[:2] != self._grounds[:2] or self.leader is not self.given
        if grounds != self._grounds and (at_once or sightings.t - self._searched_t > tuning.SEARCH_EVERY_S):
            self._grounds = grounds
            self._searched_t = sightings.t
            given, leading = codes(self.given.board), codes(self.leader.board)
            self._chances.sort_by_colour(given, leading, unseen, int(self.starter is Side.B))
            self.certainty.note_fits(self.given.board)
            explainer = Explainer(sightings, self._chances, self.given, self.starter, self.round_over)
            self._rivals = rivals_for(explainer, self.certainty, self.leader)

    def _give_out(self, history: History) -> History:
        """Make this the given history, but no further than an emptying, at which the histories start afresh."""
        fresh = [n for n, event in enumerate(history.events) if n and event.kind is Kind.EMPTIED]
        told = history.up_to(fresh[0] + 1) if fresh else history
        for event in told.events[len(self.given.events) :]:
            if event.kind is Kind.LANDED and event.fall:
                self._sightings.note_drop(seen=event.fall > 0)
        self.certainty.note_given(told, self.given)
        if self.given.events and not history.events[0].changes and self.given.events[0].changes:
            self._chances.remembered = self._last_round  # discs that were never there have no colour to teach
        self.given = told
        if fresh:
            self._last_round = self._chances.remembered
            self._rivals = Rivals((History(told.variant).after(*self.leader.events[fresh[0] :]),))
            self.given = self.leader.up_to(1)
        given = codes(self.given.board)
        self._chances.note_given(given)
        self._chances.first_sight.note_belief((given > 0) & (not self.given.stored), codes(self.leader.board) == 0)
        return told
