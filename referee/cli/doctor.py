"""`referee doctor`. It changes nothing, and opens no serial port, since that would reset the board on it."""

from __future__ import annotations

import os
import shutil
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from hardware import ports
from referee.analysis.solver import HOW_TO_GET_IT, solver_is_installed
from referee.cli.json_lines import print_line
from referee.cli.text import printable
from referee.dashboard.network import DEFAULT_PORT, lan_addresses, listen
from referee.errors import RefereeError
from referee.home import home
from referee.records.archive import Archive
from referee.records.database import ELSEWHERE, DamagedError, transaction
from referee.settings import Settings, load_settings, settings_path
from referee.speech.voice import HOW_TO_GET_ONE, find_voice
from vision import SourceError, open_source
from vision.sources import cameras
from vision.sources.live import Live

# A day's moves take about a megabyte. The pictures of the calls come on top.
_LEAST_FREE_MB = 50


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # the referee works without it
    FIX = "fix"


class Finding(NamedTuple):
    check: str
    verdict: Verdict
    text: str


def run(args: Namespace) -> int:
    failed = False
    for finding in findings(home()):
        failed |= finding.verdict is Verdict.FIX
        if args.json:
            print_line(finding._asdict())
        else:
            print(f"{finding.verdict.upper():6}{finding.check:11}{printable(finding.text)}", flush=True)
    return int(failed)


def findings(folder: Path) -> Iterator[Finding]:
    try:
        settings, path = load_settings(folder), settings_path(folder)
        yield Finding("settings", Verdict.OK, f"Read from {path}." if path.exists() else f"None; they go in {path}.")
    except RefereeError as error:
        settings = Settings()
        yield Finding("settings", Verdict.FIX, str(error))
    existing = next(each for each in (folder, *folder.absolute().parents) if os.path.exists(each))
    yield _folder(folder, existing)
    yield _disk(existing, settings)
    yield _records(Archive(folder).path)
    yield from _cameras(settings)
    yield from _serial_ports(settings)
    yield _dashboard(settings)
    yield _voice(settings)
    if solver_is_installed():
        yield Finding("analysis", Verdict.OK, "The solver is installed.")
    else:
        yield Finding("analysis", Verdict.NOTE, HOW_TO_GET_IT)


def _folder(folder: Path, existing: Path) -> Finding:
    try:
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as error:
        return Finding("folder", Verdict.FIX, f"{folder} can't be written: {error.strerror}. {ELSEWHERE}")
    return Finding("folder", Verdict.OK, f"{folder} can be written.")


def _disk(existing: Path, settings: Settings) -> Finding:
    free_mb = shutil.disk_usage(existing).free // 10**6
    if free_mb < _LEAST_FREE_MB:
        return Finding("disk", Verdict.FIX, f"Only {free_mb} MB are free. Free some space, or matches may be lost.")
    if free_mb < _LEAST_FREE_MB + settings.evidence_mb:
        return Finding("disk", Verdict.NOTE, f"Only {free_mb} MB are free. Free some space, or lower evidence_mb.")
    return Finding("disk", Verdict.OK, f"{free_mb:,} MB are free.")


def _records(path: Path) -> Finding:
    try:
        with transaction(path) as db:
            (state,), (count,) = (
                db.execute(q).fetchone() for q in ("PRAGMA quick_check", "SELECT count(*) FROM matches")
            )
    except DamagedError:
        state = "damaged"
    except RefereeError as error:
        return Finding("records", Verdict.FIX, str(error))
    if state != "ok":
        return Finding(
            "records", Verdict.FIX, f"{path} is damaged. To save what is left: referee matches export -o all.json"
        )
    return Finding("records", Verdict.OK, f"The file is whole. Matches: {count}.")


def _cameras(settings: Settings) -> Iterator[Finding]:
    sources = [settings.source] if settings.source else [str(camera.index) for camera in cameras.list_cameras()]
    if not sources:
        yield Finding("camera", Verdict.NOTE, "No webcam is plugged in. Plug one in, or try: referee watch phone")
    for name in sources:
        try:
            with open_source(name) as source:
                size = " by ".join(map(str, source.first_picture().shape[1::-1])) if isinstance(source, Live) else None
            yield Finding("camera", Verdict.OK, f"{source.name} {f'gives {size} pixels' if size else 'is the source'}.")
        except SourceError as error:
            yield Finding("camera", Verdict.FIX, str(error))


def _serial_ports(settings: Settings) -> Iterator[Finding]:
    present = {port.name: port.description for port in ports.usb_ports() if port.likely or port.name == settings.leds}
    if settings.leds and os.path.exists(settings.leds):
        present.setdefault(settings.leds, "from the settings")
    if settings.leds and "://" in settings.leds:
        yield Finding("leds", Verdict.NOTE, f"{settings.leds} is not checked. Try: referee leds test")
    elif not present or settings.leds not in (None, ports.AUTO, *present):
        verdict = Verdict.FIX if settings.leds else Verdict.NOTE
        yield Finding("leds", verdict, "No LED controller shows. If you have one, plug it in with a USB data lead.")
    for name, description in present.items():
        if os.path.exists(name) and not os.access(name, os.R_OK | os.W_OK):
            yield Finding("leds", Verdict.FIX, ports.forbidden(name))
        else:
            yield Finding("leds", Verdict.OK, f"{name} ({description}) is there. Try: referee leds test {name}")


def _voice(settings: Settings) -> Finding:
    if voice := find_voice():
        return Finding("voice", Verdict.OK, f"{voice[0]} is there. Try: referee demo --speak")
    return Finding("voice", Verdict.FIX if settings.speak else Verdict.NOTE, HOW_TO_GET_ONE)


def _dashboard(settings: Settings) -> Finding:
    try:
        with listen(settings.port or DEFAULT_PORT, lan=settings.lan, or_next=not settings.port) as listener:
            port = listener.getsockname()[1]
    except RefereeError as error:
        return Finding("dashboard", Verdict.FIX, str(error))
    if addresses := lan_addresses():
        return Finding(
            "dashboard",
            Verdict.OK,
            f"Port {port} is free. With --lan, phones go to {settings.address or addresses[0]}.",
        )
    verdict = Verdict.FIX if settings.lan else Verdict.NOTE
    return Finding(
        "dashboard", verdict, "This computer is on no network, so no phone can join. Join a Wi-Fi or hotspot."
    )
