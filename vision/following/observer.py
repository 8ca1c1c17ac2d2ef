"""Turns each look at the board into an observation, by way of the film net."""

from __future__ import annotations

import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.colours import Rgb
from vision.evidence import STILL, Evidence, Readings, rounded
from vision.following.glimpse import COLOUR, DISC, EMBEDDING, HIDDEN, Glimpse, Look
from vision.following.memory import Beliefs, Memory
from vision.nets import sigmoid
from vision.observation import Content, Observation, Sight
from vision.reading.cells import CELLS_WITH_RIM
from vision.reading.palette import EMBEDDING_LENGTH, Palette, embeddings_of, shape_gaps, teachers
from vision.tuning import COLOUR_NEWS, NEWS, NEWS_SHARE, PLAIN, SAME_COLOUR_LOG_ODDS, SIGNATURE_CHANGED, STILL_SHARE

_HIDDEN = np.eye(len(Content))[Content.HIDDEN]


class Observer:
    """Keeps each cell's latest reading. `examples` are two colours that a person has said are of different sides."""

    def __init__(self, examples: tuple[Rgb, Rgb] | None = None) -> None:
        self._examples = examples
        self._memory = Memory()
        self._readings = Readings(np.zeros(CELLS_WITH_RIM), np.zeros((CELLS_WITH_RIM, EMBEDDING_LENGTH)))
        self._in_view = np.zeros(CELLS_WITH_RIM, bool)
        self._moving = np.full(CELLS_WITH_RIM, STILL)
        self._palette = Palette()
        self._teachers = b""
        self._colours = self._palette.colours
        self._chances = self._chances_in_view = np.tile(_HIDDEN, (ROWS + 1, COLUMNS, 1))

    def observe(self, look: Look) -> Observation:
        if look.holes_px is None:
            return Observation(look.t, look.sight, colours=self._colours, settled=look.settled)
        if look.glimpse:
            self._take_in(self._beliefs(look, look.glimpse), look.glimpse.amounts > SIGNATURE_CHANGED)
        return Observation(
            look.t,
            Sight.FRAME,
            self._chances_in_view,
            self._colours,
            look.holes_px,
            settled=look.settled,
            off_guide=look.off_guide,
            next_look_t=look.next_look_t,
            evidence=Evidence(self._readings, self._in_view, self._moving, look.damaged),
        )

    def forget(self) -> None:
        """Start the film net afresh, since the cells that it knew are now other cells."""
        self._memory = Memory()

    def _beliefs(self, look: Look, glimpse: Glimpse) -> Beliefs:
        """Ask the film net. A photo has no past and nothing moves in it, so there the still nets' word stands."""
        readings = glimpse.readings.astype(float)
        still = np.full(CELLS_WITH_RIM, STILL)
        if not look.settled:
            beliefs = self._memory.take_in(glimpse, look.t, damaged=look.damaged)
            share = STILL_SHARE / (1 + np.square(glimpse.amounts / SIGNATURE_CHANGED, dtype=float))
            return beliefs._replace(disc=beliefs.disc + share * readings[:, DISC])
        return Beliefs(readings[:, DISC], still, readings[:, HIDDEN], readings[:, EMBEDDING], 255 * readings[:, COLOUR])

    def _take_in(self, beliefs: Beliefs, stale: Array) -> None:
        """Update the readings of which there is news. `stale` cells are those that the still nets have yet to see."""
        self._moving = rounded(np.maximum(beliefs.moving, STILL))
        old = self._readings
        disc = rounded(beliefs.disc.clip(-PLAIN, PLAIN))
        embeddings = embeddings_of(beliefs, self._examples)
        was_in_view = self._in_view
        self._in_view = (beliefs.covered < 0) & (beliefs.moving < 0)
        if (new := stale & (disc > 0) & (old.disc <= 0)).any():
            # The colour of a first disc, or of one unlike any other, is for the still nets to tell.
            is_known = (old.disc > 0).any() & (self._palette.gaps(embeddings).min(axis=1) < SAME_COLOUR_LOG_ODDS)
            self._in_view &= is_known | ~new
        recoloured = (disc > 0) & (shape_gaps(embeddings, old.embeddings) > COLOUR_NEWS)
        revised = (abs(disc - old.disc) > np.maximum(NEWS, NEWS_SHARE * abs(disc))) | ((disc > 0) != (old.disc > 0))
        if (news := self._in_view & (revised | recoloured)).any():
            self._readings = Readings(
                np.where(news, disc, old.disc),
                np.where((news & (disc > 0))[:, None], rounded(embeddings), old.embeddings),
            )
            self._sort_by_colour()
        if (news | (self._in_view != was_in_view)).any():
            self._chances_in_view = np.where(self._in_view.reshape(ROWS + 1, COLUMNS, 1), self._chances, _HIDDEN)

    def _sort_by_colour(self) -> None:
        """Work out the chances that are shown to people. The judge keeps a palette of its own."""
        disc = sigmoid(self._readings.disc)
        embeddings = self._readings.embeddings
        discs = teachers(disc)
        if self._teachers != discs.tobytes():
            self._teachers = discs.tobytes()
            self._palette = self._palette.fitted(embeddings[discs])
            self._colours = self._palette.colours
        self._chances = self._palette.chances(1 - disc, disc, embeddings)
