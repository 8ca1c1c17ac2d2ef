"""Judges a recording afresh. Of the live run it takes what was seen and what the host did, and none of the calls."""

from __future__ import annotations

import io
import logging
import math
from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np

from referee.flight.notes import Action
from referee.flight.recording import CALM_PICTURE_S, Recording, picture_name
from referee.sheet import RefusedError
from referee.watching import Referee, Report
from vision import Frame, Observation, Reader, Sight
from vision.sources.pictures import decode_picture

log = logging.getLogger(__name__)

_BORDER_PX = 80  # the reader looks two cells beyond a board, to see that it ends
_MOST_PIXELS = 1_000_000


def replay(recording: Recording, *, from_pictures: bool = False) -> Iterator[Report]:
    for stretch in recording.stretches:
        yield from _replay_stretch(stretch, from_pictures=from_pictures)


def _replay_stretch(recording: Recording, *, from_pictures: bool) -> Iterator[Report]:
    opening, actions = recording.notes.opening, recording.notes.actions
    referee = Referee(opening.start(), from_behind=opening.from_behind)
    referee.correct(opening.next_pair)
    if opening.paused:
        referee.pause(paused=True)
    coming = deque(actions)
    for observation in _read_again(recording) if from_pictures else recording.observations:
        while coming and coming[0].t < observation.t:
            yield from _carry_out(referee, [coming.popleft()])
        yield referee.consider(Frame(observation.t, None), observation)
    yield from _carry_out(referee, coming)


def _carry_out(referee: Referee, actions: Iterable[Action]) -> Iterator[Report]:
    for action in actions:
        try:
            if action.kind in ("pause", "resume"):
                yield referee.pause(paused=action.kind == "pause")
            else:
                yield referee.correct(action.correction(), referee.report.revision - action.behind)
        except RefusedError as refusal:
            log.warning("The host's %s at %.1f s is left out. %s", action.kind, action.t, refusal)


def _read_again(recording: Recording) -> Iterator[Observation]:
    """Yields observations that are read afresh from the recording's pictures.

    While nothing moved, the last picture stands for those that were not kept. For a pause, the trace does.
    """
    reader = Reader()
    image_bgr = None
    pictured_t = -math.inf
    for observation in recording.observations:
        name = picture_name(observation.t)
        if jpeg := recording.pictures.get(name):
            crop_bgr, _ = decode_picture(io.BytesIO(jpeg), name, _MOST_PIXELS)
            image_bgr = np.pad(crop_bgr, [(_BORDER_PX, _BORDER_PX)] * 2 + [(0, 0)], constant_values=128)
            pictured_t = observation.t
        is_pictured = observation.sight is Sight.FRAME and observation.t - pictured_t <= CALM_PICTURE_S
        yield reader.observe(Frame(observation.t, image_bgr)) if is_pictured else observation
