"""What looked like a disc from the start may be a thing behind its hole: a tray, a hedge or a shirt."""

from __future__ import annotations

import numpy as np

from referee.judge import tuning
from referee.judge.board import PLACES
from referee.judge.tracking.sightings import NOWHERE
from vision.arrays import Array
from vision.reading.palette import EMBEDDING_LENGTH, shape_gaps
from vision.tuning import SAME_COLOUR_LOG_ODDS


class FirstSight:
    """Limits the trust in discs that nobody saw come. Arrays are in the order of `PLACES`."""

    def __init__(self) -> None:
        self.seen = NOWHERE  # the cell has had a reading
        self._embeddings = np.zeros((len(PLACES), EMBEDDING_LENGTH))  # in that reading
        self._found = NOWHERE  # it was of a disc, and the cell has not been plainly empty since
        self._as_found = NOWHERE  # and it looks the same now
        self._in_play = NOWHERE  # its disc is part of a game
        self._suspect = NOWHERE  # of being no disc

    @property
    def ceilings(self) -> Array:
        """The most that each cell's reading may count for a disc."""
        most = np.where(self._suspect & ~self._in_play, tuning.FOUND_DISC, tuning.MOST_AT_FIRST_SIGHT)
        return np.where(self._as_found, most, np.inf)

    def take(self, disc: Array, embeddings: Array) -> Array:
        """Take new readings, and return the cells whose finds, if they are in no game, have proved to be otherwise."""
        new = ~self.seen & (disc != 0)
        was_as_found = self._as_found
        self.seen = self.seen | new
        self._embeddings[new] = embeddings[new]
        self._found = (self._found & (disc > -tuning.WORTH_EXPLAINING)) | (new & (disc > 0))
        self._as_found = self._found & (disc > 0) & (shape_gaps(embeddings, self._embeddings) < SAME_COLOUR_LOG_ODDS)
        refuted = was_as_found & ~self._as_found & ~self._in_play
        for embedding in self._embeddings[refuted]:  # all that looks like one of them may be the same thing
            self._suspect = self._suspect | (shape_gaps(self._embeddings, embedding) < SAME_COLOUR_LOG_ODDS)
        return np.asarray(refuted)

    def note_belief(self, in_play: Array, denied: Array = NOWHERE) -> None:
        """Notes which cells hold a game's discs, and which are `denied`: held to be empty whatever they look like."""
        self._in_play = in_play
        self._suspect = self._suspect | (denied & self._as_found)
