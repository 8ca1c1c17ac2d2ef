"""The commands and their flags."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from typing import NoReturn

from referee.rules import VARIANTS

USAGE_STATUS = 2


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(USAGE_STATUS, f"{self.prog}: {message}. See: {self.prog} --help\n")


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(prog="referee", description="A camera referee for giant Four in a Row.", allow_abbrev=False)
    commands = parser.add_subparsers(dest="command", required=True, title="commands")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.", allow_abbrev=False)
        added.add_argument("--json", action="store_true", help="print JSON Lines, for programs")
        added.set_defaults(usage_error=added.error)
        return added

    watch = command("watch", "referee a game")
    watch.add_argument(
        "source", metavar="SOURCE", help="a camera's number or name, a stream's URL, a film, or a folder of photos"
    )
    watch.add_argument("--variant", choices=VARIANTS, default="classic", help="the rules (default: classic)")
    watch.add_argument("--first-to", type=_wins, metavar="N", help="end the match when a side has won N rounds")

    read = command("read", "say what the frame in each photo holds")
    read.add_argument("images", nargs="+", metavar="IMAGE")
    read.add_argument(
        "--overlay",
        nargs="?",
        const=".",
        metavar="PATH",
        help="also draw what was seen: into a .png or .jpg file, or into a folder (default: this one)",
    )

    demo = command("demo", "referee a game in a simulated garden, with no camera")
    demo.add_argument("--seed", type=_seed, metavar="N", help="play random game number N instead")
    for game in (watch, demo):
        game.add_argument(
            "--players",
            nargs="+",
            default=[],
            metavar="NAME",
            help="two names, or four for Team Play, in the order of play; Ann:red ties a name to a colour",
        )
    return parser.parse_args(argv)


def _wins(text: str) -> int:
    return _whole_number(text, least=1)


def _seed(text: str) -> int:
    return _whole_number(text, least=0)


def _whole_number(text: str, least: int) -> int:
    if not text.strip().isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f"give a whole number from {least}, not {text!r}")
    return int(text)
