"""When each cell was in view."""

from __future__ import annotations

import numpy as np

from referee.judge import tuning
from referee.judge.board import PLACES
from referee.judge.tracking.places import FROM_CAMERA, NOWHERE, Span
from vision import Observation
from vision.arrays import Array


class Sightings:
    def __init__(self) -> None:
        self.t = -np.inf
        self.passed_s = 0.0  # since the picture before, unless that was long ago
        self.in_view = NOWHERE
        self.damaged = False  # the latest picture may show a cell as it once was
        self.in_stills = False  # any time may have passed since the picture before
        self.seen_t = np.full(len(PLACES), -np.inf)
        self.whole_t = -np.inf  # of the last picture before this one that was not damaged
        self._hidden = np.full((len(PLACES), 2), -np.inf)

    @property
    def unseen(self) -> Array:
        """The cells that have been hidden for long enough to have changed."""
        return np.asarray(self.t - self.seen_t > tuning.UNSEEN_S)

    def note(self, observation: Observation) -> None:
        evidence, self.whole_t = observation.evidence, self.whole_t if self.damaged else self.t
        self.t, self.passed_s = observation.t, min(observation.t - self.t, tuning.UNSEEN_S)
        self.in_view = evidence.in_view[FROM_CAMERA] if evidence else NOWHERE
        self.damaged, self.in_stills = bool(evidence and evidence.damaged), observation.settled
        if (unseen := self.unseen).any():
            self._hidden[unseen, 0], self._hidden[unseen, 1] = self.seen_t[unseen], self.t
        self.seen_t[self.in_view] = self.t

    def forget(self) -> None:
        self._hidden[:] = -np.inf

    def last_hidden(self, index: int) -> Span:
        after_t, before_t = self._hidden[index].tolist()
        return after_t, before_t
