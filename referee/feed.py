"""The camera in use and its calibration. Either may be changed in the middle of a game."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from calibration.profile import CalibrationError, Profile
from calibration.store import Profiles
from referee.watching import Referee, Report
from vision.sources.source import Source

log = logging.getLogger(__name__)

OFF_CALIBRATION = (
    "The frame is not where the calibration says, so it is being found without it. Calibrate again if need be."
)


class CameraFeed:
    def __init__(
        self, source: Source, profiles: Profiles, referee: Referee, on_switch: Callable[[Source], None]
    ) -> None:
        self._on_switch = on_switch
        self.source, self._profiles, self._referee = source, profiles, referee
        self._next: Source | None = None
        self._lock, self._warned = threading.Lock(), False
        self.profile = Profile()
        self._use(profiles.load(source.identity))

    def __iter__(self) -> Iterator[Report]:
        """Referees the frames of one camera after another, on one clock."""
        start_t = t = 0.0
        while True:
            for frame in self.source:
                t = start_t + frame.t
                report = self._referee.see(replace(frame, t=t) if start_t else frame)
                self.source.wanted_t = report.observation.next_look_t - start_t
                if report.observation.off_guide and not self._warned:
                    self._warned = True
                    log.warning(OFF_CALIBRATION)
                yield report
                if self._next:
                    break
            with self._lock:
                if self._next is None:
                    return
                self.source.close()
                self.source, self._next, start_t = self._next, None, t
                self._use(self._profiles.load(self.source.identity))
                self._on_switch(self.source)

    def close(self) -> None:
        for source in filter(None, (self.source, self._next)):
            source.close()

    def switch_to(self, source: Source) -> None:
        with self._lock:
            if self._next:
                self._next.close()
            self._next = source

    def calibrate(self, profile: Profile) -> None:
        """It takes effect even if it can't be saved."""
        with self._lock:
            if replace(profile, mirrored=self.profile.mirrored) == self.profile:
                self.profile = profile
            else:
                self._use(profile)
            try:
                self._profiles.save(self.source.identity, profile)
            except CalibrationError as error:
                raise CalibrationError(f"That holds only until the referee stops. {error}") from None

    def _use(self, profile: Profile) -> None:
        self.profile, self._warned = profile, False
        self._referee.ask(partial(self._referee.look_afresh, profile.hint))
