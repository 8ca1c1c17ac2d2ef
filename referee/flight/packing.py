"""Packs a run's last minutes and the log into one file, for a person to pass on. Nothing is sent anywhere."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from referee.flight.about import public_settings, versions
from referee.flight.notes import Notes
from referee.flight.recording import Recording, RecordingError, read_recording
from referee.log_file import log_files
from referee.records.flights import latest_parts
from referee.settings import Settings

_LEFT_OUT = "No key or password is in it, and nothing has been sent anywhere."


class Packed(NamedTuple):
    content: bytes
    contents: list[str]  # in words


def report_name() -> str:
    return f"referee-report-{datetime.now():%Y%m%d-%H%M%S}.zip"


def pack(folder: Path, run: Path | None, settings: Settings) -> Packed:
    """With no run, as when a camera would not open, it has the log and these `settings`. Raises `RecordingError`."""
    parts, log = _readable_parts(run) if run else [], _read_log(folder)
    if not (parts or log):
        raise RecordingError("There is no live run to report. Make the report straight after: referee watch 0")
    blank = Recording(Notes(settings=public_settings(settings), versions=versions()))
    recording = Recording.joined(parts or [blank])
    contents = _contents(recording, log)
    return Packed(recording.packed({"referee.log": log, "contents.txt": "\n".join([*contents, ""])}), contents)


def _readable_parts(run: Path) -> list[Recording]:
    """Back to the first that is damaged, or that the recorder has just cleared away."""
    parts = []
    with suppress(RecordingError):
        for path in reversed(latest_parts(run)):
            parts.append(read_recording(path))
    return parts[::-1]


def _read_log(folder: Path) -> str:
    texts = []
    for path in reversed(log_files(folder)):
        with suppress(OSError):
            texts.append(path.read_text(encoding="utf-8", errors="replace"))
    return "".join(texts)


def _contents(recording: Recording, log: str) -> list[str]:
    pictures, calls = len(recording.pictures), len(recording.notes.calls)
    seen = [
        f"The last {recording.duration_s:.0f} seconds as the referee saw them, its {calls} calls, and the names.",
        f"{pictures} small pictures, cropped to the frame. People right by it may show."
        if pictures
        else "No pictures.",
    ]
    return [
        *(seen if recording.observations else ["No live run, and no pictures."]),
        "The versions, the settings and the camera's calibration.",
        *(["The log, which may name this computer's folders."] if log else []),
        _LEFT_OUT,
    ]
