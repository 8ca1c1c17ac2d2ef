"""The outputs that a command asks for. Each is loaded only if it is wanted, since start-up is much of a short film."""

# ruff: noqa: PLC0415
from __future__ import annotations

import gc
import logging
import sys
from argparse import Namespace
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from referee.cli.printing.json_lines import CallLines, ProgressLines
from referee.cli.printing.output_stream import never_wait_for_a_reader
from referee.feed import CameraFeed
from referee.home import home
from referee.jobs import Runner
from referee.records.recorder import Recorder
from referee.settings import Settings
from referee.watching import Output, Referee

if TYPE_CHECKING:
    from referee.analysis.solver import Solver
    from referee.clips.clipper import Clipper
    from referee.flight.recorder import FlightRecorder
    from referee.lights import Lights
    from referee.opponent.opponent import Opponent
    from referee.party.host import Host
    from referee.speech.loudspeaker import Loudspeaker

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
        voice = self._add_voice() if settings.speak or settings.dashboard else None
        flight = self._begin_live_run() if source.live else None
        clipper = self._begin_clips() if settings.clips or settings.dashboard else None
        if settings.leds or settings.dashboard or (voice and source.live) or not args.json:
            self._add_displays(args, voice, flight, clipper)
        outputs += filter(None, (flight, clipper))  # after all that people are waiting for
        if source.live:
            gc.freeze()  # or each full collection would go through all that has been loaded, and hold up a call

    def _add(self, output: AbstractContextManager[_Output]) -> _Output:
        self.referee.outputs.append(entered := self.stack.enter_context(output))
        return entered

    def _add_voice(self) -> Loudspeaker:
        from referee.speech.loudspeaker import Loudspeaker

        next_players = self.host.usher.say_next if self.host else lambda: None
        voice = self._add(Loudspeaker(next_players, drops=self.settings.speak_drops))
        voice.switch(on=self.settings.speak)
        return voice

    def _begin_clips(self) -> Clipper:
        from referee.clips.clipper import Clipper

        return self.stack.enter_context(Clipper(self.recorder, on=self.settings.clips))

    def _begin_live_run(self) -> FlightRecorder:
        from wakepy import keep

        from referee.cli.running.heap import USES_GLIBC, HeapTrimmer
        from referee.flight.recorder import FlightRecorder

        if USES_GLIBC:
            self.referee.outputs.append(HeapTrimmer())
        never_wait_for_a_reader()
        logging.getLogger("wakepy").setLevel(logging.ERROR)  # a computer with no desktop has no sleep to put off
        # With Modern Standby, a laptop sleeps once its screen is off.
        self.stack.enter_context((keep.presenting if sys.platform == "win32" else keep.running)(on_fail="pass"))
        flight = FlightRecorder(self.feed, self.recorder, self.settings, self.referee.report, Runner())
        return self.stack.enter_context(flight)

    def _add_displays(
        self, args: Namespace, voice: Loudspeaker | None, flight: FlightRecorder | None, clipper: Clipper | None
    ) -> None:
        from referee.analysis.solver import Solver
        from referee.lights import Lights
        from referee.opponent.opponent import Opponent

        referee, feed = self.referee, self.feed
        solver = self.stack.enter_context(closing(Solver()))
        opponent = self._add(Opponent(referee, solver))
        lights = self._add(Lights(self.settings, referee.report.sheet))
        if self.settings.dashboard and self.host and voice and clipper:
            self._add_dashboard(self.host, lights, solver, voice, clipper, opponent, flight)
        if not args.json:
            from referee.cli.printing.terminal import Terminal

            demo = args.command == "demo"
            self._add(Terminal(feed.source, solver, lights if demo else None, preview=feed.source.live or demo))

    def _add_dashboard(
        self,
        host: Host,
        lights: Lights,
        solver: Solver,
        voice: Loudspeaker,
        clipper: Clipper,
        opponent: Opponent,
        flight: FlightRecorder | None,
    ) -> None:
        from referee.cli.printing import links
        from referee.dashboard.server import Dashboard
        from referee.dashboard.services import Services
        from referee.dashboard.setup.camera_choice import CameraChoice
        from referee.dashboard.setup.memory import Memory
        from referee.dashboard.setup.rehearsals import Rehearsals

        settings, feed, recorder, memory = self.settings, self.feed, self.recorder, Memory(home())
        source = settings.source if feed.source.live else None
        cameras = self.stack.enter_context(closing(CameraChoice(feed, memory, source)))
        rehearsals = Rehearsals(self.referee, feed, host, lights, voice, recorder.archive)
        self.referee.outputs.append(rehearsals)
        parts = (host, lights, solver, voice, cameras, memory, rehearsals, clipper, opponent, flight)
        services = Services(self.referee, feed, recorder.archive, recorder, *parts)
        services.links.given = settings.address
        services.links.wifi_name, services.links.wifi_password = settings.wifi_name, settings.wifi_password
        dashboard = Dashboard(
            services, settings.port, lan=settings.lan, origins=settings.origins, on_move=links.tell_of
        )
        self.referee.outputs.append(self.stack.enter_context(dashboard).hub)
        links.tell_of(dashboard)
        if settings.browser:
            links.open_in_browser(dashboard)
