"""Render the training pictures: `python -m scripts.training.render FOLDER FIRST_SHARD LAST_SHARD`."""

from __future__ import annotations

import argparse
import pickle
from pathlib import Path

import cv2

from scripts.training.stills import Still, random_pair

PAIRS_PER_SHARD = 500


def load_shard(path: Path) -> list[tuple[Still, Still]]:
    pairs: list[tuple[Still, Still]] = pickle.loads(path.read_bytes())
    return pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    args.folder.mkdir(parents=True, exist_ok=True)
    for shard in range(args.first, args.last + 1):
        pairs = [random_pair(shard * PAIRS_PER_SHARD + index) for index in range(PAIRS_PER_SHARD)]
        unfinished = args.folder / f"{shard:04}.part"
        unfinished.write_bytes(pickle.dumps(pairs))
        unfinished.rename(unfinished.with_suffix(".pickle"))


if __name__ == "__main__":
    main()
