"""The solver's process: a game's moves on each line in, the seven columns' scores on each line out.

bitbully holds the interpreter's lock for a whole search, so in the referee's process it would hold up calls.
"""

import json
import signal
import sys

from bitbully import BitBully, Board


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends when its input does
    solver = BitBully()
    for line in sys.stdin:
        scores = solver.score_all_moves(Board([int(digit) - 1 for digit in line.strip()]))
        print(json.dumps([scores.get(column) for column in range(7)]), flush=True)


if __name__ == "__main__":
    main()
