"""A Raspberry Pi's own camera module. OpenCV can't open one, so it goes through Picamera2."""

from __future__ import annotations

import importlib
import os
import sys
from contextlib import ExitStack, suppress
from types import ModuleType

import numpy as np

from vision.arrays import Array
from vision.errors import SourceError
from vision.sources.cameras import WANTED_SIZE_PX
from vision.sources.latest_frame import LOST_AFTER_S
from vision.sources.live import Live

NAME = "The Pi's camera"
_CONTINUOUS_FOCUS = 2  # libcamera's AfModeEnum.Continuous
_FAILURES = (IndexError, OSError, RuntimeError)  # the first when no module is plugged in


class _Module:
    """The camera module, which reads as OpenCV's captures do."""

    def __init__(self, picamera2: ModuleType) -> None:
        with ExitStack() as undo:
            self._camera = camera = picamera2.Picamera2()
            undo.callback(camera.close)
            # Left to itself, it picks a fast mode that sees only the middle of the sensor, and does not focus.
            widest = min(camera.sensor_modes, key=lambda mode: (-mode["crop_limits"][2], mode["size"]))
            main = {"size": WANTED_SIZE_PX, "format": "RGB888"}  # which has blue first
            focus = {"AfMode": _CONTINUOUS_FOCUS} if "AfMode" in camera.camera_controls else {}
            camera.configure(camera.create_video_configuration(main, raw={"size": widest["size"]}, controls=focus))
            camera.start()
            undo.pop_all()

    def read(self) -> tuple[bool, Array]:
        try:
            return True, self._camera.capture_array(wait=LOST_AFTER_S)
        except _FAILURES:
            self._camera.cancel_all_and_flush()  # or closing would wait behind the picture that never comes
            return False, np.empty(0)

    def release(self) -> None:
        with suppress(*_FAILURES):
            self._camera.close()


def has_camera_module() -> bool:
    """Says whether one is plugged in, without opening it. Picamera2 lists USB webcams too."""
    with suppress(SourceError, *_FAILURES):
        return any("usb" not in each["Id"] for each in _picamera2().Picamera2.global_camera_info())
    return False


def _picamera2() -> ModuleType:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "ERROR")
    try:
        return importlib.import_module("picamera2")
    except (ImportError, ValueError) as error:
        if isinstance(error, ModuleNotFoundError):
            raise SourceError(
                "The Pi's camera needs Picamera2. Try: sudo apt install python3-picamera2, "
                "then install the referee in a venv made with --system-site-packages."
            ) from None
        raise SourceError(
            "Picamera2 was built for an older NumPy. Try: {python} -m pip install --force-reinstall simplejpeg",
            python=sys.executable,
        ) from None


def open_pi_camera() -> Live:
    picamera2 = _picamera2()

    def connect() -> _Module | None:
        with suppress(*_FAILURES):
            return _Module(picamera2)
        return None

    if (module := connect()) is None:
        raise SourceError("The Pi's camera is missing or busy. Check its ribbon, and try: rpicam-hello --list-cameras")
    return Live(NAME, "camera pi", module, connect)
