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

VERSION = 2


def write_trace(path: Path, observations: Iterable[Observation]) -> None:
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(trace_of(observations))
    unfinished.replace(path)


def trace_of(observations: Iterable[Observation]) -> bytes:
    moments, pictures, numbers = [], [], dict[Readings, int]()
    for observation in observations:
        number, damaged = -1, False
        if evidence := observation.evidence:
            number, damaged = numbers.setdefault(evidence.readings, len(numbers)), evidence.damaged
            pictures.append((evidence.in_view, evidence.moving, evidence.renewed))
        moments.append((observation.t, observation.sight.value, observation.settled, number, damaged))
    readings = [np.column_stack([each.disc, each.changed, each.embeddings]) for each in numbers]
    file, halves = io.BytesIO(), (np.array(pictures, np.float16), np.array(readings, np.float16))
    np.savez_compressed(file, version=VERSION, moments=moments, pictures=halves[0], readings=halves[1])
    return file.getvalue()


def read_trace(file: Path | BinaryIO) -> list[Observation]:
    """They have all that the judge goes by, but no `chances`, colours or places."""
    with np.load(file) as stored:
        moments, pictures = stored["moments"].tolist(), iter(stored["pictures"].astype(float))
        readings = [Readings(each[:, 0], each[:, 2:], each[:, 1]) for each in stored["readings"].astype(float)]
    observations = []
    for t, sight, settled, number, *damaged in moments:  # version 1 lacks the last
        evidence = None
        if number >= 0:
            in_view, moving, renewed = next(pictures)
            evidence = Evidence(readings[int(number)], in_view > 0, moving, renewed > 0, any(damaged))
        observations.append(Observation(t, Sight(int(sight)), settled=bool(settled), evidence=evidence))
    return observations
