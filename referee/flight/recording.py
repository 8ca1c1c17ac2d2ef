"""Some seconds or minutes of a live run, as a ZIP file. docs/reports.md has the format."""

from __future__ import annotations

import io
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import TypeAdapter

from referee.errors import RefereeError
from referee.flight.notes import Notes
from referee.flight.old_notes import upgraded
from vision import Observation
from vision.traces import read_trace, trace_of

MOST_BYTES = 200_000_000  # unpacked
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
    notes: Notes
    observations: list[Observation] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)  # JPEGs, by `picture_name`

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
    def duration_s(self) -> float:
        return self.observations[-1].t - self.observations[0].t if self.observations else 0

    def packed(self, texts: Mapping[str, str] | None = None) -> bytes:
        """With any further `texts`, by the names of their files."""
        with ZipFile(content := io.BytesIO(), "w") as archive:
            for name, text in {_NOTES: _NOTES_JSON.dump_json(self.notes, indent=1).decode(), **(texts or {})}.items():
                archive.writestr(name, text, ZIP_DEFLATED)
            archive.writestr(_TRACE, trace_of(self.observations))
            for name, jpeg in self.pictures.items():
                archive.writestr(_PICTURES + name, jpeg)
        return content.getvalue()


def picture_name(t: float) -> str:
    return f"{t:010.3f}.jpg"


def read_recording(path: Path) -> Recording:
    """Raises `RecordingError`."""
    try:
        with ZipFile(path) as archive:
            return _read(archive, path)
    except IsADirectoryError:
        raise RecordingError(f"{path} is a folder. Give the ZIP file that it was unpacked from.") from None
    except OSError as error:
        raise RecordingError(f"{path} can't be read: {error.strerror}. Check the name and the folder.") from None
    except _DAMAGE:
        raise RecordingError(f"{path} is no report, or is damaged. Make one with: referee report") from None


def _read(archive: ZipFile, path: Path) -> Recording:
    names = archive.namelist()
    # One that has been unpacked and zipped again has it all in a folder.
    folder = next(name.removesuffix(_NOTES) for name in names if name.split("/")[-1] == _NOTES)
    _require_small(archive, path)
    if archive.getinfo(folder + _NOTES).file_size > _MOST_NOTES_BYTES:
        raise ValueError(_NOTES)
    written, trace = archive.read(folder + _NOTES), io.BytesIO(archive.read(folder + _TRACE))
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
    pictures = {name.removeprefix(prefix): archive.read(name) for name in names if name.startswith(prefix)}
    return Recording(notes, read_trace(trace), pictures)


def _require_small(archive: ZipFile, path: Path) -> None:
    if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
        raise RecordingError(f"{path} unpacks to over {MOST_BYTES // 10**6} MB, so it is no report. Check the name.")
