"""Lets macOS tell the program of cameras that come and go."""

from __future__ import annotations

import importlib
import sys
import threading


def hear_of_cameras() -> None:
    """Turns the main thread's run loop once. Until that is done, macOS lists no camera that was plugged in late."""
    if sys.platform == "darwin" and threading.current_thread() is threading.main_thread():
        foundation = importlib.import_module("Foundation")  # it comes with cv2-enumerate-cameras
        foundation.NSRunLoop.mainRunLoop().runUntilDate_(foundation.NSDate.dateWithTimeIntervalSinceNow_(0))
