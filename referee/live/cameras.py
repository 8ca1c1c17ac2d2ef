"""Which camera to watch through. The one in use stays until the next has given a picture."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace

from referee.feed import CameraFeed, Started
from referee.live.camera_words import say_chosen
from referee.live.choices import ChoiceStore
from referee.sheet import RefusedError
from referee.words import Message, Words
from vision.sources.no_camera import NoCamera
from vision.sources.phone import Phone

PHONE = "phone"


@dataclass(frozen=True, eq=False)
class ChosenCamera:
    """One choice of a camera. To choose the same camera again makes another, which is not equal to it."""

    source: str  # as in the settings, so it may hold a password

    @property
    def is_phone(self) -> bool:
        return self.source == PHONE

    @property
    def name(self) -> Words | str:
        """The camera's name, for the middle of a sentence that anyone may read."""
        return say_chosen(self.source)


@dataclass(frozen=True)
class Cameras:
    phone: Phone  # where a phone's pictures go
    in_use: ChosenCamera | None = None
    asked: ChosenCamera | None = None  # on the page
    remembered: ChosenCamera | None = None  # from the last run. It is waited for until it, or another, works.
    last: ChosenCamera | None = None  # the one to go back to

    @property
    def awaited(self) -> ChosenCamera | None:
        return self.asked or self.remembered

    @property
    def awaited_phone(self) -> ChosenCamera | None:
        return next((chosen for chosen in (self.asked, self.remembered) if chosen and chosen.is_phone), None)

    @property
    def wants_phone(self) -> bool:
        return bool(self.awaited_phone or (self.in_use and self.in_use.is_phone))


class CameraSwitcher:
    """Changes from one camera to the next, and remembers the choice."""

    def __init__(self, feed: CameraFeed, choices: ChoiceStore, source: str | None) -> None:
        """Starts with the feed's camera, which `source` names. If the feed has none, that one is waited for."""
        self._feed = feed
        self._choices = choices
        chosen = ChosenCamera(PHONE if source.lower() == PHONE else source) if source else None
        last = choices.setup.last_camera if feed.source.live else None
        self.state = Cameras(
            phone=feed.source if isinstance(feed.source, Phone) else Phone(),
            last=ChosenCamera(last) if last and not (chosen and chosen.source == last) else None,
        )
        if not isinstance(feed.source, NoCamera):
            self.state = replace(self.state, in_use=chosen)
        elif chosen and not (os.path.isfile(chosen.source) or os.path.isdir(chosen.source)):
            self.state = replace(self.state, remembered=chosen)

    def ask_for(self, chosen: ChosenCamera) -> None:
        """Waits for that camera, unless it is the one in use."""
        state = self.state
        if not chosen.is_phone and chosen.source in (each.source for each in (state.asked, state.remembered) if each):
            raise RefusedError(Message("The referee is already waiting for {camera}.", camera=chosen.name))
        self.state = replace(state, asked=None if state.in_use and state.in_use.source == chosen.source else chosen)

    def give_up(self, chosen: ChosenCamera) -> None:
        """Stops waiting for that camera. If it was the remembered one, it becomes the one to go back to."""
        if chosen is self.state.asked:
            self.state = replace(self.state, asked=None)
        elif chosen is self.state.remembered:
            self._change_to(None)

    def take_over(self, chosen: ChosenCamera | None, started: Started) -> None:
        """Changes to a camera that has given its first picture, or with no choice to no camera."""
        state = self.state
        if chosen and chosen not in (state.asked, state.remembered):
            raise RefusedError(Message("The change to {camera} was called off.", camera=chosen.name))
        self._feed.switch_to(started)
        if chosen and chosen is state.remembered:
            self.state = replace(state, in_use=chosen, remembered=None)
        else:
            self._change_to(chosen)

    def _change_to(self, chosen: ChosenCamera | None) -> None:
        state = self.state
        source = chosen.source if chosen else None
        earlier = (state.in_use, state.remembered, state.last)
        last = next((each for each in earlier if each and each.source != source), None)
        # The feed closes a phone that it has done with.
        self.state = Cameras(state.phone if source == PHONE else Phone(), in_use=chosen, last=last)
        self._choices.keep({"source": source})
        self._choices.keep_setup(replace(self._choices.setup, last_camera=last.source if last else None))
