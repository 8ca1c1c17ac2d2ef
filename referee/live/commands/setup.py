"""Commands about the set-up: cameras, calibration, the rehearsal and the switches."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from calibration.profile import Profile
from referee.feed import Started
from referee.live.cameras import CameraWish
from referee.live.commands import Command

if TYPE_CHECKING:
    from referee.live.run import Run


@dataclass(frozen=True)
class AskForCamera(Command):
    wish: CameraWish

    def carry_out(self, run: Run) -> None:
        run.cameras.ask_for(self.wish)


@dataclass(frozen=True)
class GiveUpCamera(Command):
    wish: CameraWish

    def carry_out(self, run: Run) -> None:
        run.cameras.give_up(self.wish)


@dataclass(frozen=True)
class TakeCamera(Command):
    wish: CameraWish | None
    started: Started

    def carry_out(self, run: Run) -> None:
        run.cameras.take_over(self.wish, self.started)


@dataclass(frozen=True)
class Calibrate(Command):
    profile: Profile

    def carry_out(self, run: Run) -> None:
        run.feed.calibrate(self.profile)


@dataclass(frozen=True)
class Rehearse(Command):
    on: bool

    def carry_out(self, run: Run) -> None:
        if self.on:
            run.rehearsals.start()
        else:
            run.rehearsals.finish()


@dataclass(frozen=True)
class Remember(Command):
    """Saves settings for the next run."""

    changes: Mapping[str, str | bool | None]

    def carry_out(self, run: Run) -> None:
        run.memory.keep(self.changes)


@dataclass(frozen=True)
class SetSwitches(Command):
    """Switches outputs on or off at once, and saves that. One that is None stays as it is."""

    lan: bool | None = None  # the dashboard switches this itself
    speak: bool | None = None
    lights: bool | None = None
    clips: bool | None = None

    def carry_out(self, run: Run) -> None:
        if self.speak is not None:
            run.voice.switch(on=self.speak)
            run.voice.say("The voice is on.")
        if self.lights is not None:
            run.lights.switch(on=self.lights)
        if self.lights:
            run.memory.keep_unless_set("leds", run.lights.port)
        if self.clips is not None:
            run.clipper.on = self.clips
        run.memory.keep({name: on for name, on in vars(self).items() if on is not None})


class FlushFlight(Command):
    """Has all that has been seen so far written down, for a report."""

    def carry_out(self, run: Run) -> None:
        if run.flight:
            run.flight.flush()
