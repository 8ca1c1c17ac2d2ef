"""Brings the arrays of a trace of version 1 or 2 up to date.

Those have two readings of each cell: how it looks, and whether it has changed since a reference picture, which was
renewed now and then. Together they say what the film net now says in one.
"""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.evidence import rounded
from vision.reading.cells import CELLS_WITH_RIM
from vision.tuning import PLAIN

_NUMBER, _MOMENT_LENGTH = 3, 5
_LOOK_TRUST, _CHANGE_TRUST, _MOST_FOR_A_CHANGE = 0.85, 0.9, 7.0


def upgraded(moments: Array, pictures: Array, readings: Array) -> tuple[Array, Array, Array]:
    moments = moments.reshape(len(moments), -1) if len(moments) else np.zeros((0, _MOMENT_LENGTH))
    moments = np.pad(moments, ((0, 0), (0, _MOMENT_LENGTH - moments.shape[1])))  # version 1 knows of no lost packets
    rows: list[Array] = []
    was = np.zeros(CELLS_WITH_RIM)  # in each cell's reference: 1 for a disc, -1 for none, 0 if that is not known
    for index, (_, _, renewed) in zip(np.flatnonzero(moments[:, _NUMBER] >= 0), pictures, strict=True):
        old = readings[int(moments[index, _NUMBER])]
        look = _LOOK_TRUST * old[:, 0].clip(-PLAIN, PLAIN)
        change = _CHANGE_TRUST * old[:, 1]
        # A disc that has changed may have given way to another, so there only its look tells.
        past = -was * change.clip(-_MOST_FOR_A_CHANGE, _MOST_FOR_A_CHANGE) * ~((was > 0) & (change > 0) & (look > 0))
        disc = rounded((look + past).clip(-PLAIN, PLAIN))
        was = np.where(renewed > 0, np.sign(disc), was)
        row = np.column_stack([disc, old[:, 2:]])
        if not rows or (row != rows[-1]).any():
            rows.append(row)
        moments[index, _NUMBER] = len(rows) - 1
    return moments, pictures[:, :2] if len(pictures) else pictures, np.array(rows)
