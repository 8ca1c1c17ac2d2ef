"""Opens the next camera away from the run's thread, and hands it over once it has given a picture."""

from __future__ import annotations

import logging
import re
from contextlib import ExitStack, suppress

from referee.feed import Started
from referee.jobs import Runner
from referee.live.cameras import CameraWish
from referee.live.commands.setup import AskForCamera, GiveUpCamera, TakeCamera
from referee.live.desk import Desk
from referee.log_file import Nameless
from referee.records.recorder import public_name
from referee.sheet import RefusedError
from vision import SourceError, open_source
from vision.sources.live import Live

log = logging.getLogger(__name__)

_RETRY_S = 2.0
_ADDRESS = re.compile(r"\w+://.*?(?=\. [A-Z]|\.?$)")  # to the end of its sentence, since a password may have spaces


def change_camera(desk: Desk, source: str) -> None:
    """Returns once it has taken over, or at once for a phone. Raises `SourceError` and `RefusedError`."""
    wish = CameraWish(source)
    if desk.do(AskForCamera(wish)).cameras.asked is wish and not wish.is_phone:
        try:
            _open(desk, wish)
        finally:
            desk.do(GiveUpCamera(wish))


def wait_for_camera(desk: Desk, wish: CameraWish, jobs: Runner) -> None:
    """Tries the remembered camera until it works, since a network camera is slower to start than a computer."""
    told = ""
    while desk.snapshot.cameras.remembered is wish and not jobs.closed.is_set():
        try:
            _open(desk, wish)
        except (SourceError, RefusedError) as error:
            if desk.snapshot.cameras.remembered is wish and told != (told := str(error)):
                log.warning("Waiting for %s. %s", Nameless(wish.name), Nameless(told))
            jobs.closed.wait(_RETRY_S)


def take_from_phone(desk: Desk, jpeg: bytes, sender: str) -> None:
    """Passes a phone's picture on. Its first takes over. Raises `SourceError` and `RefusedError`."""
    cameras = desk.snapshot.cameras
    if not cameras.wants_phone:
        raise RefusedError("The referee has another camera. Tap Use a phone, or run: referee watch phone")
    cameras.phone.send(jpeg, sender)
    if wish := cameras.awaited_phone:
        with suppress(RefusedError):  # the picture before has done it, or the host has called it off
            desk.do(TakeCamera(wish, Started.of(cameras.phone)))


def _open(desk: Desk, wish: CameraWish) -> None:
    with ExitStack() as unless_used:
        try:
            camera = unless_used.enter_context(open_source(wish.source))
            if not isinstance(camera, Live):
                raise SourceError("That is a film, and no camera. To judge it, drop it on the History page.")
            camera.name = public_name(camera.name)
            started = Started.of(camera)
        except SourceError as error:
            raise SourceError(_ADDRESS.sub("that address", str(error))) from None
        desk.do(TakeCamera(wish, started))
        unless_used.pop_all()
