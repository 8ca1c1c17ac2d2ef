"""Follows the discs of a trial as the judge would, and weighs how well they could be seen."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from referee.judge import fitted
from referee.judge.board import EMPTY, Board
from referee.judge.tracking import History, Tracker
from referee.judge.tracking.risks import level_of, of_holes
from referee.rehearsal.advice import advice_for, say_unseen
from referee.rehearsal.conditions import Conditions
from referee.rehearsal.picture import draw_weak_holes
from referee.rehearsal.steps import RehearsalStep, RehearsalSteps
from referee.rehearsal.troubles import Troubles
from referee.rules import CLASSIC
from referee.sheet.lineup import Colours
from referee.words import Message, Words
from vision import Frame, Observation
from vision.arrays import COLUMNS, ROWS, Array

_LOOKALIKE_WEIGHT = 4  # how many times the worst holes' risk is added where the backdrop is a disc's colour
_LEAST_FOR_A_LOOKALIKE = 1.25  # of what is bearable: such a disc is known only by its fall, which an arm may hide
_FOR_A_MISREADING = 2.0  # the same, in a hole that has been misread, however sure the nets were
LONGEST_S = 300  # one that is forgotten must not keep the referee from its games


class Readiness(StrEnum):
    READY = auto()
    RISKY = auto()
    UNKNOWN = auto()

    @property
    def words(self) -> Words:
        return _WORDS[self]


_WORDS = {
    Readiness.READY: Message("Ready. The referee can be left alone here."),
    Readiness.RISKY: Message("Risky. The referee will make mistakes here."),
    Readiness.UNKNOWN: Message("The referee has not seen enough to say."),
}


@dataclass(frozen=True)
class Assessment:
    verdict: Readiness
    troubles: Troubles
    done: frozenset[RehearsalStep]
    margin: float | None  # how many times as much risk could be borne. Under 1 is risky.
    weak_holes: list[tuple[int, int]]  # columns and rows, from 1 at the bottom left of the picture

    @property
    def advice(self) -> dict[str, Words]:
        """What to do, by the name of the trouble, or of the step that was not seen."""
        return advice_for(self.troubles) | say_unseen(self.done)


class Rehearsal:
    """One trial of a set-up, which must be given each frame that is looked at. It records nothing."""

    def __init__(self) -> None:
        self.steps = RehearsalSteps()
        self._tracker = Tracker(CLASSIC)
        self._conditions = Conditions()
        self._worst = np.zeros((ROWS, COLUMNS))  # each hole's chance of being misread, when those were highest
        self._misread = np.zeros((ROWS, COLUMNS), bool)  # the holes about which the tracker has changed its mind
        self._pictured: tuple[Array, Array] | None = None  # the fullest board with nobody in front, and its holes
        self._most_shown = 0
        self._times: tuple[float, ...] = ()  # the first and the latest

    def see(self, frame: Frame, observation: Observation) -> None:
        tracker = self._tracker
        self._times = (*self._times[:1], observation.t)
        said = tracker.given
        for history in tracker.see(observation):
            self.steps.follow(history)
            self._note_second_thoughts(said, history)
            said = tracker.given
        self._worst = max(self._worst, tracker.risks.holes, key=level_of)
        empty = np.array([[content == EMPTY for content in column[:ROWS]] for column in self.board.columns]).T[::-1]
        self._conditions.note(frame, observation, empty)
        if self._conditions.somebody_was_behind:
            self.steps.done.add(RehearsalStep.BEHIND)
        if frame.image_bgr is not None and observation.evidence and observation.holes_px is not None:
            self.steps.done.add(RehearsalStep.FRAME)
            in_view, discs = map(of_holes, (observation.evidence.in_view, observation.evidence.readings.disc > 0))
            if (shown := (in_view * (1 + (discs & ~empty))).sum()) > self._most_shown:
                self._pictured = (frame.image_bgr, observation.holes_px)
                self._most_shown = shown

    @property
    def is_over(self) -> bool:
        return self.steps.finished or (bool(self._times) and self._times[-1] - self._times[0] > LONGEST_S)

    @property
    def board(self) -> Board:
        """The discs as the camera has them."""
        return self._tracker.given.board

    @property
    def colours(self) -> Colours:
        return self._tracker.colours

    def assess(self) -> Assessment:
        steps = self.steps
        risks = self._risks()
        troubles = Troubles.of(self._conditions, steps)
        level = level_of(risks)
        if level > 1:
            troubles = troubles.with_causes_of(risks > 1, self._conditions, steps, self.colours)
        verdict = Readiness.READY if steps.are_enough else Readiness.UNKNOWN
        if advice_for(troubles):
            verdict = Readiness.RISKY
        holes = [(column + 1, ROWS - row) for row, column in np.argwhere(self._weak_holes()).tolist()]
        return Assessment(
            verdict, troubles, frozenset(steps.done), round(1 / level, 2) if level else None, sorted(holes)
        )

    def picture(self) -> Array | None:
        """Draws the board with its weak holes marked. It gives None if the board has never been seen."""
        return self._pictured and draw_weak_holes(*self._pictured, self._weak_holes())

    def _note_second_thoughts(self, said: History, now: History) -> None:
        earlier, later = ({change for event in each.events for change in event.changes} for each in (said, now))
        for (column, row), _ in earlier - later:
            if row <= ROWS:
                self._misread[-row, column - 1] = True

    def _risks(self) -> Array:
        """Gives each hole's risk, as a share of what is bearable. A disc that can't be seen at all raises no chance."""
        likeness = sum(self._conditions.likeness(disc.rgb) for disc in self.colours if disc)
        lookalike = max(_LOOKALIKE_WEIGHT * level_of(self._worst), _LEAST_FOR_A_LOOKALIKE * fitted.RISKY)
        return np.asarray((self._worst + lookalike * likeness) / fitted.RISKY + _FOR_A_MISREADING * self._misread)

    def _weak_holes(self) -> Array:
        return (self._risks() > 1) | self._conditions.hidden_holes
