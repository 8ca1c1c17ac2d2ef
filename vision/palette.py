"""Learns the two disc colours from the discs in view, and keeps each tied to its side."""

from __future__ import annotations

import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.cells import CELLS, HOLES, LOOK_SIZE, Cells
from vision.colours import Colour, Rgb, name_colours
from vision.nets import sigmoid

# The nets are trained so that two looks are one colour with these log odds, less their squared distance.
SAME_LOOK_LOG_ODDS = 6.0
# Only a disc this sure teaches a colour.
_TEACHING_CHANCE = 0.8
# Past this squared distance from both colours, a thing is no disc of this set.
_STRANGER = 14.0
# With this share of strangers the light has jumped or the set has changed, and the colours are learnt again.
_RELEARN_SHARE = 0.4
# What it counts, in squared distance, that a group lies in the cells where a side's discs just were.
_STAYED_PUT = 40.0
_LEARNING_RATE = 0.3
# In RGB, how far the net's colours are off. They count too, since looks say little while only one disc shows.
_COLOUR_ERROR = 30
# In RGB. With a disc further than this from both examples, they are of another set.
_LIKE_EXAMPLE = 70


class Palette:
    def __init__(self, examples: tuple[Rgb, Rgb] | None = None) -> None:
        """`examples` are the colours of two discs that a person has said are of different sides."""
        self._examples_bgr = None if examples is None else np.array(examples)[:, ::-1]
        self._known = np.zeros(2, bool)
        self._looks = np.zeros((2, LOOK_SIZE))
        self._colours_bgr = np.zeros((2, 3))
        self._sides = np.full(CELLS, -1)

    @property
    def colours(self) -> tuple[Colour | None, Colour | None]:
        return name_colours(self._rgb(0), self._rgb(1))

    def sort(self, cells: Cells) -> Array:
        """Learn from these cells, and give each its chances of empty, A, B and hidden, by row and column."""
        discs = np.flatnonzero((cells.disc > _TEACHING_CHANCE) & HOLES)
        if len(discs):
            self._learn(cells, discs)
        gaps = self._gaps(cells.looks)
        first = sigmoid((gaps[:, 1] - gaps[:, 0]) / 2)
        disc = cells.disc * sigmoid(_STRANGER - gaps.min(axis=1))
        chances = np.column_stack([cells.empty, disc * first, disc * (1 - first), 1 - cells.empty - disc])
        return chances.reshape(ROWS + 1, COLUMNS, -1)

    def _rgb(self, side: int) -> Rgb | None:
        blue, green, red = self._colours_bgr[side].round().astype(int).tolist()
        return (red, green, blue) if self._known[side] else None

    def _gaps(self, looks: Array) -> Array:
        """Squared distances to each side's look. A side not met yet is as near as any other colour."""
        return np.where(self._known, np.square(looks[:, None] - self._looks).sum(axis=2), 2 * SAME_LOOK_LOG_ODDS)

    def _learn(self, cells: Cells, discs: Array) -> None:
        gaps = self._gaps(cells.looks[discs])
        familiar = gaps.min(axis=1) < _STRANGER
        # Where only one side shows beside the strangers, they may be the other in a new light.
        both_show = familiar.all() or len(set(gaps.argmin(axis=1)[familiar])) == 2
        following = self._known.all() and both_show and 1 - familiar.mean() < _RELEARN_SHARE
        if following:
            discs, sides = discs[familiar], gaps.argmin(axis=1)[familiar]
        else:
            sides = self._match(cells, discs, self._groups(cells, discs))
        for side in set(sides.tolist()):
            own, rate = discs[sides == side], _LEARNING_RATE if following else 1
            self._looks[side] += rate * (cells.looks[own].mean(axis=0) - self._looks[side])
            self._colours_bgr[side] += rate * (cells.colours_bgr[own].mean(axis=0) - self._colours_bgr[side])
            self._known[side] = True
        self._sides[cells.empty > _TEACHING_CHANCE] = -1
        self._sides[discs] = sides

    def _groups(self, cells: Cells, discs: Array) -> Array:
        groups = _split(cells.looks[discs])
        if self._examples_bgr is None or groups.any():
            return groups
        gaps = np.linalg.norm(cells.colours_bgr[discs, None] - self._examples_bgr, axis=2)
        return gaps.argmin(axis=1) if gaps.min(axis=1).max() < _LIKE_EXAMPLE else groups

    def _match(self, cells: Cells, discs: Array, groups: Array) -> Array:
        """Give each of the one or two groups the side that changes least."""
        colour_gaps = np.square((cells.colours_bgr[discs, None] - self._colours_bgr) / _COLOUR_ERROR).sum(axis=2)
        gaps, sides_before = self._gaps(cells.looks[discs]) + self._known * colour_gaps, self._sides[discs]

        def change(sides: Array) -> float:
            costs = gaps[np.arange(len(sides)), sides] + _STAYED_PUT * (sides_before == 1 - sides)
            return float(costs.sum())

        return min(groups, 1 - groups, key=change)


def _split(looks: Array) -> Array:
    """0 or 1 for each look: the best division in two, or none when all are one colour."""
    apart = np.square(looks[:, None] - looks).sum(axis=2)
    alike = np.clip(SAME_LOOK_LOG_ODDS - apart, -SAME_LOOK_LOG_ODDS, None)
    # Every pair of discs is tried as the two groups' examples. A disc paired with itself stands for no division.
    trials = np.where(apart[:, None] < apart[None], 1.0, -1.0).reshape(-1, len(looks))
    best = trials[((trials @ alike) * trials).sum(axis=1).argmax()]
    return np.asarray(best != best[-1], int)
