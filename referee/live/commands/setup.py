"""Commands about the set-up: cameras, calibration, the rehearsal, the switches, the clock and the run's end."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any

from calibration.profile import Profile
from hardware.ports import AUTO
from referee import clock
from referee.feed import Started
from referee.live.cameras import ChosenCamera
from referee.live.commands import Command
from referee.live.modes import Sequel
from referee.sheet import RefusedError
from referee.words import Message

if TYPE_CHECKING:
    from referee.live.run import Run


@dataclass(frozen=True)
class AskForCamera(Command):
    chosen: ChosenCamera

    def carry_out(self, run: Run) -> None:
        run.cameras.ask_for(self.chosen)


@dataclass(frozen=True)
class GiveUpCamera(Command):
    chosen: ChosenCamera

    def carry_out(self, run: Run) -> None:
        run.cameras.give_up(self.chosen)


@dataclass(frozen=True)
class TakeCamera(Command):
    chosen: ChosenCamera | None
    started: Started

    def carry_out(self, run: Run) -> None:
        run.cameras.take_over(self.chosen, self.started)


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
        run.choices.keep(self.changes)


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
            run.voice.say(Message("The voice is on."))
        if self.lights is not None:
            run.lights.switch(on=self.lights)
        if self.lights:
            run.choices.keep_unless_set("leds", run.lights.settings.leds or AUTO)
        if self.clips is not None:
            run.clipper.on = self.clips
        run.choices.keep({name: on for name, on in vars(self).items() if on is not None})


@dataclass(frozen=True)
class SetLanguage(Command):
    """Changes the language of the TV, the voice and the keepsake, and saves it."""

    language: str

    def carry_out(self, run: Run) -> None:
        if self.language != run.language:
            run.language = self.language
            run.voice.change_language(self.language)
        run.choices.keep({"language": self.language})


@dataclass(frozen=True)
class SetUpLights(Command):
    """Changes the settings of the LEDs, saves them, and switches the strip on."""

    changes: Mapping[str, Any]

    def carry_out(self, run: Run) -> None:
        run.lights.set_up(replace(run.lights.settings, **self.changes))
        run.choices.keep({**self.changes, "lights": True})


class ShowWiringTest(Command):
    def carry_out(self, run: Run) -> None:
        run.lights.test_wiring()


@dataclass(frozen=True)
class SetUpWebhook(Command):
    """Sends the calls to another address, or to none, and saves that."""

    url: str | None

    def carry_out(self, run: Run) -> None:
        run.webhook.send_to(self.url)
        run.choices.keep({"webhook": self.url})


@dataclass(frozen=True)
class TellTime(Command):
    """Gives a clock that was never set the time, and dates what this run has recorded by it."""

    now: datetime

    def carry_out(self, run: Run) -> None:
        if behind := clock.set_to(self.now):
            run.recorder.redate(behind)


@dataclass(frozen=True)
class End(Command):
    """Ends the run after this picture."""

    sequel: Sequel

    def carry_out(self, run: Run) -> None:
        if run.sequel not in (None, self.sequel):
            raise RefusedError(Message("The referee is stopping already. Try again in a moment."))
        run.sequel = self.sequel


class FlushFlight(Command):
    """Has all that has been seen so far written down, for a report."""

    def carry_out(self, run: Run) -> None:
        if run.flight:
            run.flight.flush()
