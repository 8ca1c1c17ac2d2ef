"""Opens the next camera away from the run's thread, and hands it over once it has given a picture."""

from __future__ import annotations

import logging
from contextlib import ExitStack, suppress

from referee.feed import Started
from referee.jobs import Runner
from referee.live.camera_words import for_a_page
from referee.live.cameras import ChosenCamera
from referee.live.commands.setup import AskForCamera, GiveUpCamera, TakeCamera
from referee.live.handle import RunHandle
from referee.log_file import Nameless
from referee.records.recorder import public_name
from referee.sheet import RefusedError
from referee.words import Message
from vision import SourceError, open_source
from vision.sources.live import Live

log = logging.getLogger(__name__)

_RETRY_S = 2.0


def change_camera(handle: RunHandle, source: str) -> None:
    """Changes to a camera, and waits for that unless it is a phone. Raises `SourceError` and `RefusedError`."""
    chosen = ChosenCamera(source)
    if handle.do(AskForCamera(chosen)).cameras.asked is chosen and not chosen.is_phone:
        try:
            _open(handle, chosen)
        finally:
            handle.do(GiveUpCamera(chosen))


def wait_for_camera(handle: RunHandle, chosen: ChosenCamera, jobs: Runner) -> None:
    """Tries the remembered camera until it works, since a network camera is slower to start than a computer."""
    told = ""
    while handle.snapshot.cameras.remembered is chosen and not jobs.closed.is_set():
        try:
            _open(handle, chosen)
        except (SourceError, RefusedError) as error:
            if handle.snapshot.cameras.remembered is chosen and str(error) != told:
                told = str(error)
                log.warning("Waiting for %s. %s", Nameless(chosen.name), Nameless(told))
            jobs.closed.wait(_RETRY_S)


def take_from_phone(handle: RunHandle, jpeg: bytes, sender: str) -> None:
    """Passes a phone's picture on. Its first takes over. Raises `SourceError` and `RefusedError`."""
    cameras = handle.snapshot.cameras
    if not cameras.wants_phone:
        raise RefusedError(Message("The referee has another camera. Tap Use a phone on the Camera page."))
    cameras.phone.send(jpeg, sender)
    if chosen := cameras.awaited_phone:
        with suppress(RefusedError):  # the picture before has done it, or the host has called it off
            handle.do(TakeCamera(chosen, Started.of(cameras.phone)))


def _open(handle: RunHandle, chosen: ChosenCamera) -> None:
    with ExitStack() as unless_used:
        try:
            camera = unless_used.enter_context(open_source(chosen.source))
            if not isinstance(camera, Live):
                raise SourceError("That is a film, and no camera. To judge it, drop it on the History page.")
            camera.name = public_name(camera.name)
            started = Started.of(camera)
        except SourceError as error:
            raise for_a_page(error) from None
        handle.do(TakeCamera(chosen, started))
        unless_used.pop_all()
