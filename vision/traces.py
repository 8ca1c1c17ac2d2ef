"""Stores the evidence of a run, so that it can be judged again with no pictures.

A trace is a NumPy `.npz` file. Readings change far less often than pictures come, so each is stored once.
"""

from __future__ import annotations

import io
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import numpy as np

from vision.evidence import Evidence, Readings
from vision.observation import Observation, Sight
from vision.old_traces import upgraded

VERSION = 3


def trace_of(observations: Iterable[Observation]) -> bytes:
    moments = []
    pictures = []
    numbers = dict[Readings, int]()
    for observation in observations:
        number = -1
        damaged = False
        if evidence := observation.evidence:
            number = numbers.setdefault(evidence.readings, len(numbers))
            damaged = evidence.damaged
            pictures.append((evidence.in_view, evidence.moving))
        moments.append((observation.t, observation.sight.value, observation.settled, number, damaged))
    readings = [np.column_stack([each.disc, each.embeddings]) for each in numbers]
    file = io.BytesIO()
    halves = (np.array(pictures, np.float16), np.array(readings, np.float16))
    np.savez_compressed(file, version=VERSION, moments=moments, pictures=halves[0], readings=halves[1])
    return file.getvalue()


def read_trace(file: Path | BinaryIO) -> list[Observation]:
    """Read a trace's observations. They have all that the judge goes by, but no `chances`, colours or places."""
    with np.load(file) as stored:
        moments, pictures, rows = (stored[name].astype(float) for name in ("moments", "pictures", "readings"))
        if stored["version"] < VERSION:
            moments, pictures, rows = upgraded(moments, pictures, rows)
    readings = [Readings(each[:, 0], each[:, 1:]) for each in rows]
    each_picture = iter(pictures)
    observations = []
    for t, sight, settled, number, damaged in moments.tolist():
        evidence = None
        if number >= 0:
            in_view, moving = next(each_picture)
            evidence = Evidence(readings[int(number)], in_view > 0, moving, bool(damaged))
        observations.append(Observation(t, Sight(int(sight)), settled=bool(settled), evidence=evidence))
    return observations
