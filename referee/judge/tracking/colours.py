"""Which colour is which side's, as learnt from the discs that are believed in."""

from __future__ import annotations

import numpy as np

from referee.judge.board import PLACES
from referee.judge.tracking.places import EACH, FROM_CAMERA
from referee.judge.tracking.spells import Spells
from vision.arrays import Array
from vision.evidence import Readings
from vision.reading.palette import EMBEDDING_LENGTH, UNTOLD, Palette
from vision.tuning import NEWS, PLAIN, STRANGER


class DiscColours:
    def __init__(self, spells: Spells, palette: Palette) -> None:
        self.palette = palette  # as fitted to the latest readings
        self.remembered = palette  # as the discs were when they were last believed in
        self.embeddings = np.zeros((len(PLACES), EMBEDDING_LENGTH))
        self._spells, (self._gaps, self._known) = spells, np.zeros((2, len(PLACES), 2))
        self._most_taught = np.zeros(2)
        self._grounds: tuple[object, ...] = ()

    def note(self, readings: Readings, given: Array, leading: Array, starter: int) -> None:
        """The discs that have been given out, and that the leading history still has, tell which colour is which."""
        latest, believed = self._spells.latest, np.where(given == leading, given, 0)
        seen = (latest["look"] > 0) & ~latest["overruled"]
        told = seen & (believed > 0) & latest["settled"]
        came = np.where(self._spells.young, latest["look"] + latest["change"] > NEWS, self._spells.have_changed)
        new = seen & ~told & (came | (leading > given))
        if self._grounds != (
            grounds := (readings.embeddings.tobytes(), self.remembered, (told * believed + 3 * new).tobytes())
        ):
            self._grounds, self.embeddings = grounds, readings.embeddings[FROM_CAMERA]
            discs, sides = self._alike(told, believed) | new, np.where(told, believed.astype(int) - 1, UNTOLD)
            at_first_sight = leading.any() and not any(self.remembered.colours)  # the sides must not swap under it
            start = self.palette if at_first_sight else self.remembered
            self.palette = start.fitted(self.embeddings[discs], sides[discs], starter)
            self._gaps, self._known = self._compared(discs)
        self._spells.note_colours(self._gaps, self._known)

    def remember(self, believed: Array) -> None:
        """A known colour is replaced only when both are in play, since only then is it clear which has changed."""
        sides = np.isin((1, 2), believed[self._spells.latest["look"] > 0])
        sides &= sides.all() | np.isnan(self.remembered.embeddings[:, 0])
        self.remembered = Palette(np.where(sides[:, None], self.palette.embeddings, self.remembered.embeddings))

    def _compared(self, discs: Array) -> tuple[Array, Array]:
        """Each cell's gap from each side's colour, and whether other discs than its own have taught that colour."""
        gaps, met = self.palette.gaps(self.embeddings), ~np.isnan(self.palette.embeddings[:, 0])
        teaches = discs[:, None] & (gaps == gaps.min(axis=1, keepdims=True))
        teaches &= (self._spells.have_changed | (self._spells.latest["look"] > PLAIN))[:, None]
        self._most_taught = np.maximum(self._most_taught, teaches.sum(axis=0))
        known = met & (self._most_taught > teaches)
        # A side that has not been met may have any colour but the other's.
        return np.where(met, gaps, (STRANGER - gaps[:, ::-1]) * met[::-1]).clip(0, 2 * STRANGER), known

    def _alike(self, discs: Array, contents: Array) -> Array:
        """Without those that were there from the start, and are unlike their side's that came later."""
        came = discs & self._spells.have_changed
        if not came.any() or (came == discs).all():
            return discs
        gaps = Palette().fitted(self.embeddings[came], contents[came].astype(int) - 1).gaps(self.embeddings)
        return np.asarray(came | (discs & (gaps[EACH, contents.astype(int) - 1] < STRANGER)))
