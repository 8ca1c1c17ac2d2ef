"""How well a story fits the spells, in nats. It depends on those two alone, and on nothing that was thought before."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from referee.judge import tuning
from referee.judge.board import PLACES
from referee.judge.tracking.chances import change_log_odds, look_log_odds, missed_glimpses
from referee.judge.tracking.places import CONTENTS, EACH, ON_THE_FLOOR
from referee.judge.tracking.spells import KEPT_SPELLS, Spells
from referee.judge.tracking.story import AFTER, BEFORE, CONTENT
from vision.arrays import Array
from vision.tuning import PLAIN

# From one content to another: 0 for no change, else 1 more than its place among `change_log_odds`.
KINDS_OF_CHANGE = np.array([[0, 1, 1], [2, 0, 3], [2, 3, 0]])
_SPELLS = np.arange(KEPT_SPELLS)
_CELLS = EACH[:, None]


class Alternatives(NamedTuple):
    """To a story's last word on each cell. Each array is by cell and content."""

    changed: Array  # what is gained if the cell has come to hold that since
    spell: Array  # the one that began then; -1 if it must have come unseen
    misread: Array  # what is gained if the last word should have been that
    refilled: Array  # by cell alone: what is gained if its disc was false, and a like one has come since


class Likelihood:
    def __init__(self, spells: Spells) -> None:
        self.spells = spells
        self.looks = np.zeros((len(PLACES), KEPT_SPELLS, len(CONTENTS)))
        self._changes = np.zeros((*self.looks.shape, len(CONTENTS)))
        self._unshown = np.zeros(self.looks.shape[:2])

    def latest(self) -> Array:
        """What the latest spells count for."""
        return np.column_stack([self.looks[:, 0, 1:], self._changes[:, 0, 0, 1], self._changes[:, 0, 1, 0]])

    def weigh(self) -> None:
        spells = self.spells.all
        previous = np.roll(spells, -1, axis=1)
        previous["seen_s"][:, -1] = 0
        odds = (tuning.GAIN * look_log_odds(spells, previous)).clip(-tuning.MOST_FOR_A_LOOK, tuning.MOST_FOR_A_LOOK)
        # A disc that nobody saw come, and that now looks otherwise, may have been what is behind the hole.
        best, found = odds.max(axis=2, keepdims=True), (spells["after_t"] == -np.inf) & (spells["before_t"] > -np.inf)
        share = ((_SPELLS == 0) * spells["mean_look"] / (1.5 * PLAIN)).clip(tuning.FIRST_LOOK_SHARE, 1)
        odds -= best.clip(0) * ((1 - share) * found)[..., None]
        # Whatever a person says is there, a disc of another colour would have shown as it came.
        odds = np.where(spells["overruled"][..., None], (odds - best) * (spells["look"] > 0)[..., None], odds)
        self.looks[..., 1:] = odds * (spells["seen_s"] > 0)[..., None]
        self._unshown = tuning.UNSHOWN * ((spells["seen_s"] > 0) & ~spells["overruled"])
        changes = tuning.GAIN * change_log_odds(spells).clip(-5) * (previous["seen_s"] > 0)[..., None]
        # A fall towards what has always looked like a disc shows that it was none.
        like_a_disc = np.roll(found, -1, axis=1) & (previous["mean_look"] > 0)
        fall = (spells["passage"][..., 0] / 2).clip(0, tuning.LOSS)
        np.maximum(
            changes[..., 0],
            fall,
            out=changes[..., 0],
            where=like_a_disc & (spells["look"] > 0) & (fall > tuning.SEEN_FALL * 2),
        )
        # What came and went with no fall may have been something behind the hole, however much it looked the part.
        bare = changes + missed_glimpses(spells)
        phantom = bare[:, 1:, 0] + self.looks[:, 1:, 1:].max(axis=2) + bare[:, :-1, 1] - tuning.MISREAD
        phantom -= spells["passage"][:, 1:, 0].clip(0, tuning.LOSS)
        between_holes = np.maximum(spells["mean_look"][:, :-1], previous["mean_look"][:, 1:]) < 0
        self.looks[:, 1:, 0] = phantom.clip(0) * between_holes
        self._changes = np.concatenate([np.zeros_like(changes[..., :1]), changes], axis=2)[..., KINDS_OF_CHANGE]

    def of(self, stories: Array) -> Array:
        spells = self.spells.all
        at_end = (stories[:, BEFORE, :, None, :-1] > spells["seen_t"][..., None]).sum(axis=3)
        at_start = np.maximum(at_end, (stories[:, AFTER, :, None, :-1] >= spells["before_t"][..., None]).sum(axis=3))
        contents = stories[:, CONTENT].astype(int)
        start, end = (np.take_along_axis(contents, at, axis=2) for at in (at_start, at_end))
        sudden = (at_start > at_end) & np.take_along_axis(stories[:, AFTER] == stories[:, BEFORE], at_end, axis=2)
        within = self.looks[_CELLS, _SPELLS, end] - self._unshown * np.maximum(start != end, sudden / 2)
        between = self._changes[_CELLS, _SPELLS[:-1], end[..., 1:], start[..., :-1]]
        return np.asarray(within.sum(axis=(1, 2)) + between.sum(axis=(1, 2)))

    def alternatives(self, story: Array, in_view: Array, after_t: float = -np.inf) -> Alternatives:
        spells, (held, earlier) = self.spells.all, story[CONTENT, :, :2].T.astype(int)
        since = spells["before_t"] > story[BEFORE, :, :1]
        gains = np.cumsum(self.looks - self.looks[EACH, :, held][..., None], axis=1)
        shown = np.where(since[..., None], gains + self._changes[EACH, :, held], -np.inf)
        below_t = np.where(ON_THE_FLOOR | (np.roll(held, 1) == 0) | (held > 0), -np.inf, np.roll(story[AFTER, :, 0], 1))
        shown[
            spells["before_t"] <= below_t.clip(after_t)[:, None]
        ] = -np.inf  # no disc comes before the one that it lies on
        unshown = (gains[:, 0] - self._unshown[:, :1]) * in_view[:, None]
        changed = np.maximum(shown.max(axis=1), unshown)
        changed[EACH, held] = 0
        worded = since.sum(axis=1).clip(0, KEPT_SPELLS - 1)
        began = self._changes[EACH, worded, earlier]
        misread = gains[EACH, worded] + began - began[EACH, held][:, None]
        refilled = misread[:, 0] + np.where(since, self._changes[:, :, 0, 1] - gains[..., 0], -np.inf).max(axis=1)
        return Alternatives(changed, np.where(changed == unshown, -1, shown.argmax(axis=1)), misread, refilled)
