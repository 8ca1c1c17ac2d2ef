"""Run the scorer on its photos and films, and fail if a figure has slipped. Raise these as the referee improves."""

from __future__ import annotations

import json
import subprocess
import sys

AT_LEAST = {
    "photos": {"found": 65, "perfect": 61, "refused": 12},
    "films": {"perfect": 25},
    "stories": {"perfect": 10},
    "replays": {"perfect": 26},
    "footage": {"perfect": 3},
}
PROMPT = {"delay_p50_s": 0.4, "delay_p95_s": 0.7}
AT_MOST = {"photos": {"misread": 1}, "films": PROMPT, "stories": PROMPT, "replays": PROMPT, "footage": {}}


def slips(scorer: str, kind: str) -> list[str]:
    report = subprocess.run([scorer, kind], stdout=subprocess.PIPE, text=True, check=True).stdout
    print(report, end="")
    figures = json.loads(report.splitlines()[-1])
    low = [f"{name} is under {floor}" for name, floor in AT_LEAST[kind].items() if figures[name] < floor]
    high = [f"{name} is over {ceiling}" for name, ceiling in AT_MOST[kind].items() if figures[name] > ceiling]
    return [f"{kind}: {slip}" for slip in low + high]


if __name__ == "__main__":
    sys.exit("\n".join(slip for kind in AT_LEAST for slip in slips(sys.argv[1], kind)) or 0)
