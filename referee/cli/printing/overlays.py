"""Where `--overlay` puts its pictures."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from PIL import ExifTags, Image

from referee.cli.printing.text import complain, printable
from referee.rules.verdict import Verdict
from referee.sheet.verdict_words import colour_names, say_verdict
from vision import Observation
from vision.arrays import Array
from vision.overlay import draw_overlay
from vision.sources.source import PHOTO_SUFFIXES

_WRITABLE = (".png", ".jpg", ".jpeg", ".webp")
_SIGNATURE = "referee overlay"


class Overlays:
    """Writes overlays to the file or folder that the user has named, and never over a photo."""

    def __init__(self, target: str, images: Sequence[str]) -> None:
        self._target = Path(target)
        self._is_file = self._target.suffix.lower() in PHOTO_SUFFIXES and not self._target.is_dir()
        self._taken = {Path(image).resolve() for image in images}
        if self._is_file and len(images) > 1:
            raise ValueError("several photos need a folder, not a file; put the flag after the photos")
        # `--overlay *.jpg` takes the first photo for the target, and a photo can't be had back.
        if self._is_file and self._target.exists() and not _is_overlay(self._target):
            raise ValueError(f"that would overwrite {printable(target)}; give a new name")
        if self._is_file and self._target.suffix.lower() not in _WRITABLE:
            raise ValueError(f"give a name that ends in {', '.join(_WRITABLE)}")

    def write(self, image: str, image_bgr: Array, observation: Observation, verdict: Verdict | None = None) -> bool:
        """Draws what was seen on a picture and saves it. Says whether that worked."""
        captions = (say_verdict(verdict, colour_names(observation.colours)), verdict.lines) if verdict else ()
        return self.save(image, draw_overlay(image_bgr, observation, *captions))

    def save(self, image: str, drawn_bgr: Array) -> bool:
        path = self._target if self._is_file else self._free_name(Path(image).stem)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            exif = Image.Exif()
            exif[ExifTags.Base.Software] = _SIGNATURE
            Image.fromarray(drawn_bgr[..., ::-1]).save(path, exif=exif)
        except OSError as error:
            complain(f"The overlay {path} can't be written: {error.strerror}. Try another folder.")
            return False
        complain(f"Overlay: {path}")
        return True

    def _free_name(self, stem: str) -> Path:
        """Gives a file name that this run has not used, since photos from different folders may share a name."""
        path = self._target / f"{stem}.overlay.png"
        number = 1
        while path.resolve() in self._taken:
            number += 1
            path = self._target / f"{stem}-{number}.overlay.png"
        self._taken.add(path.resolve())
        return path


def _is_overlay(path: Path) -> bool:
    try:
        with Image.open(path) as picture:
            return bool(picture.getexif().get(ExifTags.Base.Software) == _SIGNATURE)
    except (OSError, Image.DecompressionBombError):
        return False
