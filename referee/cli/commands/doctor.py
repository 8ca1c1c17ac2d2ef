"""`referee doctor` checks the settings, records, cameras, ports and disk.

It changes nothing, and opens no serial port, since that would reset the board on it.
"""

from __future__ import annotations

import os
import shutil
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from hardware import ports
from referee import clock
from referee.analysis.solver import HOW_TO_GET_IT, solver_is_installed
from referee.cli.printing.json_lines import print_line
from referee.cli.printing.text import printable
from referee.dashboard.web.network import DEFAULT_PORT, lan_addresses, listen
from referee.errors import RefereeError
from referee.home import home
from referee.records.database import ELSEWHERE, Database, RecordsError, require_whole
from referee.records.folder import DataFolder
from referee.records.strays import Strays
from referee.settings import Settings, load_settings, settings_path
from referee.speech.voice import VoiceError, find_voice, try_silently
from vision import SourceError, open_source
from vision.sources import cameras
from vision.sources.capture import has_ffmpeg, no_ffmpeg
from vision.sources.live import Live

# A day's moves take about a megabyte. The pictures of the calls come on top.
_LEAST_FREE_MB = 50


class Health(StrEnum):
    OK = "ok"
    NOTE = "note"  # the referee works without it
    FIX = "fix"


class Diagnosis(NamedTuple):
    check: str
    verdict: Health
    text: str


def run(args: Namespace) -> int:
    failed = False
    for finding in findings(home()):
        failed |= finding.verdict is Health.FIX
        if args.json:
            print_line(finding._asdict())
        else:
            print(f"{finding.verdict.upper():6}{finding.check:11}{printable(finding.text)}", flush=True)
    return int(failed)


def findings(folder: Path) -> Iterator[Diagnosis]:
    try:
        settings, path = load_settings(folder), settings_path(folder)
        yield Diagnosis("settings", Health.OK, f"Read from {path}." if path.exists() else f"None; they go in {path}.")
    except RefereeError as error:
        settings = Settings()
        yield Diagnosis("settings", Health.FIX, str(error))
    existing = next(each for each in (folder, *folder.absolute().parents) if os.path.exists(each))
    yield _folder(folder, existing)
    yield _disk(existing, settings)
    yield from _records(DataFolder(folder))
    yield from _cameras(settings)
    yield _films()
    yield from _serial_ports(settings)
    yield _dashboard(settings)
    yield _voice(settings)
    yield _clock()
    if solver_is_installed():
        yield Diagnosis("analysis", Health.OK, "The solver is installed.")
    else:
        yield Diagnosis("analysis", Health.NOTE, HOW_TO_GET_IT)


def _folder(folder: Path, existing: Path) -> Diagnosis:
    try:
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as error:
        return Diagnosis("folder", Health.FIX, f"{folder} can't be written: {error.strerror}. {ELSEWHERE}")
    return Diagnosis("folder", Health.OK, f"{folder} can be written.")


def _disk(existing: Path, settings: Settings) -> Diagnosis:
    free_mb = shutil.disk_usage(existing).free // 10**6
    if free_mb < _LEAST_FREE_MB:
        return Diagnosis("disk", Health.FIX, f"Only {free_mb} MB are free. Free some space, or matches may be lost.")
    if free_mb < _LEAST_FREE_MB + settings.evidence_mb:
        return Diagnosis("disk", Health.NOTE, f"Only {free_mb} MB are free. Free some space, or lower evidence_mb.")
    return Diagnosis("disk", Health.OK, f"{free_mb:,} MB are free.")


def _records(folder: DataFolder) -> Iterator[Diagnosis]:
    def count(db: Connection) -> int:
        require_whole(db)
        return int(db.execute("SELECT count(*) FROM matches").fetchone()[0])

    def leave_as_it_is() -> None:
        raise RecordsError(f"{folder.database} is damaged or gone. To mend it, run: referee matches list")

    if folder.has_unfinished_restore:
        yield Diagnosis("records", Health.FIX, "A restore is unfinished. To finish it, run: referee matches list")
        return
    database = Database(folder.database, leave_as_it_is)
    try:
        matches = database.read(count)
        strays = {path: len(Strays(path, database).uids) for path in folder.damaged_files()}
    except (RecordsError, OSError) as error:
        yield Diagnosis("records", Health.FIX, str(error))
        return
    if not any(strays.values()):
        yield Diagnosis("records", Health.OK, f"The file is whole. Matches: {matches}.")
    for path, number in strays.items():
        if number:
            cure = f'To add them, run: referee matches import "{path}"; if they are not wanted, delete that file.'
            yield Diagnosis("records", Health.FIX, f"Matches that only a damaged file has: {number}. {cure}")
        else:
            yield Diagnosis("records", Health.NOTE, f"It was mended. All that can be read of {path} is on record.")
    if folder.has_unfinished_work:
        text = "A deletion or an import is unfinished. See that the disk has room, and run: referee matches list"
        yield Diagnosis("records", Health.FIX, text)


def _cameras(settings: Settings) -> Iterator[Diagnosis]:
    sources = [settings.source] if settings.source else [str(camera.index) for camera in cameras.list_cameras()]
    if not sources:
        yield Diagnosis("camera", Health.NOTE, "No webcam is plugged in. Plug one in, or try: referee watch phone")
    for name in sources:
        try:
            with open_source(name) as source:
                size = " by ".join(map(str, source.first_picture().shape[1::-1])) if isinstance(source, Live) else None
            text = f"{source.name} gives {size} pixels." if size else f"{source.name} is the source."
            yield Diagnosis("camera", Health.OK, text)
        except SourceError as error:
            yield Diagnosis("camera", Health.FIX, str(error))


def _films() -> Diagnosis:
    if has_ffmpeg():
        return Diagnosis("films", Health.OK, "Films and network cameras can be read, and clips made.")
    return Diagnosis("films", Health.NOTE, str(no_ffmpeg()))


def _serial_ports(settings: Settings) -> Iterator[Diagnosis]:
    present = {port.name: port.description for port in ports.usb_ports() if port.likely or port.name == settings.leds}
    if settings.leds and os.path.exists(settings.leds):
        present.setdefault(settings.leds, "from the settings")
    if settings.leds and "://" in settings.leds:
        yield Diagnosis("leds", Health.NOTE, f"{settings.leds} is not checked. Try: referee leds test")
    elif not present or settings.leds not in (None, ports.AUTO, *present):
        verdict = Health.FIX if settings.leds else Health.NOTE
        yield Diagnosis("leds", verdict, "No LED controller shows. If you have one, plug it in with a USB data lead.")
    for name, description in present.items():
        if os.path.exists(name) and not os.access(name, os.R_OK | os.W_OK):
            yield Diagnosis("leds", Health.FIX, str(ports.forbidden(name)))
        else:
            yield Diagnosis("leds", Health.OK, f"{name} ({description}) is there. Try: referee leds test {name}")


def _voice(settings: Settings) -> Diagnosis:
    unheard = Health.FIX if settings.speak else Health.NOTE
    try:
        voice = find_voice(settings.language)
        try_silently(voice)
    except VoiceError as error:
        return Diagnosis("voice", unheard, str(error))
    return Diagnosis("voice", Health.OK, f"{voice[0]} is there. To hear it: referee demo --speak")


def _clock() -> Diagnosis:
    now = datetime.now()
    if clock.is_unset():
        text = f"It says {now.year}, so matches are misdated until the host opens the dashboard on a phone."
        return Diagnosis("clock", Health.NOTE, text)
    return Diagnosis("clock", Health.OK, f"It says {now:%Y-%m-%d %H:%M}.")


def _dashboard(settings: Settings) -> Diagnosis:
    try:
        with listen(settings.port or DEFAULT_PORT, lan=settings.lan, or_next=not settings.port) as listener:
            port = listener.getsockname()[1]
    except RefereeError as error:
        return Diagnosis("dashboard", Health.FIX, str(error))
    if addresses := lan_addresses():
        return Diagnosis(
            "dashboard",
            Health.OK,
            f"Port {port} is free. With --lan, phones go to {settings.address or addresses[0]}.",
        )
    verdict = Health.FIX if settings.lan else Health.NOTE
    return Diagnosis(
        "dashboard", verdict, "This computer is on no network, so no phone can join. Join a Wi-Fi or hotspot."
    )
