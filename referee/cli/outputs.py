"""The outputs that a command asks for. Each is loaded only if it is wanted, since start-up is much of a short film."""

# ruff: noqa: PLC0415
from __future__ import annotations

import logging
from argparse import Namespace
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from referee.cli.json_lines import CallLines, ProgressLines
from referee.cli.output_stream import never_wait_for_a_reader
from referee.feed import CameraFeed
from referee.records.recorder import Recorder
from referee.settings import Settings
from referee.watching import Output, Referee

if TYPE_CHECKING:
    from referee.dashboard.services import Services
    from referee.flight.recorder import FlightRecorder
    from referee.party.host import Host
    from referee.speech.speaker import Speaker

_Output = TypeVar("_Output", bound=Output)


@dataclass(frozen=True)
class Outputs:
    stack: ExitStack  # closes them
    settings: Settings
    referee: Referee
    feed: CameraFeed
    recorder: Recorder
    host: Host | None

    def add_all(self, args: Namespace) -> None:
        source, settings, outputs = self.feed.source, self.settings, self.referee.outputs
        if args.json:
            outputs.append(CallLines(live=source.live))
            if getattr(args, "progress", False):
                outputs.append(ProgressLines(source))
        speaker = self._add_speaker() if settings.speak else None
        flight = self._begin_live_run() if source.live else None
        if settings.leds or settings.dashboard or not args.json:
            self._add_displays(args, speaker, flight)
        if flight:
            outputs.append(flight)

    def _add(self, output: AbstractContextManager[_Output]) -> _Output:
        self.referee.outputs.append(entered := self.stack.enter_context(output))
        return entered

    def _add_speaker(self) -> Speaker:
        from referee.speech.speaker import Speaker

        return self._add(
            Speaker(self.host.usher.say_next if self.host else lambda: None, drops=self.settings.speak_drops)
        )

    def _begin_live_run(self) -> FlightRecorder:
        from wakepy import keep

        from referee.cli.heap import USES_GLIBC, HeapTrimmer
        from referee.flight.recorder import FlightRecorder

        if USES_GLIBC:
            self.referee.outputs.append(HeapTrimmer())
        never_wait_for_a_reader()
        logging.getLogger("wakepy").setLevel(logging.ERROR)  # a computer with no desktop has no sleep to put off
        self.stack.enter_context(keep.running(on_fail="pass"))
        return self.stack.enter_context(FlightRecorder(self.feed, self.recorder, self.settings, self.referee.report))

    def _add_displays(self, args: Namespace, speaker: Speaker | None, flight: FlightRecorder | None) -> None:
        from referee.analysis.solver import Solver
        from referee.lights import Lights

        referee, feed, recorder = self.referee, self.feed, self.recorder
        solver = self.stack.enter_context(closing(Solver()))
        lights = self._add(Lights(self.settings, referee.report.sheet))
        if self.settings.dashboard and self.host:
            from referee.dashboard.services import Services

            self._add_dashboard(
                Services(referee, feed, recorder.archive, recorder, self.host, lights, solver, speaker, flight)
            )
        if not args.json:
            from referee.cli.terminal import Terminal

            demo = args.command == "demo"
            self._add(Terminal(feed.source, solver, lights if demo else None, preview=feed.source.live or demo))

    def _add_dashboard(self, services: Services) -> None:
        from referee.cli import links
        from referee.dashboard.server import Dashboard

        settings = self.settings
        services.links.given = settings.address
        dashboard = Dashboard(
            services, settings.port, lan=settings.lan, origins=settings.origins, on_move=links.tell_of
        )
        self.referee.outputs.append(self.stack.enter_context(dashboard).hub)
        links.tell_of(dashboard)
        if settings.browser:
            links.open_in_browser(dashboard)
