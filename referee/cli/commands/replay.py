"""`referee replay` judges a report afresh, and compares the calls with those of the live run."""

from __future__ import annotations

from argparse import Namespace
from itertools import zip_longest
from pathlib import Path

from referee.call_lines import CallLines
from referee.cli.printing.json_lines import print_line
from referee.cli.printing.text import clock, complain, printable
from referee.flight.recording import Recording, RecordingError, read_recording
from referee.flight.replay import replay
from referee.sheet.lines import Json


def run(args: Namespace) -> int:
    stretches = read_recording(Path(args.file)).stretches
    calls = list[Json]()
    if not any(each.observations for each in stretches):
        raise RecordingError(f"{args.file} has no live run in it. Unpack it, and read its log.")
    if args.pictures and not any(each.pictures for each in stretches):
        raise RecordingError(f"{args.file} has no pictures in it. Leave --pictures out.")
    for number, stretch in enumerate(stretches):
        if number:
            complain("The recording has a break here, from a restart or a lost part.")
        calls += _print_replay(stretch, args)
    complain(_compared([call for each in stretches for call in each.notes.calls], calls))
    return 0


def _print_replay(stretch: Recording, args: Namespace) -> list[Json]:
    json_lines = CallLines(print_line, live=True)
    calls = list[Json]()
    for report in replay(stretch, from_pictures=args.pictures):
        calls += [line.to_json() for line in report.lines]
        if args.json:
            json_lines.show(report)
        else:
            for line in report.lines:
                print(f"{clock(line.t):>6}  {printable(line.text)}", flush=True)
    return calls


def _compared(live_calls: list[Json], calls: list[Json]) -> str:
    for number, pair in enumerate(zip_longest(live_calls, calls, fillvalue={"text": "nothing."}), 1):
        then, now = (call.get("text") for call in pair)
        if then != now:
            return f"Call {number} is the first that differs. The live run said: {then} This replay says: {now}"
    return "These are the calls that the live run made."
