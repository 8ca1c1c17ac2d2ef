"""Opens OpenCV captures quietly: what goes wrong is told in our own words."""

from __future__ import annotations

import os

import cv2

from vision.errors import SourceError
from vision.ffmpeg_options import KEY_FRAME_S


def no_ffmpeg() -> SourceError:
    return SourceError(
        "This computer's OpenCV has no FFmpeg, so it can't read films or network cameras, and a clip can be only a "
        "GIF. Webcams, phones and photos work; for the rest, use another computer."
    )


def has_ffmpeg() -> bool:
    """Says whether OpenCV can read and write films. Its wheels for Intel Macs and for Windows on Arm can't."""
    return cv2.CAP_FFMPEG in cv2.videoio_registry.getStreamBackends()


def open_capture(target: str | bytes | int, backend: int = cv2.CAP_FFMPEG, threads: int = 0) -> cv2.VideoCapture | None:
    """Opens a capture, or raises `SourceError` if none could be. With no `threads`, FFmpeg takes one for each core."""
    if backend == cv2.CAP_FFMPEG and not has_ffmpeg():
        raise no_ffmpeg()
    if "OPENCV_LOG_LEVEL" not in os.environ:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 1000 * KEY_FRAME_S, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 1000 * KEY_FRAME_S]
    settings = [*limits, cv2.CAP_PROP_N_THREADS, threads] if backend == cv2.CAP_FFMPEG else []
    capture: cv2.VideoCapture = cv2.VideoCapture(target, backend, settings)  # type: ignore[arg-type]
    return capture if capture.isOpened() else None
