"""Follows one board through a film: pictures in, observations out."""

from __future__ import annotations

from vision.following.follower import Follower
from vision.following.hint import CalibrationHint
from vision.following.observer import Observer
from vision.frame import Frame
from vision.observation import Observation


class Reader:
    def __init__(self, hint: CalibrationHint | None = None) -> None:
        self._follower = Follower(hint)
        self._observer = Observer(hint.colours if hint else None)

    def observe(self, frame: Frame) -> Observation:
        """Say what the next picture shows. Frames must come in the order of their times."""
        look = self._follower.follow(frame)
        observation = self._observer.observe(look)
        if frame.image_bgr is None or frame.settled or look.glimpse is None or observation.evidence is None:
            return observation
        if self._follower.turn_if_upside_down(frame.image_bgr, observation.evidence.moving > 0, frame.t):
            self._observer.forget()
        return observation
