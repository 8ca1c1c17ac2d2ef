"""Compare `referee analyse` with known scores: `python -m scripts.check_solver FILE...`.

Each line of a file is a position's moves and its exact score, as in Pascal Pons's test sets.
"""

from __future__ import annotations

import json
import subprocess
import sys
from pathlib import Path


def main(files: list[str]) -> int:
    known = [line.split() for name in files for line in Path(name).read_text().splitlines()]
    command = [sys.executable, "-m", "referee", "analyse", "-", "--json"]
    done = subprocess.run(
        command, input="\n".join(moves for moves, _ in known), stdout=subprocess.PIPE, text=True, check=False
    )
    answers = map(json.loads, done.stdout.splitlines())
    agreed = sum(
        [answer["moves"], str(answer.get("score"))] == each for answer, each in zip(answers, known, strict=False)
    )
    print(f"{agreed} of {len(known)} positions agree")
    return int(not known or agreed < len(known))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
