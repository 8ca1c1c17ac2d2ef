"""Some seconds or minutes of a live run, as a ZIP file. docs/programmers/formats.md has the format."""

from __future__ import annotations

import io
import json
import os
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from pydantic import TypeAdapter

from referee.errors import RefereeError
from referee.flight.notes import Notes
from referee.flight.old_notes import upgraded
from vision import Observation
from vision.traces import read_trace, trace_of

MOST_BYTES = 200_000_000  # unpacked
KEPT_S = 600  # of a live run
CALM_PICTURE_S = 2.0  # between pictures while nothing moves, which spares a Pi's card
_MOST_NOTES_BYTES = 10_000_000
_NOTES, _TRACE, _PICTURES = "notes.json", "trace.npz", "pictures/"
_NOTES_JSON = TypeAdapter(Notes)
_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    StopIteration,
    RuntimeError,
)


class RecordingError(RefereeError):
    pass


@dataclass
class Recording:
    """A stretch with no break in it. Any `earlier` ones were cut off from it by a restart or a lost part."""

    notes: Notes
    observations: list[Observation] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)  # JPEGs, by `picture_name`
    earlier: tuple[Recording, ...] = ()

    @classmethod
    def joined(cls, parts: Sequence[Recording]) -> Recording:
        notes = replace(
            parts[-1].notes,
            opening=parts[0].notes.opening,
            actions=tuple(action for part in parts for action in part.notes.actions),
            calls=tuple(call for part in parts for call in part.notes.calls),
        )
        pictures = {name: jpeg for part in parts for name, jpeg in part.pictures.items()}
        return cls(notes, [each for part in parts for each in part.observations], pictures)

    @property
    def stretches(self) -> list[Recording]:
        return [*self.earlier, replace(self, earlier=())]

    @property
    def duration_s(self) -> float:
        return self.observations[-1].t - self.observations[0].t if self.observations else 0

    def packed(self, texts: Mapping[str, str] | None = None) -> bytes:
        """Packs the recording as a ZIP file, with any further `texts` by the names of their files."""
        content = io.BytesIO()
        with ZipFile(content, "w") as archive:
            self._write(archive, "")
            for number, stretch in enumerate(self.earlier, 1):
                stretch._write(archive, f"earlier/{number:04}/")
            for name, text in (texts or {}).items():
                archive.writestr(ZipInfo(name), text, ZIP_DEFLATED)
        return content.getvalue()

    def _write(self, archive: ZipFile, folder: str) -> None:
        """Writes one stretch into the archive.

        Its files are undated, since ZIP has no date for a clock that is unset.
        """
        archive.writestr(ZipInfo(folder + _NOTES), _NOTES_JSON.dump_json(self.notes, indent=1), ZIP_DEFLATED)
        archive.writestr(ZipInfo(folder + _TRACE), trace_of(self.observations))
        for name, jpeg in self.pictures.items():
            archive.writestr(ZipInfo(folder + _PICTURES + name), jpeg)


def picture_name(t: float) -> str:
    return f"{t:010.3f}.jpg"


def read_recording(path: Path, *, pictures: bool = True) -> Recording:
    """Reads a report, or a part of a flight, with or without its pictures. Raises `RecordingError`."""
    with _opened(path) as archive:
        return _read(archive, path, pictures=pictures)


def read_picture(path: Path, number: int) -> bytes | None:
    """Reads one of a report's pictures alone, counted from 1 in the order of time. Raises `RecordingError`."""
    with _opened(path) as archive:
        names = sorted(name for name in archive.namelist() if _PICTURES in name)  # `earlier/` comes first
        return archive.read(names[number - 1]) if number <= len(names) else None


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    if os.path.isdir(path):  # Windows would only say that permission is denied
        raise RecordingError(f"{path} is a folder. Give the ZIP file that it was unpacked from.")
    try:
        with ZipFile(path) as archive:
            yield archive
    except OSError as error:
        raise RecordingError(f"{path} can't be read: {error.strerror}. Check the name and the folder.") from None
    except _DAMAGE:
        raise RecordingError(f"{path} is no report, or is damaged. Make one with: referee report") from None


def _read(archive: ZipFile, path: Path, *, pictures: bool) -> Recording:
    # One that has been unpacked and zipped again has it all in a folder.
    top, *others = sorted(name.removesuffix(_NOTES) for name in archive.namelist() if name.split("/")[-1] == _NOTES)
    _require_small(archive, path)
    latest, *earlier = (_read_stretch(archive, folder, path, pictures=pictures) for folder in (top, *others))
    return replace(latest, earlier=tuple(earlier))


def _read_stretch(archive: ZipFile, folder: str, path: Path, *, pictures: bool) -> Recording:
    if archive.getinfo(folder + _NOTES).file_size > _MOST_NOTES_BYTES:
        raise ValueError(_NOTES)
    written = archive.read(folder + _NOTES)
    trace = io.BytesIO(archive.read(folder + _TRACE))
    fields = json.loads(written)
    if fields["version"] > Notes.version:
        raise RecordingError(f"{path} is from a newer version of the referee. Upgrade to replay it.")
    notes = _NOTES_JSON.validate_python(upgraded(fields) if fields["version"] == 1 else fields)
    notes.opening.start()
    for action in (each for each in notes.actions if each.kind not in ("pause", "resume")):
        action.correction()
    _require_small(ZipFile(trace), path)
    trace.seek(0)
    prefix = folder + _PICTURES
    names = archive.namelist() if pictures else []
    jpegs = {name.removeprefix(prefix): archive.read(name) for name in names if name.startswith(prefix)}
    return Recording(notes, read_trace(trace), jpegs)


def _require_small(archive: ZipFile, path: Path) -> None:
    if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
        raise RecordingError(f"{path} unpacks to over {MOST_BYTES // 10**6} MB, so it is no report. Check the name.")
