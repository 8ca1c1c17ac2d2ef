"""The camera in use and its calibration. Either may be changed in the middle of a game."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, Self

from calibration.profile import CalibrationError, Profile
from referee.errors import RefereeError
from referee.profiles import Profiles
from referee.watching import Referee, Report
from referee.words import Message, Sentences, reason
from vision import Frame
from vision.sources.source import LOOK_EVERY_S, Source

log = logging.getLogger(__name__)

OFF_CALIBRATION = Message(
    "The frame is not where the calibration says, so it is being found without it. Calibrate again if need be."
)


class Started(NamedTuple):
    """A camera that has given its first frame, so that it can neither hold the referee up nor stop it."""

    source: Source
    first: Frame
    rest: Iterator[Frame]

    @classmethod
    def of(cls, source: Source) -> Self:
        """Waits for a camera to wake. Raises `SourceError`."""
        frames = iter(source)
        return cls(source, next(frames), frames)


class CameraFeed:
    """Feeds the referee from whichever camera is in use. It is for the referee's own thread."""

    def __init__(
        self, source: Source, profiles: Profiles, referee: Referee, on_switch: Callable[[Source], None]
    ) -> None:
        self.source = source
        self._profiles = profiles
        self._referee = referee
        self._on_switch = on_switch
        self._next: Started | None = None
        self.profile = Profile()
        self._warned = False
        self._use(profiles.load(source.identity))

    def __iter__(self) -> Iterator[Report]:
        """Referees the frames of one camera after another, on one clock."""
        frames: Iterable[Frame] = self.source
        start_t = t = 0.0
        while True:
            for frame in frames:
                t = start_t + frame.t
                report = self._referee.see(replace(frame, t=t) if start_t else frame)
                self.source.wanted_t = report.observation.next_look_t - start_t
                if report.observation.off_guide and not self._warned:
                    self._warned = True
                    log.warning(OFF_CALIBRATION)
                yield report
                if self._next:
                    break
            started = self._next
            self._next = None
            if started is None:
                return
            frames = chain([started.first], started.rest)
            start_t = t + LOOK_EVERY_S - started.first.t

    def close(self) -> None:
        self.source.close()

    def switch_to(self, started: Started) -> None:
        """Changes to another camera, from which the next picture comes."""
        self.source.close()
        self.source = started.source
        self._next = started
        self._use(self._profiles.load(self.source.identity))
        self._on_switch(self.source)

    def calibrate(self, profile: Profile) -> None:
        """Uses a calibration and saves it. It takes effect even if it can't be saved."""
        if replace(profile, mirrored=self.profile.mirrored) == self.profile:
            self.profile = profile
        else:
            self._use(profile)
        try:
            self._profiles.save(self.source.identity, profile)
        except CalibrationError as error:
            raise RefereeError(Sentences(Message("That holds only until the referee stops."), reason(error))) from None

    def _use(self, profile: Profile) -> None:
        self.profile = profile
        self._warned = False
        self._referee.look_afresh(profile.hint)
