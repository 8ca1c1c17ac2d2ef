"""`referee read` says what the board in each photo holds."""

from __future__ import annotations

from argparse import Namespace

from rich.console import Console, Group
from rich.text import Text

from referee.cli.printing import drawing
from referee.cli.printing.json_lines import print_line
from referee.cli.printing.overlays import Overlays
from referee.cli.printing.text import complain_of, printable
from referee.rules import Side
from referee.rules.verdict import Verdict, verdict_on
from referee.sheet.lines import win_json
from referee.sheet.verdict_words import colour_names, say_verdict
from vision import Observation, Sight, SourceError, load_picture, read_photo
from vision.errors import no_board_in


def run(args: Namespace) -> int:
    try:
        overlays = Overlays(args.overlay, args.images) if args.overlay else None
    except ValueError as error:
        raise args.usage_error(f"--overlay: {error}") from None
    return max([_read_one(name, overlays, as_json=args.json) for name in args.images])


def _read_one(name: str, overlays: Overlays | None, *, as_json: bool) -> int:
    try:
        image_bgr = load_picture(name)
    except SourceError as error:
        _refuse(name, "unreadable", error, as_json=as_json)
        return 1
    observation = read_photo(image_bgr)
    verdict = None
    if observation.sight is Sight.FRAME:
        verdict = verdict_on(observation.grid)
        (_print_json if as_json else _print_board)(name, observation, verdict)
    else:
        _refuse(name, "no_board", no_board_in(name), as_json=as_json)
    drawn = overlays is None or overlays.write(name, image_bgr, observation, verdict)
    return 0 if drawn and verdict else 1


def _refuse(name: str, kind: str, error: SourceError, *, as_json: bool) -> None:
    if as_json:
        print_line({"file": name, "error": kind, "message": str(error)})
    complain_of(error)


def _print_json(name: str, observation: Observation, verdict: Verdict) -> None:
    seen = {side: colour for side, colour in zip(Side, observation.colours, strict=True) if colour}
    colours = colour_names(observation.colours)
    rgb = {side: c.rgb for side, c in seen.items()}
    confidence = observation.confidence.astype(float).round(2).tolist()
    reading = {"file": name, "grid": observation.grid, "colours": colours, "rgb": rgb, "confidence": confidence}
    win = win_json(verdict.winner, verdict.lines)
    print_line(
        {**reading, "verdict": verdict.finding, **win, "text": say_verdict(verdict, colour_names(observation.colours))}
    )


def _print_board(name: str, observation: Observation, verdict: Verdict) -> None:
    console = Console(highlight=False)
    colours = observation.colours
    grid = observation.grid
    ascii_only = console.options.ascii_only
    key = [
        Text.assemble(
            drawing.disc(side, colours, ascii_only=ascii_only), f" {colour.name}: {''.join(grid).count(side)}"
        )
        for side, colour in zip(Side, colours, strict=True)
        if colour
    ]
    console.print(Text(printable(name), "bold"), soft_wrap=True)
    board = drawing.board(grid, colours, [cell for line in verdict.lines for cell in line], ascii_only=ascii_only)
    console.print(
        Group(board, Text("   ").join(key), Text(say_verdict(verdict, colour_names(observation.colours))), "")
    )
