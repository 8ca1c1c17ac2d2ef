"""Kill the referee again and again during a match: `python -m benchmarks.power_cuts [--kills 200]`.

Half the kills come at a random moment, and half in the middle of a write. Some plies are made while it is dead.
"""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

from tests.support.power_cuts import cut_power


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    kills = args.kills
    with tempfile.TemporaryDirectory() as folder:
        losses = cut_power(Path(folder), kills, args.seed)
    print(f"{kills} kills, {losses.in_a_write} of them in the middle of a write; {losses.damaged} left a damaged file")
    print(f"{losses.announced} calls announced, {losses.lost} lost; {losses.matches} match on record")
    print(f"the record is {'' if losses.as_played else 'NOT '}the match as it was played")


if __name__ == "__main__":
    main()
