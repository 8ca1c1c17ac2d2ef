"""The chance that each cell is empty, A or B, from the film net's latest readings. All else is judged by these."""

from __future__ import annotations

import numpy as np

from referee.judge import fitted, tuning
from referee.judge.board import EMPTY, PLACES, Board
from referee.judge.tracking.first_sight import FirstSight
from referee.judge.tracking.sightings import FROM_CAMERA, NOWHERE, below
from vision.arrays import Array
from vision.evidence import Readings
from vision.reading.palette import EMBEDDING_LENGTH, UNTOLD, Palette, shape_gaps
from vision.tuning import STRANGER

CONTENTS = EMPTY + "AB"
EACH = np.arange(len(PLACES))
_CODES = bytes.maketrans(CONTENTS.encode(), bytes(range(len(CONTENTS))))


def codes(board: Board) -> Array:
    """Gives, for each of `PLACES`, the index of its content in `CONTENTS`."""
    return np.frombuffer(board.contents.encode().translate(_CODES), np.uint8)


class Chances:
    """Turns readings into each cell's fit to each content. Arrays are in the order of `PLACES`, then of `CONTENTS`.

    Log odds are in nats, and calibrated.
    """

    def __init__(self, palette: Palette) -> None:
        self.palette = palette  # as fitted to the latest readings
        self.remembered = palette  # as the discs were when they were last believed in
        self.disc = np.zeros(len(PLACES))  # against an empty hole
        self.fits = np.zeros((len(PLACES), len(CONTENTS)))  # of each content, against an empty hole
        self.embeddings, self._as_they_came = np.zeros((2, len(PLACES), EMBEDDING_LENGTH))
        self.overruled = NOWHERE  # by a person, so that the cell's reading says nothing
        self.first_sight = FirstSight()
        self.has_changed = NOWHERE  # since it was first seen
        self._unaccounted = NOWHERE  # it has changed since an event was last given out
        self.gist = b""  # the readings, without what could not change the leading history

    def take(self, readings: Readings) -> Array:
        """Take new readings, and return the cells that have come to hold something else."""
        disc = (fitted.TRUST * readings.disc[FROM_CAMERA]).clip(-tuning.MOST_FOR_A_CELL, tuning.MOST_FOR_A_CELL)
        self.embeddings = readings.embeddings[FROM_CAMERA]
        seen = self.first_sight.seen
        refuted = self.first_sight.take(disc, self.embeddings)
        recoloured = (disc > 0) & (self.disc > 0) & (shape_gaps(self.embeddings, self._as_they_came) > STRANGER)
        changed = (seen & ((disc > 0) != (self.disc > 0))) | recoloured | (refuted & ~self.overruled)
        # A disc that comes to rest on a thing shows that the thing is a disc, whatever a person has said.
        changed |= self.overruled & (disc > 0) & below(changed & (disc > 0))
        self._as_they_came = np.where((changed | ~seen)[:, None], self.embeddings, self._as_they_came)
        self.disc = disc
        self.has_changed = self.has_changed | changed
        self._unaccounted = self._unaccounted | changed
        self.overruled = self.overruled & ~changed
        parts = (disc.clip(-tuning.WORTH_EXPLAINING, tuning.MOST_PROOF), self.embeddings[disc > 0, :-3].ravel())
        self.gist = bytes(np.ceil(np.concatenate(parts)).astype(int))
        return np.asarray(changed)

    def sort_by_colour(self, given: Array, leading: Array, unseen: Array, starter: int) -> None:
        """Work out the fits. The discs that have been given out, and still lead, tell which colour is which."""
        believed = np.where(given == leading, given, 0)
        disc = np.where(unseen | self.overruled, 0, self.disc)
        disc = np.minimum(disc, self.first_sight.ceilings)
        told = (believed > 0) & (disc > 0) & ~self._unaccounted
        others = ~told & (disc > np.where(leading > given, 0, tuning.PLY))
        discs = self._alike(told, believed) | others
        sides = np.where(told, believed.astype(int) - 1, UNTOLD)
        at_first_sight = leading.any() and not any(self.remembered.colours)  # the sides must not swap under it
        known = self.palette if at_first_sight else self.remembered
        self.palette = known.fitted(self.embeddings[discs], sides[discs], starter)
        # Whatever a person says was there, a disc of another colour would have shown as it came.
        coloured = (disc > 0) | (self.overruled & (believed == 0) & (self.disc > 0))
        is_new = (disc > 0) & self.remembered.are_other_colours(self.embeddings).all(axis=1)
        odds = disc + np.interp(disc, tuning.PAID_AT, tuning.PAID) * (self._unaccounted & ~is_new)
        self.fits = np.zeros_like(self.fits)
        self.fits[:, 1:] = odds[:, None] - self._unlikeness(disc) * coloured[:, None]

    def note_given(self, believed: Array) -> None:
        """Remember the colours. A known one is replaced only when both are in play, and it is clear which is new."""
        sides = np.isin((1, 2), believed[self.disc > 0])
        sides &= sides.all() | np.isnan(self.remembered.embeddings[:, 0])
        self.remembered = Palette(np.where(sides[:, None], self.palette.embeddings, self.remembered.embeddings))
        self._unaccounted = self._unaccounted & (believed != self.fits.argmax(axis=1))

    def note_stated(self, believed: Array, overruled: Array) -> None:
        """Notes that a person has said how the discs lie.

        The `overruled` cells say nothing until they change, or a disc rests on them.
        """
        self.overruled = overruled
        self._unaccounted = self.has_changed & ((self.disc > 0) != (believed > 0))
        self.first_sight.note_belief(believed > 0)

    def look_of(self, index: int) -> str:
        """Gives what the cell's reading alone would have it hold."""
        return CONTENTS[1 + self.palette.gaps(self.embeddings[[index]]).argmin()] if self.disc[index] > 0 else EMPTY

    def _unlikeness(self, disc: Array) -> Array:
        """Gives how much each cell's colour counts against each side. A thing of neither colour is no disc at all."""
        gaps = self.palette.gaps(self.embeddings)
        nearest = gaps.min(axis=1, keepdims=True)
        most = disc.clip(0) + tuning.STRANGE_AT_FIRST_SIGHT * ~self.has_changed
        strange = (tuning.COLOUR_TRUST * (nearest - STRANGER)).clip(0, most[:, None])
        other = tuning.COLOUR_TRUST * (gaps.clip(0, 2 * STRANGER) - nearest.clip(0, 2 * STRANGER))
        # The colour of a thing that is hardly a disc is as likely to be that of what is behind it, or of a shadow.
        most_for_colour = np.minimum(tuning.PLY + 2 * self.disc.clip(0), tuning.MOST_FOR_A_COLOUR)
        return np.asarray(strange + other.clip(0, most_for_colour[:, None]))

    def _alike(self, discs: Array, contents: Array) -> Array:
        """Leave out the discs that were there from the start, and are unlike their side's that came later."""
        came = discs & self.has_changed
        if not came.any() or (came == discs).all():
            return discs
        gaps = Palette().fitted(self.embeddings[came], contents[came].astype(int) - 1).gaps(self.embeddings)
        return np.asarray(came | (discs & (gaps[EACH, contents.astype(int) - 1] < STRANGER)))
