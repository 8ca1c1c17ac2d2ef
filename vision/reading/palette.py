"""The two disc colours, and how well a disc fits each.

An embedding is the board net's description of a disc, which holds in any light, and then its colour in BGR.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.colours import Colour, Rgb, name_colours
from vision.nets import sigmoid
from vision.reading.cells import EMBEDDING_SIZE, HOLES
from vision.tuning import COLOUR_ERROR, OTHER_COLOUR, SAME_COLOUR_LOG_ODDS, STRANGER, TEACHING_CHANCE

UNTOLD = -1
_SHAPE, _BGR = np.s_[..., :-3], np.s_[..., -3:]
EMBEDDING_LENGTH = EMBEDDING_SIZE + 1 + 3


class Described(Protocol):
    """Cells for which a net has said what a disc there is like."""

    @property
    def embeddings(self) -> Array: ...

    @property
    def colours_bgr(self) -> Array: ...


def embeddings_of(cells: Described, examples: tuple[Rgb, Rgb] | None = None) -> Array:
    """Give each cell's embedding.

    `examples` are two colours that a person has said are of different sides. Discs like them are set apart.
    """
    apart = np.zeros(len(cells.embeddings))
    if examples:
        gaps = np.linalg.norm(cells.colours_bgr[:, None, ::-1] - np.array(examples), axis=2)
        apart = np.where(gaps.min(axis=1) < OTHER_COLOUR, gaps.argmin(axis=1) - 0.5, 0) * np.sqrt(STRANGER)
    return np.column_stack([cells.embeddings, apart, cells.colours_bgr])


def shape_gaps(first: Array, second: Array) -> Array:
    """Give the squared distances between embeddings, apart from their colours."""
    return np.asarray(np.square(first[_SHAPE] - second[_SHAPE]).sum(axis=-1))


@dataclass(frozen=True, eq=False)
class Palette:
    # A row for each side, with NaN for what is not known.
    embeddings: Array = field(default_factory=lambda: np.full((2, EMBEDDING_LENGTH), np.nan))

    @classmethod
    def of_colours(cls, colours: tuple[Colour | None, Colour | None]) -> Palette:
        palette = cls()
        palette.embeddings[_BGR] = [colour.rgb[::-1] if colour else (np.nan,) * 3 for colour in colours]
        return palette

    @property
    def colours(self) -> tuple[Colour | None, Colour | None]:
        first, second = (
            None if np.isnan(red) else (round(red), round(green), round(blue))
            for blue, green, red in self.embeddings[_BGR].tolist()
        )
        return name_colours(first, second)

    def gaps(self, embeddings: Array) -> Array:
        """Give the squared distances to each side's embedding. A side not met yet is as near as any other colour."""
        gaps = shape_gaps(embeddings[:, None], self.embeddings)
        return np.where(np.isnan(gaps), 2 * SAME_COLOUR_LOG_ODDS, gaps)

    def chances(self, empty: Array, disc: Array, embeddings: Array) -> Array:
        """Share out each cell's chance of a disc: the result has empty, A, B and hidden, by row and column."""
        gaps = self.gaps(embeddings)
        first = sigmoid((gaps[:, 1] - gaps[:, 0]) / 2)
        disc = disc * sigmoid(STRANGER - gaps.min(axis=1))
        chances = np.column_stack([empty, disc * first, disc * (1 - first), 1 - empty - disc])
        return chances.reshape(ROWS + 1, COLUMNS, -1)

    def are_other_colours(self, embeddings: Array) -> Array:
        """Tell, for each embedding and side, whether no change of light could make the one of the other."""
        return np.asarray(
            self._colour_gaps(embeddings) * np.minimum(1 + self.gaps(embeddings) / STRANGER, 2) > STRANGER
        )

    def fitted(self, embeddings: Array, sides: Array | None = None, first: int = 0) -> Palette:
        """Fit the palette to these discs. Some may have their `sides` told, which weighs in but can be outvoted.

        The discs are split by colour, and each group goes to the side that it is most like. Two groups go to one known
        side only if they are more like each other than like the other side. A tie goes to `first`.
        """
        if not len(embeddings):
            return self
        told = (np.full(len(embeddings), UNTOLD) if sides is None else sides)[:, None] == (0, 1)
        groups = _split(embeddings[_SHAPE], told @ (1, -1))
        means = groups @ embeddings / groups.sum(axis=1, keepdims=True)
        costs = np.where(self.are_other_colours(means), 4 * STRANGER, self.gaps(means) + self._colour_gaps(means))
        costs -= STRANGER * (groups @ told.astype(int))
        # A side that is known only from the record is still likelier than one that has never been seen.
        costs -= SAME_COLOUR_LOG_ODDS * (np.isnan(self.embeddings[:, 0]) & ~np.isnan(self.embeddings[:, -1]))
        fitted = self.embeddings.copy()
        as_one = [(side, side) for side in (0, 1) if not np.isnan(self.embeddings[side, 0])]
        pairings = (order[: len(groups)] for order in ((first, 1 - first), (1 - first, first), *as_one))
        apart = shape_gaps(means[0], means[-1])
        chosen = min(pairings, key=lambda way: costs[range(len(groups)), way].sum() + apart * (way[0] == way[-1]))
        for side in set(chosen):
            members = groups[np.equal(chosen, side)].any(axis=0)
            agreed = members & told[:, side]
            fitted[side] = embeddings[agreed if agreed.any() else members].mean(axis=0)
        return Palette(fitted)

    def _colour_gaps(self, embeddings: Array) -> Array:
        """Give the squared distances in colour, since the rest says little while only one disc shows."""
        return np.asarray(
            np.nansum(np.square((embeddings[:, None][_BGR] - self.embeddings[_BGR]) / COLOUR_ERROR), axis=2)
        )


def teachers(disc: Array) -> Array:
    """Mark the holes whose chances of a disc are high enough to fit a palette to them."""
    return np.asarray((disc > TEACHING_CHANCE) & HOLES)


def _split(embeddings: Array, signs: Array) -> Array:
    """Split discs into one or two groups, with a row for each that marks its members.

    Opposite `signs` should differ.
    """
    apart = np.square(embeddings[:, None] - embeddings).sum(axis=2)
    alike = np.clip(SAME_COLOUR_LOG_ODDS - apart, -SAME_COLOUR_LOG_ODDS, None)
    alike += np.outer(signs, signs) * SAME_COLOUR_LOG_ODDS / 2
    # Each disc is tried as one group's example, with one that is far from it as the other's. Or there is no division.
    far = np.argsort(apart, axis=1)[:, [-1, len(embeddings) * 3 // 4]].T
    trials = np.where(apart < apart[far], 1.0, -1.0).reshape(-1, len(embeddings))
    trials = np.vstack([np.ones(len(embeddings)), trials, np.where(signs, signs, trials)])
    best = trials[((trials @ alike) * trials).sum(axis=1).argmax()]
    groups = np.array([best == best[0], best != best[0]])
    return groups[groups.any(axis=1)]
