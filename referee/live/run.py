"""The owner of all that changes while the referee is at work."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Self

from referee.analysis.solver import Solver
from referee.clips.clipper import Clipper
from referee.feed import CameraFeed
from referee.jobs import Runner
from referee.lights import Lights
from referee.live.camera_changes import wait_for_camera
from referee.live.cameras import CameraSwitcher
from referee.live.choices import ChoiceStore
from referee.live.commands import Command, Tap
from referee.live.commands.game import MakeWish
from referee.live.double_taps import DoubleTapGuard
from referee.live.handle import RunHandle
from referee.live.matchmaker import Matchmaker
from referee.live.modes import Mode, Sequel
from referee.live.opening import Plan, open_records
from referee.live.pauses import Pauses
from referee.live.recent import RecentCalls
from referee.live.rehearsals import Rehearsals
from referee.live.snapshot import Snapshot
from referee.opponent.opponent import Opponent
from referee.profiles import Profiles
from referee.records.archive import Archive
from referee.records.recorder import Recorder
from referee.settings import Settings
from referee.sheet import Leave
from referee.speech.loudspeaker import Loudspeaker
from referee.watching import Output, Referee, Report
from referee.webhook import Webhook
from referee.words import Message
from vision.sources.film import Film
from vision.sources.source import Source

if TYPE_CHECKING:
    from referee.flight.recorder import FlightRecorder

_COPY_EVERY_S = 60  # more often would wear a Raspberry Pi's card
_USUAL = Mode()


class Run:
    """A referee with its source, records, list and outputs, for as long as the `with` lasts.

    Whoever iterates over it is its owner. After each picture and each command it publishes a snapshot, at its `handle`.
    """

    def __init__(
        self,
        source: Source,
        archive: Archive,
        settings: Settings,
        plan: Plan,
        home: Path,
        tell: Callable[[str], None],
        mode: Mode = _USUAL,
    ) -> None:
        """Opens the records. `home` has the settings, and `tell` hears how the run begins."""
        self.settings = settings
        self.archive = archive
        self._plan = plan
        self.home = home
        self.mode = mode
        self.language = settings.language  # of the TV, the voice and the keepsake
        self.sequel: Sequel | None = None  # once the host has ended the run
        self.jobs = Runner()
        self.solver = Solver()
        self.choices = ChoiceStore(home)
        self.recorder = Recorder(archive, source, repr(plan.flags))
        filmed_at = source.filmed_at if isinstance(source, Film) else None
        self.referee = referee = Referee(open_records(self.recorder, plan, tell), filmed_at)
        referee.outputs.append(self.recorder)  # the first, so that a call is stored before anyone hears it
        self.feed = CameraFeed(source, Profiles(archive.path.parent), referee, self.recorder.use)
        self.cameras = CameraSwitcher(self.feed, self.choices, settings.source if source.live else None)
        self.pauses = Pauses(referee, self.recorder)
        self.matchmaker = Matchmaker(referee, self.recorder)
        self.voice = Loudspeaker(
            self.matchmaker.say_next, self.jobs, drops=settings.speak_drops, language=self.language
        )
        self.lights = Lights(settings, referee.report.sheet)
        self.rehearsals = Rehearsals(self)
        self.recent = RecentCalls(self.recorder)
        self.clipper = Clipper(self.recorder, self.jobs, on=settings.clips)
        self.flight = self._flight_recorder() if source.live else None
        self.webhook = Webhook(settings.webhook, self.jobs, live=source.live)
        self._unhurried = [each for each in (self.webhook, self.flight, self.clipper) if each]  # nobody waits for these
        referee.outputs += [self.voice, self.lights, self.rehearsals, self.recent, *self._unhurried]
        if source.live or settings.dashboard:  # nobody in a film can drop a disc for it
            self.add(Opponent(lambda wish: self.handle.send(MakeWish(wish)).result(), self.solver, self.jobs))
        self.handle = RunHandle(Snapshot.of(self))
        self._double_taps = DoubleTapGuard()
        self._stack = ExitStack()
        self._is_finished = False

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.callback(self._close_records)
            for part in (self.jobs, self.feed, self.solver):
                stack.enter_context(closing(part))
            for output in (self.voice, *self._unhurried, self.lights):
                stack.enter_context(output)
            self.voice.switch(on=self.settings.speak)
            if (remembered := self.cameras.state.remembered) and not remembered.is_phone:
                self.jobs.lane(Message("The wait for the camera")).start(
                    lambda: wait_for_camera(self.handle, remembered, self.jobs)
                )
            if self.feed.source.live:
                self.jobs.repeat(Message("The copying of the records"), self.archive.keep_good_copy, _COPY_EVERY_S)
            self._publish()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *stop: object) -> None:
        self._stack.__exit__(*stop)  # type: ignore[arg-type]

    def __iter__(self) -> Iterator[Report]:
        """Referees one picture after another, until there are no more or the host ends the run."""
        for report in self.feed:
            self.follow()
            yield report
            if self.sequel:
                return

    def add(self, output: Output) -> None:
        """Has an output told of each report, before those for which nobody waits."""
        outputs = self.referee.outputs
        outputs.insert(sum(each not in self._unhurried for each in outputs), output)

    def follow(self) -> None:
        """Does all that follows from the latest picture, and then the commands that have come meanwhile."""
        self.rehearsals.follow()
        self.matchmaker.follow()
        self._publish()
        for command, answer in self.handle.take():
            self._answer(command, answer)

    def carry_out(self, command: Command) -> Snapshot:
        """Carries a command out, unless it is a repeat. Raises `RefusedError`, and whatever else refuses it."""
        revision = self.referee.report.revision
        if isinstance(command, Tap):
            self._double_taps.check(command)
        try:
            command.carry_out(self)
            if isinstance(command, Tap):
                self._double_taps.note(command, revision)
                # The revision must move on, or the next tap would be taken for a repeat of this one.
                self.matchmaker.has_news |= self.referee.report.revision == revision
        finally:
            self.matchmaker.follow()
            self._publish()
        return self.handle.snapshot

    def finish(self) -> None:
        """Ends the match. Without this, a camera's is left to be taken up, and a film's replaces no earlier judging."""
        self._is_finished = True
        self.referee.correct(Leave())

    def _answer(self, command: Command, answer: Future[Snapshot]) -> None:
        try:
            answer.set_result(self.carry_out(command))
        except BrokenPipeError:  # whoever ran the command has stopped listening
            raise
        except Exception as error:  # the sender's to answer for, and no reason to stop refereeing
            answer.set_exception(error)

    def _publish(self) -> None:
        self.handle.publish(Snapshot.of(self))

    def _flight_recorder(self) -> FlightRecorder:
        from referee.flight.recorder import FlightRecorder  # noqa: PLC0415 (start-up is much of a short film)

        return FlightRecorder(self.feed, self.recorder, self.settings, self.referee.report, self.jobs)

    def _close_records(self) -> None:
        self.recorder.close(finished=self._is_finished, renames=self._plan.gives_names)
