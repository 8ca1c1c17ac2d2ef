"""Profiles on disk, one JSON file a camera. docs/calibration.md has the format."""

from __future__ import annotations

import hashlib
import json
import logging
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

from calibration.files import write_whole
from calibration.lens import NARROWEST, WIDEST
from calibration.profile import CalibrationError, Profile

log = logging.getLogger(__name__)

VERSION = 1
_MOST_BYTES = 100_000


class NewerProfileError(ValueError):
    pass


class Profiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "calibration"

    def path(self, camera: str) -> Path:
        return self._folder / f"{hashlib.sha256(camera.encode(errors='replace')).hexdigest()[:16]}.json"

    def load(self, camera: str) -> Profile:
        """No calibration is needed, so one that can't be read is only warned of."""
        try:
            return self._read(camera)
        except (OSError, ValueError) as error:
            log.warning("The calibration in %s is not used: %s. Calibrate again if need be.", self.path(camera), error)
            return Profile()

    def save(self, camera: str, profile: Profile) -> None:
        path = self.path(camera)
        try:
            self._make_way(camera)
            if profile == Profile():
                path.unlink(missing_ok=True)
            else:
                write_whole(path, json.dumps({"version": VERSION, "camera": camera, **asdict(profile)}).encode())
        except OSError as error:
            raise CalibrationError(f"{path} can't be written: {error.strerror}. Check its permissions.") from None

    def _read(self, camera: str) -> Profile:
        with suppress(FileNotFoundError, NotADirectoryError), self.path(camera).open("rb") as file:
            return parse_profile(file.read(_MOST_BYTES))
        return Profile()

    def _make_way(self, camera: str) -> None:
        path = self.path(camera)
        try:
            self._read(camera)
        except NewerProfileError:
            raise CalibrationError(
                f"{path} is from a newer version, and is left as it is. Upgrade to use it."
            ) from None
        except ValueError:
            path.rename(path.with_suffix(f".damaged-{datetime.now():%Y%m%d-%H%M%S-%f}"))


def parse_profile(content: bytes) -> Profile:
    """Raises `ValueError`."""
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        raise ValueError("it is not JSON") from None
    match fields:
        case {"version": int(version)} if version > VERSION:
            raise NewerProfileError("it is from a newer version of the referee")
        case {"version": 1, "corners": corners, "colours": colours, "mirrored": bool(mirrored)}:
            aspect, lens = _number(fields.get("aspect"), 0.01, 100), _number(fields.get("lens"), WIDEST, NARROWEST)
            points = None if corners is None else tuple((x, y) for x, y in _table(corners, 4, 2, -1, 2))
            if colours is None:
                return Profile(points, aspect, lens, None, mirrored)
            first, second = (
                (round(red), round(green), round(blue)) for red, green, blue in _table(colours, 2, 3, 0, 255)
            )
            return Profile(points, aspect, lens, (first, second), mirrored)
    raise ValueError("it is not a calibration")


def _table(value: object, rows: int, columns: int, least: float, most: float) -> list[list[float]]:
    if isinstance(value, list) and [len(row) if isinstance(row, list) else 0 for row in value] == [columns] * rows:
        return [[_number(each, least, most) for each in row] for row in value]
    raise ValueError(f"a list is not of {rows} times {columns} numbers")


def _number(value: object, least: float, most: float) -> float:
    if not isinstance(value, int | float) or not least <= value <= most:
        raise ValueError(f"a number is not from {least} to {most}")
    return value
