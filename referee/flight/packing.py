"""Packs a run's last minutes and the log into one file, for a person to pass on. Nothing is sent anywhere."""

from __future__ import annotations

import logging
from contextlib import suppress
from dataclasses import replace
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from referee.flight.about import public_settings, versions
from referee.flight.nameless import Aliases, without_owners
from referee.flight.notes import Notes
from referee.flight.recording import KEPT_S, Recording, RecordingError, read_recording
from referee.flight.reports import Reports
from referee.log_file import has_names, log_files
from referee.records.archive import Archive
from referee.records.flights import numbered_parts
from referee.settings import Settings
from referee.words import Message, Plural, Words

log = logging.getLogger(__name__)

WHERE_TO_SEND = "Attach the file to a new issue on the project's issue tracker, where anyone may be able to see it."
_LEFT_OUT = Message("No key or password is in it, and nothing has been sent anywhere.")


class Wanted(NamedTuple):
    """What a person has asked to have in a report, beyond what is needed to replay it."""

    note: str = ""  # what really happened
    pictures: bool = False
    names: bool = False


class Packed(NamedTuple):
    content: bytes
    contents: list[Words]
    pictures: int


def pack(folder: Path, run: Path | None, settings: Settings, wanted: Wanted) -> Packed:
    """Packs a run. With none, as when a camera would not open, it has the log and these `settings`.

    Raises `RecordingError`.
    """
    own = _stretches(run, wanted) if run else []
    log_text = _read_log(folder, wanted)
    older = [each for each in Archive(folder).flights.runs() if run and each < run]
    before = _stretches(older[0], wanted) if older and _has_just_begun(own) else []
    if not (own or before or log_text):
        raise RecordingError(
            Message("There is no live run to report."), at_terminal="Make the report straight after: referee watch 0"
        )
    stretches = [*before, *own] or [Recording(Notes(settings=public_settings(settings), versions=versions()))]
    if not wanted.names:
        aliases = Aliases()
        stretches = [replace(each, notes=aliases.in_notes(each.notes)) for each in stretches]
    contents = _contents(stretches, before, log_text, wanted)
    texts = {"referee.log": log_text, "contents.txt": "\n".join([*contents, ""])}
    if note := wanted.note.strip():
        texts["what-happened.txt"] = note.encode(errors="replace").decode() + "\n"
    content = replace(stretches[-1], earlier=tuple(stretches[:-1])).packed(texts)
    return Packed(content, contents, sum(len(each.pictures) for each in stretches))


def keep_report(folder: Path, run: Path, settings: Settings, instead_of: Path | None = None) -> Path | None:
    """Keeps a report with no picture or name, unless the settings leave no room. One that fails is only logged."""
    if not settings.reports_mb:
        return None
    try:
        return Reports(folder).keep(pack(folder, run, settings, Wanted()).content, settings.reports_mb, instead_of)
    except (OSError, RecordingError):
        log.info("No report could be kept of a correction.", exc_info=True)
        return instead_of


def _stretches(run: Path, wanted: Wanted) -> list[Recording]:
    """Joins a run's parts into stretches. A part that is damaged, or has been deleted, leaves a break between two."""
    stretches = list[list[Recording]]()
    next_number = None
    for number, path in numbered_parts(run).items():
        with suppress(RecordingError):
            part = read_recording(path, pictures=wanted.pictures)
            if number != next_number:
                stretches.append([])
            stretches[-1].append(part)
            next_number = number + 1
    return [Recording.joined(parts) for parts in stretches]


def _has_just_begun(run: list[Recording]) -> bool:
    """Whether a run has yet to see a whole round, so that what went wrong may well lie before the restart."""
    lasted_s = max((each.observations[-1].t for each in run if each.observations), default=0)
    kinds = (call["type"] for each in run for call in each.notes.calls)
    return lasted_s < KEPT_S and "round_end" not in dropwhile(lambda kind: kind != "round_start", kinds)


def _read_log(folder: Path, wanted: Wanted) -> str:
    texts = []
    for path in reversed(log_files(folder)):
        with suppress(OSError):
            if wanted.names or not has_names(path):
                texts.append(path.read_text(encoding="utf-8", errors="replace"))
    return "".join(texts) if wanted.names else without_owners("".join(texts))


def _seconds(stretches: list[Recording]) -> int:
    return round(sum(each.duration_s for each in stretches))


def _say_pictures(count: int) -> Words:
    if not count:
        return Message("No pictures.")
    return Plural(
        "{count} small picture, cropped to the frame. People may show.",
        "{count} small pictures, cropped to the frame. People may show.",
        count,
    )


def _contents(stretches: list[Recording], before: list[Recording], log_text: str, wanted: Wanted) -> list[Words]:
    pictures = sum(len(each.pictures) for each in stretches)
    calls = sum(len(each.notes.calls) for each in stretches)
    contents: list[Words] = [Message("Your words on what really happened.")] if wanted.note.strip() else []
    if any(each.observations for each in stretches):
        contents.append(
            Plural(
                "The last second as numbers for each hole, and the calls ({calls}).",
                "The last {count} seconds as numbers for each hole, and the calls ({calls}).",
                _seconds(stretches),
                calls=calls,
            )
        )
        if before:
            contents.append(
                Plural(
                    "Of those seconds, {count} is from the run before the restart.",
                    "Of those seconds, {count} are from the run before the restart.",
                    _seconds(before),
                )
            )
        contents.append(_say_pictures(pictures))
        contents.append(
            Message("The players' names.") if wanted.names else Message("No names: the players have numbers.")
        )
    else:
        contents.append(Message("No live run, and no pictures."))
    contents.append(Message("The versions, the settings and the camera's calibration."))
    if log_text:
        contents.append(Message("The log, which may name this computer's folders."))
    return [*contents, _LEFT_OUT]
