"""What a report says of the computer and its settings."""

from __future__ import annotations

import hashlib
import platform
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path

import cv2
import numpy as np

import vision
from referee.log_file import without_secrets
from referee.records.recorder import public_name
from referee.settings import Settings
from referee.sheet.lines import Json


def versions() -> dict[str, str]:
    nets = sorted(Path(vision.__file__).with_name("models").glob("*.onnx"))
    return {
        "referee": version("giant-four-referee"),
        "nets": hashlib.sha256(b"".join(map(Path.read_bytes, nets))).hexdigest()[:12],
        "python": platform.python_version(),
        "opencv": cv2.__version__,
        "numpy": np.__version__,
        "system": platform.platform(),
    }


def public_settings(settings: Settings) -> Json:
    """Gives the settings without names or passwords. A password in a URL may have spaces in it."""
    source = settings.source and public_name(settings.source)
    settings = replace(settings, source=source, players=(), wifi_name=None, wifi_password=None)
    return {
        key: without_secrets(value.replace(" ", "%20")).replace("%20", " ") if isinstance(value, str) else value
        for key, value in asdict(settings).items()
    }
