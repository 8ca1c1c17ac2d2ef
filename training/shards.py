"""Rendered examples, kept on disk in shards so that a stopped run goes on where it was."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from referee.garden.paint import Rng
from training.photos import Photos

Draw = Callable[[Rng, Photos], Any]


def rendered(folder: Path, draw: Draw, count: int, per_shard: int, photos: Photos, seed: int) -> list[Any]:
    """Gives `count` examples, drawing those that are not stored. Each depends on the seed and its own number alone."""
    folder.mkdir(parents=True, exist_ok=True)
    shards = [list(range(first, min(first + per_shard, count))) for first in range(0, count, per_shard)]
    # A fork would hang once OpenCV has started its threads.
    with ProcessPoolExecutor(None, get_context("spawn"), initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        paths = list(pool.map(partial(_shard, folder, draw, photos, seed), shards))
    return [example for path in paths for example in pickle.loads(path.read_bytes())]


def _shard(folder: Path, draw: Draw, photos: Photos, seed: int, numbers: list[int]) -> Path:
    path = folder / f"{seed}-{numbers[0]}-{numbers[-1]}.pickle"
    if not path.exists():
        examples = [draw(np.random.default_rng((seed, number)), photos) for number in numbers]
        path.with_suffix(".part").write_bytes(pickle.dumps(examples))
        path.with_suffix(".part").replace(path)
    return path
