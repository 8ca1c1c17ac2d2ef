"""A served referee on a computer with stand-ins for webcams."""

import time
from functools import partial
from types import SimpleNamespace

from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.photos import photograph
from tests.support.forks import Forked
from tests.support.garden_party import Hurried
from tests.support.hurry import hurry
from tests.support.table import round_after
from vision.sources import cameras
from vision.sources.cameras import Camera


def device_showing(moves):
    picture = photograph(round_after(moves).position, PINE_SET, LAWN_VIEW)
    return SimpleNamespace(
        grab=lambda: time.sleep(0.03) or True,
        retrieve=lambda: (True, picture),
        set=lambda *_: True,
        release=lambda: None,
    )


def plug_in(webcams):
    hurry()
    cameras.list_cameras = lambda: [Camera(index, name, "", (1, 1)) for index, (name, _) in webcams.items()]
    cameras.open_capture = lambda index, _: webcams[index][1] and device_showing(webcams[index][1])


class WithWebcams(Hurried):
    def __init__(self, webcams, *args):
        """By index, each one's name and the moves that it shows, or None if it is busy."""
        self._webcams = webcams
        super().__init__(*args)

    def _start(self, _, args):
        return Forked(args, partial(plug_in, self._webcams))
