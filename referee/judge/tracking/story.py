"""What a history says that each cell has held, and since when."""

from __future__ import annotations

import numpy as np

from referee.judge.board import PLACES, Board, Event, Kind
from referee.judge.tracking.places import codes
from referee.judge.tracking.spells import KEPT_SPELLS
from vision.arrays import Array

# A story has these three for each cell's latest changes, the latest first.
AFTER, BEFORE, CONTENT = range(3)
UNTOLD = np.zeros((3, len(PLACES), 2 * KEPT_SPELLS))  # a spell may hide several
UNTOLD[:CONTENT] = -np.inf


def story_after(story: Array, event: Event, board: Board) -> Array:
    contents = codes(board)
    if event.kind is Kind.FOUND:
        story = UNTOLD.copy()
        story[BEFORE, :, 0], story[CONTENT] = event.before_t, contents[:, None]
        return story
    story = story.copy()
    for index in np.flatnonzero(contents != story[CONTENT, :, 0]).tolist():
        story[:, index, 1:] = story[:, index, :-1]
        story[:, index, 0] = *event.spans.get(PLACES[index], (event.after_t, event.before_t)), contents[index]
    return story
