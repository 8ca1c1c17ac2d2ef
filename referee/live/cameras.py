"""Which camera to watch through. The one in use stays until the next has given a picture."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace

from referee.feed import CameraFeed, Started
from referee.live.memory import Memory
from referee.sheet import RefusedError
from vision.sources.no_camera import NoCamera
from vision.sources.phone import Phone

PHONE = "phone"


@dataclass(frozen=True, eq=False)
class CameraWish:
    """One asking for a camera. To ask for the same camera again is another wish."""

    source: str  # as in the settings, so it may hold a password

    @property
    def is_phone(self) -> bool:
        return self.source == PHONE

    @property
    def name(self) -> str:
        """Names the camera in the middle of a sentence that anyone may read."""
        if "://" in self.source:
            return "the network camera"
        if self.source.isdecimal():
            return f"camera {self.source}"
        return {PHONE: "the phone", "pi": "the Pi's camera"}.get(self.source.lower(), os.path.basename(self.source))


@dataclass(frozen=True)
class Cameras:
    phone: Phone  # where a phone's pictures go
    in_use: CameraWish | None = None
    asked: CameraWish | None = None  # on the page
    remembered: CameraWish | None = None  # from the last run. It is waited for until it, or another, works.
    last: CameraWish | None = None  # the one to go back to

    @property
    def awaited(self) -> CameraWish | None:
        return self.asked or self.remembered

    @property
    def awaited_phone(self) -> CameraWish | None:
        return next((wish for wish in (self.asked, self.remembered) if wish and wish.is_phone), None)

    @property
    def wants_phone(self) -> bool:
        return bool(self.awaited_phone or (self.in_use and self.in_use.is_phone))


class CameraChoice:
    def __init__(self, feed: CameraFeed, memory: Memory, source: str | None) -> None:
        """`source` names the feed's camera. If that has none, it is waited for, as after a power cut."""
        self._feed, self._memory = feed, memory
        wish = CameraWish(PHONE if source.lower() == PHONE else source) if source else None
        last = memory.setup.last_camera if feed.source.live else None
        self.state = Cameras(
            phone=feed.source if isinstance(feed.source, Phone) else Phone(),
            last=CameraWish(last) if last and not (wish and wish.source == last) else None,
        )
        if not isinstance(feed.source, NoCamera):
            self.state = replace(self.state, in_use=wish)
        elif wish and not (os.path.isfile(wish.source) or os.path.isdir(wish.source)):
            self.state = replace(self.state, remembered=wish)

    def ask_for(self, wish: CameraWish) -> None:
        """Waits for that camera, unless it is the one in use."""
        state = self.state
        if not wish.is_phone and wish.source in (each.source for each in (state.asked, state.remembered) if each):
            raise RefusedError(f"The referee is already waiting for {wish.name}.")
        self.state = replace(state, asked=None if state.in_use and state.in_use.source == wish.source else wish)

    def give_up(self, wish: CameraWish) -> None:
        """Stops waiting for that camera. If it was the remembered one, it becomes the one to go back to."""
        if wish is self.state.asked:
            self.state = replace(self.state, asked=None)
        elif wish is self.state.remembered:
            self._change_to(None)

    def take_over(self, wish: CameraWish | None, started: Started) -> None:
        """Changes to a camera that has given its first picture, or with no wish to none."""
        state = self.state
        if wish not in (None, state.asked, state.remembered):
            raise RefusedError(f"The change to {wish and wish.name} was called off.")
        self._feed.switch_to(started)
        if wish and wish is state.remembered:
            self.state = replace(state, in_use=wish, remembered=None)
        else:
            self._change_to(wish)

    def _change_to(self, wish: CameraWish | None) -> None:
        state, source = self.state, wish.source if wish else None
        earlier = (state.in_use, state.remembered, state.last)
        last = next((each for each in earlier if each and each.source != source), None)
        # The feed closes a phone that it has done with.
        self.state = Cameras(state.phone if source == PHONE else Phone(), in_use=wish, last=last)
        self._memory.keep({"source": source})
        self._memory.keep_setup(replace(self._memory.setup, last_camera=last.source if last else None))
