"""Finds a camera by index, name or device path, and finds the same one again after it is replugged."""

from __future__ import annotations

import logging
import os
import sys
import time
from dataclasses import dataclass

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from vision.arrays import Array
from vision.errors import MissingCameraError, SourceError
from vision.sources.capture import open_capture
from vision.sources.live import Capture, Live

log = logging.getLogger(__name__)

_BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
# Webcams start at 640x480, which is coarse for a board across a lawn.
WANTED_SIZE_PX = (1280, 720)
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")  # raw 720p is too slow for USB 2
PERMISSION_S, _ASK_EVERY_S = 60, 0.5
# Parts of a Raspberry Pi that declare video capture, but that OpenCV can get no picture from.
_NOT_CAMERAS = ("bcm2835-isp", "bcm2835-codec", "unicam", "rp1-cfe", "pispbe", "rpivid")


class _Webcam:
    """A webcam's capture, which reads in two steps.

    In one, DirectShow gives black, and no failure, for a busy camera.
    """

    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture = capture

    def read(self) -> tuple[bool, Array]:
        return self._capture.retrieve() if self._capture.grab() else (False, np.empty(0))

    def release(self) -> None:
        self._capture.release()


@dataclass(frozen=True)
class Camera:
    index: int
    name: str
    path: str
    usb_id: tuple[int | None, int | None]

    @property
    def label(self) -> str:
        return f"Camera {self.index} ({self.name})"

    def is_same_model(self, other: Camera) -> bool:
        return (self.name, self.usb_id) == (other.name, other.usb_id)

    def open(self) -> Capture | None:
        capture = open_capture(self.index, _BACKEND)
        if capture:
            capture.set(cv2.CAP_PROP_FOURCC, _MJPG)  # V4L2 offers the sizes of the format that it is in
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE_PX[0])
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE_PX[1])
            capture.set(cv2.CAP_PROP_FOURCC, _MJPG)  # DirectShow forgets it at each later setting
        return _Webcam(capture) if capture else None


def list_cameras() -> list[Camera]:
    try:
        found = enumerate_cameras(_BACKEND)
    except OSError:  # unplugged while it was being listed
        return []
    cameras = (Camera(c.index, c.name, c.path or "", (c.vid, c.pid)) for c in found)
    return sorted((c for c in cameras if not c.name.startswith(_NOT_CAMERAS)), key=lambda camera: camera.index)


def open_camera(wanted: str) -> Live:
    present = list_cameras()
    unlisted = wanted.isdecimal() and len(wanted) <= 2 and all(int(wanted) != camera.index for camera in present)
    if unlisted and (capture := _open_unlisted(int(wanted))):  # a virtual camera may be on no list
        return Live(f"Camera {wanted}", f"camera {wanted}", capture, lambda: _open_unlisted(int(wanted)))
    camera = _choose(wanted, present)
    twins = {other.path for other in present if other != camera and other.is_same_model(camera)}

    def reopen() -> Capture | None:
        """Opens the same camera again. Indexes are dealt anew at each plugging, so the model says which it is."""
        again = (other for other in list_cameras() if other.is_same_model(camera) and other.path not in twins)
        return next(filter(None, (other.open() for other in again)), None)

    name = camera.label
    if capture := camera.open() or _once_allowed(camera):
        return Live(name, f"camera {camera.name} {camera.usb_id}", capture, reopen)
    if os.path.exists(camera.path) and not os.access(camera.path, os.R_OK | os.W_OK):
        raise SourceError(
            "{camera} is not open to this user. Try: sudo usermod -aG video $USER, then log in again.", camera=name
        )
    raise SourceError(
        "{camera} is busy or blocked. Close other programs that use it, and allow camera access.", camera=name
    )


def _open_unlisted(index: int) -> Capture | None:
    capture = open_capture(index, cv2.CAP_ANY)
    return _Webcam(capture) if capture else None


def _once_allowed(camera: Camera) -> Capture | None:
    """Waits for permission to use the camera. On macOS the first opening asks, and fails before the answer."""
    if _BACKEND != cv2.CAP_AVFOUNDATION:
        return None
    log.warning("Waiting for the camera. Allow it if macOS asks, or in System Settings, Privacy & Security, Camera.")
    for _ in range(round(PERMISSION_S / _ASK_EVERY_S)):
        time.sleep(_ASK_EVERY_S)
        if capture := camera.open():
            return capture
    return None


def _choose(wanted: str, cameras: list[Camera]) -> Camera:
    exact = [c for c in cameras if wanted in (str(c.index), c.name) or os.path.realpath(wanted) == c.path]
    named = [] if wanted.isdecimal() else [c for c in cameras if wanted.casefold() in c.name.casefold()]
    matches = exact or named
    if matches and all(matches[0].is_same_model(match) for match in matches):
        return matches[0]
    if matches:
        raise MissingCameraError(f"Several cameras match {wanted!r}: {_listed(matches)}. Give the number of one.")
    missing = f"No camera at index {wanted}" if wanted.isdecimal() else f"No camera, file or folder is called {wanted}"
    if cameras:
        raise MissingCameraError(f"{missing}. Found: {_listed(cameras)}. Try: referee watch {cameras[0].index}")
    raise MissingCameraError(
        f"{missing}, and no camera is plugged in. Check the name or the lead, or try: referee demo"
    )


def _listed(cameras: list[Camera]) -> str:
    return ", ".join(f"{camera.index} ({camera.name})" for camera in cameras)
