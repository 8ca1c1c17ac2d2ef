"""What each command does. The terminal and the garden are loaded only when needed: start-up is much of a short film."""

# ruff: noqa: PLC0415
from __future__ import annotations

import sys
import time
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

import cv2

from referee.cli import json_lines
from referee.cli.overlays import Overlays
from referee.cli.text import complain
from referee.judge import Judge
from referee.players import Lineup, read_teams
from referee.rules import VARIANTS
from referee.watching import Report, watch
from vision import Frame, Observation, Sight, SourceError, load_picture, open_source, read_photo
from vision.sources.source import Source

_NO_BOARD = "No frame of 7 columns and 6 rows shows in {name}. Have all 42 holes in the picture, upright and well lit."


class Display(Protocol):
    def show(self, report: Report) -> None: ...


def run(args: Namespace) -> int:
    cv2.setNumThreads(1)  # the pictures are small, and more threads only add CPU
    try:
        return {"watch": _watch, "read": _read, "demo": _demo}[args.command](args)
    except SourceError as error:
        complain(str(error))
        return 1


def _watch(args: Namespace) -> int:
    judge, lineup = Judge(VARIANTS[args.variant], args.first_to), _lineup(args)
    with open_source(args.source) as source:
        return _referee(
            source, _display(args, source, judge, lineup, preview=source.duration_s is None), judge, lineup, source.name
        )


def _demo(args: Namespace) -> int:
    from referee.garden.games import demo_film, random_film

    film = demo_film() if args.seed is None else random_film(args.seed)
    judge, lineup = Judge(film.script.round.variant), _lineup(args)
    frames = _in_real_time(film) if sys.stdout.isatty() and not args.json else film
    return _referee(frames, _display(args, film, judge, lineup, preview=True), judge, lineup, film.name)


def _referee(
    frames: Iterable[Frame], opening: AbstractContextManager[Display], judge: Judge, lineup: Lineup, name: str
) -> int:
    seen = False
    with opening as display:
        for report in watch(frames, judge, lineup):
            seen = seen or report.observation.sight is Sight.FRAME
            display.show(report)
    if not seen:
        raise SourceError(_NO_BOARD.format(name=name))
    return 0


def _lineup(args: Namespace) -> Lineup:
    try:
        return Lineup(read_teams(args.players))
    except ValueError as error:
        raise args.usage_error(f"--players: {error}") from None


def _display(
    args: Namespace, source: Source, judge: Judge, lineup: Lineup, *, preview: bool
) -> AbstractContextManager[Display]:
    if args.json:
        return nullcontext(json_lines.CallLines())
    from referee.cli.terminal import Terminal

    return Terminal(source, judge, lineup, preview=preview)


def _in_real_time(frames: Iterable[Frame]) -> Iterator[Frame]:
    start = time.monotonic()
    for frame in frames:
        time.sleep(max(0, start + frame.t - time.monotonic()))
        yield frame


def _read(args: Namespace) -> int:
    try:
        overlays = Overlays(args.overlay, args.images) if args.overlay else None
    except ValueError as error:
        raise args.usage_error(f"--overlay: {error}") from None
    return max(_read_one(name, overlays, as_json=args.json) for name in list(args.images))


def _read_one(name: str, overlays: Overlays | None, *, as_json: bool) -> int:
    try:
        image_bgr = load_picture(name)
    except SourceError as error:
        return _refuse(name, "unreadable", str(error), as_json=as_json)
    observation = read_photo(image_bgr)
    if observation.sight is Sight.FRAME:
        status = _show_photo(name, observation, as_json=as_json)
    else:
        status = _refuse(name, "no_board", _NO_BOARD.format(name=name), as_json=as_json)
    return 1 if overlays and not overlays.write(name, image_bgr, observation) else status


def _show_photo(name: str, observation: Observation, *, as_json: bool) -> int:
    if as_json:
        json_lines.print_photo(name, observation)
    else:
        from referee.cli.terminal import print_photo

        print_photo(name, observation)
    return 0


def _refuse(name: str, error: str, message: str, *, as_json: bool) -> int:
    if as_json:
        json_lines.print_line({"file": name, "error": error, "message": message})
    complain(message)
    return 1
