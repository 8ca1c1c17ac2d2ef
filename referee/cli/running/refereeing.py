"""Runs the referee on a source, with the displays that the command asks for: `watch`, `demo` and `dashboard` alike."""

# ruff: noqa: PLC0415 (each display is loaded only if it is wanted, since start-up is much of a short film)
from __future__ import annotations

import gc
import logging
import sys
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from referee.call_lines import CallLines
from referee.cli import Terminated
from referee.cli.printing.json_lines import ProgressLines, print_line
from referee.cli.printing.output_stream import never_wait_for_a_reader
from referee.cli.printing.text import complain
from referee.cli.running.heap import USES_GLIBC, HeapTrimmer
from referee.cli.running.pace import Pace
from referee.cli.running.single import SingleStart
from referee.home import home
from referee.live.modes import Mode, Sequel
from referee.live.opening import Plan
from referee.live.run import Run
from referee.records.archive import Archive
from referee.settings import Settings
from vision import Sight, SourceError
from vision.errors import no_board_in
from vision.sources.no_camera import NoCamera
from vision.sources.source import Source

if TYPE_CHECKING:
    from referee.dashboard.server import Dashboard


class Ending(NamedTuple):
    """What the host asked for on the page, and where that page was served."""

    sequel: Sequel
    port: int
    lan: bool


def asks_for_dashboard(args: Namespace) -> bool:
    return bool(args.dashboard or args.port is not None or args.lan)


def asks_for_speech(args: Namespace) -> bool:
    return Settings().overridden(vars(args)).speak


def referee_source(
    args: Namespace, settings: Settings, source: Source, folder: Path, plan: Plan, mode: Mode
) -> Ending | None:
    """Referees until the source ends, or the host ends the run on the page."""
    archive = Archive(folder, settings.evidence_mb, settings.clips_mb)
    seen = False
    pace = Pace()
    trimmer = HeapTrimmer() if source.live and USES_GLIBC else None
    with Run(source, archive, settings, plan, home=home(), tell=complain, mode=mode) as run, ExitStack() as stack:
        if plan.player_list and plan.player_list.traits.takes_guests and not settings.lan:
            complain("Guests can't reach the line yet. Switch on Let phones join, or add --lan.")
        if trimmer:
            run.add(trimmer)
        if source.live:
            _prepare_for_hours(stack)
        dashboard = _add_displays(run, args, stack)
        if source.live:
            gc.freeze()  # or each full collection would go through all that has been loaded, and hold up a call
        stack.push(lambda _, stop, __: run.finish() if _ends_the_match(stop, run) else None)
        for report in run:
            seen |= report.observation.sight is Sight.FRAME
            pace.note(report)
    if run.sequel and dashboard:
        return Ending(run.sequel, dashboard.port, lan=bool(dashboard.links.join))
    if not seen:
        raise no_board_in(source.name)
    if pace.is_inhuman:
        raise SourceError(
            "{name} seems to be a time-lapse, so calls may be missing. Film at normal speed.", name=source.name
        )
    return None


def _prepare_for_hours(stack: ExitStack) -> None:
    """Keeps a long run going: no reader of the output holds it up, and the computer stays awake."""
    from wakepy import keep

    never_wait_for_a_reader()
    logging.getLogger("wakepy").setLevel(logging.ERROR)  # a computer with no desktop has no sleep to put off
    # With Modern Standby, a laptop sleeps once its screen is off.
    stack.enter_context((keep.presenting if sys.platform == "win32" else keep.running)(on_fail="pass"))


def _add_displays(run: Run, args: Namespace, stack: ExitStack) -> Dashboard | None:
    """Adds the JSON lines, the dashboard and the terminal, as they are asked for, and gives the dashboard."""
    source = run.feed.source
    settings = run.settings
    dashboard = None
    if args.json:
        run.add(CallLines(print_line, live=source.live))
        if getattr(args, "progress", False):
            run.add(ProgressLines(source))
    if settings.dashboard:
        from referee.cli.printing import links
        from referee.dashboard.server import Dashboard

        dashboard = stack.enter_context(Dashboard(run, on_move=links.tell_of))
        if getattr(args, "single", False):
            stack.enter_context(SingleStart(run.home).serving(dashboard.port))
        links.tell_of(dashboard)
        if settings.browser:
            links.open_in_browser(dashboard, run.jobs)
    if not args.json:
        from referee.cli.printing.terminal import Terminal

        demo = run.mode.is_demo
        terminal = Terminal(source, run.solver, run.jobs, run.lights if demo else None, preview=source.live or demo)
        run.add(stack.enter_context(terminal))
    return dashboard


def _ends_the_match(stop: BaseException | None, run: Run) -> bool:
    """Whether the way in which the run stops ends its match. If not, that is left to be taken up again."""
    source = run.feed.source
    if isinstance(stop, SourceError):
        return not source.live  # a film that breaks off has given all that it has
    if run.sequel == "stop" or (isinstance(stop, KeyboardInterrupt) and not isinstance(stop, Terminated)):
        return source.live and not isinstance(source, NoCamera)  # whoever only looked at the history has not ended it
    return stop is None and run.sequel is None
