"""`referee watch`: joins a source to the referee, and the referee to its outputs.

Each output is loaded only when it is wanted, since start-up is much of a short film.
"""

# ruff: noqa: PLC0415
from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path

from referee.analysis.solver import Solver
from referee.cli import Terminated
from referee.cli.json_lines import CallLines
from referee.cli.text import complain
from referee.home import home
from referee.records.archive import Archive
from referee.records.recorder import Recorder
from referee.rules import VARIANTS
from referee.settings import Settings, load_settings
from referee.sheet import MatchStart, Scoresheet, read_teams
from referee.sheet.commentary import say_score
from referee.sheet.players import player_key
from referee.watching import Referee
from vision import Frame, Sight, SourceError, open_source
from vision.errors import no_frame_in
from vision.sources.source import Source


def run(args: Namespace) -> int:
    settings = load_settings(home()).overridden(vars(args))
    if settings.source is None:
        raise args.usage_error("give a SOURCE, such as 0 for the first camera")
    start = match_start(args, settings)
    with open_source(settings.source) as source:
        referee_source(args, settings, source, source, start, home())
    return 0


def match_start(args: Namespace, settings: Settings) -> MatchStart:
    try:
        return MatchStart(VARIANTS[settings.variant], settings.first_to, read_teams(settings.players))
    except ValueError as error:
        raise args.usage_error(f"{'--' * bool(args.players)}players: {error}") from None


def referee_source(
    args: Namespace, settings: Settings, source: Source, frames: Iterable[Frame], start: MatchStart, folder: Path
) -> None:
    recorder = Recorder(Archive(folder, settings.evidence_mb), source)
    taken_up = recorder.take_up(lambda sheet: _suits(sheet, args, start)) if source.live else None
    if taken_up:
        complain(f"Taking up the unfinished match: {say_score(taken_up)}. For a new one, add --new.")
    referee, finished, seen = Referee(taken_up or start), False, False
    referee.outputs.append(recorder)
    try:
        with ExitStack() as stack:
            solver = stack.enter_context(closing(Solver()))
            if args.json:
                referee.outputs.append(CallLines(live=source.live))
            else:
                from referee.cli.terminal import Terminal

                referee.outputs.append(stack.enter_context(Terminal(source, solver, preview=source.live)))
            for frame in frames:
                seen |= referee.see(frame).observation.sight is Sight.FRAME
            finished = True
    except (KeyboardInterrupt, SourceError) as stop:
        finished = (
            not source.live if isinstance(stop, SourceError) else source.live and not isinstance(stop, Terminated)
        )
        raise
    finally:
        recorder.close(finished=finished)
    if not seen:
        raise no_frame_in(source.name)


def _suits(sheet: Scoresheet, args: Namespace, start: MatchStart) -> bool:
    """Whether an unfinished match is the one that these flags ask for. Settings are only defaults for a new one."""
    asked, playing = (
        {player_key(n) for team in teams for n in team.names} for teams in (start.teams, sheet.lineup.teams)
    )
    same_rules = args.variant in (None, sheet.variant.name) and args.first_to in (None, sheet.first_to)
    return not args.new and same_rules and (not args.players or asked == playing)
