"""Importing this sets the options of OpenCV's FFmpeg, which takes them only from the environment."""

import ctypes
import os
import sys

# A stream gives no picture until its next key frame, and cameras that save bandwidth send those far apart.
KEY_FRAME_S = 30


def _set_unless_set(name: str, value: str) -> None:
    value = os.environ.setdefault(name, value)
    if sys.platform == "win32":
        # There FFmpeg has an older C library than Python's, with its own copy of the environment from the start.
        ctypes.cdll.msvcrt._wputenv(f"{name}={value}")


_set_unless_set("OPENCV_FFMPEG_LOGLEVEL", "-8")
_set_unless_set(
    "OPENCV_FFMPEG_CAPTURE_OPTIONS",
    f"analyzeduration;{KEY_FRAME_S * 10**6}|probesize;{KEY_FRAME_S * 10**6}"  # in microseconds, and in bytes
    "|timeout;5000000"  # for a camera that sends nothing at all
    "|rtsp_flags;prefer_tcp|allowed_media_types;video",
)
