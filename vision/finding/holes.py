"""Finds the holes in a picture, full or empty, and chains neighbours into patches of lattice."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.nets import hole_net

# The net answers once for each block of this side, and gives the steps to the next holes in these units.
BLOCK_PX = 4
STEP_UNIT_PX = 16
# For each block: the log odds of a hole, its offset (2), its steps (4), and the log odds of each of its `ends` (4).
VOTES = 11
_PADDED_TO_PX = 16
# About one chance in three. A hole that is not there rarely lines up with a lattice, so this can be generous.
_LEAST_LOG_ODDS = -0.7
# A board has 42. This bounds the work on a picture of a pegboard.
_MOST_HOLES = 400
# How far from where it is expected, in steps, a neighbour may be.
_NEIGHBOUR_SLACK = 0.28


@dataclass(frozen=True)
class Holes:
    centres_px: Array
    steps_px: Array  # for each hole, the vectors to the next on its right and the next below
    ends: Array  # for each hole, the log odds that the board ends with it: to the left, right, top and bottom


def find_holes(image_bgr: Array) -> Holes:
    """Finds the holes that are 9 to 27 pixels apart, the surest first."""
    height, width = image_bgr.shape[:2]
    padded = cv2.copyMakeBorder(image_bgr, 0, -height % _PADDED_TO_PX, 0, -width % _PADDED_TO_PX, cv2.BORDER_CONSTANT)
    votes = hole_net(cv2.dnn.blobFromImage(padded, 1 / 255))[0]
    rows, columns = np.nonzero((votes[0] > _LEAST_LOG_ODDS) & (np.abs(votes[1:3]).max(axis=0) < 0.75))
    surest = np.argsort(-votes[0, rows, columns])[: 3 * _MOST_HOLES]
    rows, columns = rows[surest], columns[surest]
    numbers = votes[1:, rows, columns].T
    centres = (np.column_stack([columns, rows]) + numbers[:, :2]) * BLOCK_PX + (BLOCK_PX - 1) / 2
    steps = numbers[:, 2:6].reshape(-1, 2, 2) * STEP_UNIT_PX
    same_hole = distances(centres, centres) < 0.5 * np.linalg.norm(steps, axis=2).min(axis=1, initial=np.inf)
    first = ~np.tril(same_hole, -1).any(axis=1)
    weights = same_hole[first] | np.eye(len(centres), dtype=bool)[first]
    averaged = weights @ centres / weights.sum(axis=1, keepdims=True)
    return Holes(averaged[:_MOST_HOLES], steps[first][:_MOST_HOLES], numbers[first, 6:][:_MOST_HOLES])


def chains(holes: Holes) -> Iterator[tuple[Array, Array]]:
    """Yields each group of linked holes, as whole-number (column, row) places and their centres in pixels."""
    links = _links(holes)
    unchained = dict.fromkeys(range(len(links)))
    while unchained:
        queue = [next(iter(unchained))]
        places = {queue[0]: (0, 0)}
        for hole in queue:
            del unchained[hole]
            column, row = places[hole]
            for neighbour, (across, down) in links[hole]:
                if neighbour not in places:
                    places[neighbour] = (column + across, row + down)
                    queue.append(neighbour)
        yield np.array(list(places.values())), holes.centres_px[queue]


def distances(first: Array, second: Array) -> Array:
    return np.asarray(np.hypot(first[:, :1] - second[:, 0], first[:, 1:] - second[:, 1]))


def _links(holes: Holes) -> list[list[tuple[int, tuple[int, int]]]]:
    """Gives each hole's neighbours, with the step to each. Two are linked when each lies where the other expects it."""
    centres = holes.centres_px
    links: list[list[tuple[int, tuple[int, int]]]] = [[] for _ in centres]
    for axis, (across, down) in enumerate([(1, 0), (0, 1)]):
        steps = holes.steps_px[:, axis]
        miss = np.maximum(distances(centres + steps, centres), distances(centres, centres - steps))
        for hole, neighbour in np.argwhere(miss < _NEIGHBOUR_SLACK * np.linalg.norm(steps, axis=1)).tolist():
            links[hole].append((neighbour, (across, down)))
            links[neighbour].append((hole, (-across, -down)))
    return links
