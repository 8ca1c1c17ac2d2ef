"""Check the rules against the published counts of positions: `python -m scripts.count_positions [PLIES]`."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from referee.rules import Position, Round, Side

# OEIS A212693. Mirror images count apart, and play stops at a win.
PUBLISHED = (1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186, 1662623)


def positions_per_ply(plies: int) -> Iterator[int]:
    over = {Position(turn=Side.A): False}
    yield len(over)
    for _ in range(plies):
        going, over = [Round(positions=(position,)) for position, ended in over.items() if not ended], {}
        for round_ in going:
            for ply in round_.legal_plies():
                if (position := round_.position.after(ply)) not in over:
                    over[position] = round_.play(ply).outcome is not None
        yield len(over)


if __name__ == "__main__":
    counts = tuple(positions_per_ply(int(sys.argv[1]) if sys.argv[1:] else len(PUBLISHED) - 1))
    print(*counts)
    sys.exit(counts != PUBLISHED[: len(counts)])
