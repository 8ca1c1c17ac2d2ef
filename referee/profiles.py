"""Profiles on disk, one JSON file a camera. docs/programmers/formats.md has the format."""

from __future__ import annotations

import hashlib
import json
import logging
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated

from calibration.lens import NARROWEST, WIDEST
from calibration.profile import CalibrationError, Profile
from referee.files import write_whole
from referee.validation import Between, validated

log = logging.getLogger(__name__)

VERSION = 1
_MOST_BYTES = 100_000

_Share = Annotated[float, Between(-1, 2, "a number")]
_Point = tuple[_Share, _Share]
_Level = Annotated[int, Between(0, 255)]
_Rgb = tuple[_Level, _Level, _Level]


@dataclass(frozen=True)
class _ProfileHeading:
    version: int


@dataclass(frozen=True)
class _Stored:
    corners: tuple[_Point, _Point, _Point, _Point] | None
    aspect: Annotated[float, Between(0.01, 100, "a number")]
    lens: Annotated[float, Between(WIDEST, NARROWEST, "a number")]
    colours: tuple[_Rgb, _Rgb] | None
    mirrored: bool


class NewerProfileError(ValueError):
    pass


class Profiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "calibration"

    def path(self, camera: str) -> Path:
        return self._folder / f"{hashlib.sha256(camera.encode(errors='replace')).hexdigest()[:16]}.json"

    def load(self, camera: str) -> Profile:
        """Gives a camera's profile. No calibration is needed, so one that can't be read is only warned of."""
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
            raise CalibrationError(
                "{path} can't be written: {cause}. Check its permissions.", path=path, cause=error.strerror
            ) from None

    def _read(self, camera: str) -> Profile:
        with suppress(FileNotFoundError, NotADirectoryError), self.path(camera).open("rb") as file:
            return parse_profile(file.read(_MOST_BYTES))
        return Profile()

    def _make_way(self, camera: str) -> None:
        """Sets a damaged profile aside, and refuses to replace one from a newer version."""
        path = self.path(camera)
        try:
            self._read(camera)
        except NewerProfileError:
            raise CalibrationError(
                "{path} is from a newer version, and is left as it is. Upgrade to use it.", path=path
            ) from None
        except ValueError:
            path.rename(path.with_suffix(f".damaged-{datetime.now():%Y%m%d-%H%M%S-%f}"))


def parse_profile(content: bytes) -> Profile:
    """Reads a profile from its file's content. Raises `ValueError`."""
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        raise ValueError("it is not JSON") from None
    if validated(_ProfileHeading, fields).version > VERSION:
        raise NewerProfileError("it is from a newer version of the referee")
    return Profile(**vars(validated(_Stored, fields)))
