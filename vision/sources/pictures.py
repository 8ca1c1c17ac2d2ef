"""Loads a photo the right way up, whatever saved it."""

from __future__ import annotations

import os
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from vision.arrays import Array
from vision.errors import SourceError, empty_file, no_file_called
from vision.sources.source import PHOTO_SUFFIXES

MOST_PIXELS = 120_000_000
# A board an eighth as wide as this still has a pixel for each one that the cell net takes.
_WORKING_SIDE_PX = 1500
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF")
# What shows through transparency. Neither white nor black, which discs may be.
_BACKDROP = (170, 170, 170, 255)


def load_picture(path: str | Path) -> Array:
    """Loads a photo as 8-bit BGR, halved as often as it can be without losing anything that the reader uses."""
    return load_shrunk(path)[0]


def load_shrunk(path: str | Path) -> tuple[Array, float]:
    """Loads a photo as `load_picture` does, and gives it with its size beside the original's."""
    if os.path.isdir(path):  # Windows would only say that it may not be read
        raise SourceError("{path} is a folder. Name the photos in it, or try: referee watch {path}", path=path)
    try:
        with Path(path).open("rb") as file:
            return decode_picture(file, path)
    except FileNotFoundError:
        raise no_file_called(path) from None
    except (OSError, ValueError):
        raise SourceError("{path} may not be read. Check its name and permissions.", path=path) from None


def decode_picture(file: BinaryIO, name: str | Path, most_pixels: int = MOST_PIXELS) -> tuple[Array, float]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _decode(file, name, most_pixels)
    except UnidentifiedImageError:
        raise _not_a_picture(name) from None
    except Image.DecompressionBombError:
        raise SourceError(
            "{name} is over {most} megapixels. Use a smaller copy.", name=name, most=most_pixels // 10**6
        ) from None
    except MemoryError:
        raise SourceError("{name} is too large for the memory that is free. Use a smaller copy.", name=name) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):  # each decoder has its own way to fail
        raise SourceError("{name} is damaged or cut short. Copy it from the camera again.", name=name) from None


def _not_a_picture(name: str | Path) -> SourceError:
    if Path(name).suffix.lower() in PHOTO_SUFFIXES:
        return SourceError("{name} is not a picture. Give a JPEG, PNG, WebP or HEIC.", name=name)
    return SourceError("{name} is not a picture. Give a JPEG, PNG, WebP or HEIC; a film goes to watch.", name=name)


def _decode(file: BinaryIO, name: str | Path, most_pixels: int) -> tuple[Array, float]:
    start = file.read(12)
    if not start:
        raise empty_file(name)
    file.seek(0)
    with Image.open(file, formats=_formats(start, name)) as picture:
        if picture.width * picture.height > most_pixels:
            raise Image.DecompressionBombError
        side_px = max(picture.size)
        shrink = max(1, side_px // _WORKING_SIDE_PX)
        picture.draft("RGB", (max(1, picture.width // shrink), max(1, picture.height // shrink)))
        picture.load()
        orientation = picture.getexif().get(ExifTags.Base.Orientation, 1)
        plain = _as_rgb(_halved(picture))
        plain.info.clear()  # Pillow would write the rest of the EXIF out again, and fails on some cameras'
        plain.getexif()[ExifTags.Base.Orientation] = orientation
        rgb = np.asarray(ImageOps.exif_transpose(plain))
    return cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), max(rgb.shape[:2]) / side_px


def _halved(picture: Image.Image) -> Image.Image:
    """Halves a large picture as often as it can bear, before any copy is made: the largest takes half a gigabyte."""
    halvings = max(0, (max(picture.size) // _WORKING_SIDE_PX).bit_length() - 1)
    return picture.resize((picture.width >> halvings or 1, picture.height >> halvings or 1), Image.Resampling.BOX)


def _formats(start: bytes, name: str | Path) -> tuple[str, ...]:
    if start[4:8] != b"ftyp":
        return _FORMATS
    try:
        from pi_heif.as_plugin import register_heif_opener  # noqa: PLC0415 (slow to load, and only iPhones need it)
    except ImportError:
        if start[8:10] == b"he":
            raise SourceError(
                "{name} is HEIC, and this computer has no pi-heif to read it. Give a JPEG.", name=name
            ) from None
        return _FORMATS
    register_heif_opener()
    return (*_FORMATS, "HEIF")


def _as_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey instead of scaling it
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, _BACKDROP), picture.convert("RGBA"))
    return picture if picture.mode == "RGB" else picture.convert("RGB")
