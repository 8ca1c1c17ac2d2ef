"""Judges a file that was dropped on the page. The command does it, in a process of its own, so that no call waits."""

from __future__ import annotations

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import AsyncIterator
from concurrent.futures import Future, wait
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fastapi import HTTPException

from referee.dashboard.history.upload_job import Job, say_result
from referee.jobs import Runner
from referee.reason_file import REASON_FILE, read_reason
from referee.records.archive import Archive
from referee.records.database import RecordsError
from referee.sheet import Rename, Team
from referee.words import Message, Plural, Sentences, reason
from vision.sources.film import identity_of
from vision.sources.source import PHOTO_SUFFIXES

# How MP4 and QuickTime, Matroska and WebM, and AVI begin. FFmpeg would also follow a playlist to any file or host.
_FILM = re.compile(rb"....(ftyp|moov|mdat|wide|free)|\x1a\x45\xdf\xa3|RIFF....AVI ", re.DOTALL)
_LONGEST_STEM = 60
_STALLED_S = 60
_WATCH = ["watch", "--progress", "--no-players"]
_NEARLY_DONE = 0.98  # from here on it may have replaced an earlier judging, and is left to finish
_STOPPED = Message("It was stopped, and nothing of it is kept.")
_FAULT = Message("The referee met a fault of its own with this file. To pack the details, tap Save a fault report.")
_CUT_SHORT = Message("The judging stopped short. Try again.")
_REASON = "+reason"  # no file that is sent can take its place, since `_harmless` leaves no + in a name
MOST_WAITING = 10


class UploadRequest(NamedTuple):
    name: str
    variant: str | None
    first_to: int | None
    teams: tuple[Team, ...]
    modified: float | None  # as the sender's computer has it, for a film that does not say when it was made
    event: str  # its uid, since it may be renamed while the film waits


@dataclass
class _Upload:
    job: Job
    path: Path  # alone in a temporary folder
    order: UploadRequest
    action: list[str]  # the command that judges it
    archive: Archive
    is_stopped: bool = False
    judged: Future[None] | None = None


class Uploads:
    def __init__(self, archive: Archive, jobs: Runner) -> None:
        self._archive = archive
        self._lane = jobs.lane(Message("The judging of a file"))
        self._uploads: deque[_Upload] = deque(maxlen=2 * MOST_WAITING)
        self._count = 0

    @property
    def jobs(self) -> list[Job]:
        return [upload.job for upload in self._uploads]

    def job(self, number: int) -> Job:
        if job := next((job for job in self.jobs if job.id == number), None):
            return job
        raise HTTPException(404, Message("The referee no longer knows of that file. See if it is among the matches."))

    async def begin(self, order: UploadRequest, body: AsyncIterator[bytes]) -> Job:
        """Receives a file, and queues it to be judged. One that is still on its way holds up no other."""
        self._require_room()
        folder = None
        try:
            folder = Path(tempfile.mkdtemp())
            path = folder / _harmless(order.name)
            await _receive(body, path)
            if order.modified:
                os.utime(path, (order.modified, order.modified))
            action = _action_for(path)
            self._require_room()
        except BaseException as error:
            shutil.rmtree(folder or "", ignore_errors=True)
            if isinstance(error, OSError):
                raise HTTPException(
                    507, Message("The file can't be kept: {cause}. Free some space.", cause=error.strerror)
                ) from None
            raise
        self._count += 1
        upload = _Upload(Job(id=self._count, name=order.name), path, order, action, self._archive.within(order.event))
        upload.judged = self._lane.start(partial(_judge, upload))
        self._uploads.append(upload)
        return upload.job

    def stop(self, number: int | None = None) -> None:
        """Stops one upload, or with no number all of them."""
        for upload in self._uploads:
            upload.is_stopped |= number in (None, upload.job.id)

    def forget_event(self, uid: str) -> None:
        """Stops the films that are for an event, and returns once none is being judged into it."""
        films = [upload for upload in [*self._uploads] if upload.order.event == uid and upload.action == _WATCH]
        for upload in films:
            upload.is_stopped = True
        wait([upload.judged for upload in films if upload.judged and upload.judged.running()])
        for upload in films:
            upload.job.text = Message("Its event has been deleted.")
            upload.job.match_id = None

    def close(self) -> None:
        self.stop()
        self._lane.finish()

    def _require_room(self) -> None:
        if sum(not job.done for job in self.jobs) >= MOST_WAITING:
            full = Plural(
                "{count} file is waiting already. Try again when it is done.",
                "{count} files are waiting already. Try again when one is done.",
                MOST_WAITING,
            )
            raise HTTPException(409, full)


async def _receive(body: AsyncIterator[bytes], path: Path) -> None:
    with path.open("wb") as file:
        try:
            while piece := await asyncio.wait_for(anext(body, b""), _STALLED_S):
                await asyncio.to_thread(file.write, piece)
        except TimeoutError:
            raise HTTPException(408, Message("The file stopped coming. Check the Wi-Fi, and send it again.")) from None


def _harmless(name: str) -> str:
    stem, suffix = os.path.splitext(re.sub(r"[^\w .-]", "_", name))
    return f"{stem[:_LONGEST_STEM].strip('. -') or 'upload'}{suffix[:8]}"


def _action_for(path: Path) -> list[str]:
    if path.suffix.lower() in PHOTO_SUFFIXES:
        return ["read"]
    if path.suffix.lower() == ".json":
        return ["matches", "import"]
    with path.open("rb") as file:
        # The command runs in the file's folder, where Windows would look for a library.
        if _FILM.match(file.read(16)) and path.suffix.lower() != ".dll":
            return _WATCH
    raise HTTPException(
        415, Message("That is not a film, a photo or an export. Try an .mp4, .mov, .jpg, .heic or .json.")
    )


def _judge(upload: _Upload) -> None:
    job = upload.job
    try:
        if upload.is_stopped:
            job.error = _STOPPED
        elif upload.action == _WATCH:
            _judge_film(upload)
        else:
            _run(upload, upload.action)
    except RecordsError as error:
        job.error = reason(error)
    except OSError as error:
        job.error = Message("The file can't be judged: {cause}. Check the disk, and try again.", cause=error.strerror)
    except Exception:
        job.error = _FAULT
        raise
    finally:
        shutil.rmtree(upload.path.parent, ignore_errors=True)
        job.progress = 1
        job.done = True


def _judge_film(upload: _Upload) -> None:
    job = upload.job
    archive = upload.archive
    order = upload.order
    identity = identity_of(upload.path)
    earlier = archive.judgings_of(identity)
    last = next(iter(archive.of_film(identity).values()), None)
    flags = {
        "variant": order.variant or (last.sheet.variant.name if last else "classic"),
        "first-to": order.first_to or (last and last.sheet.first_to),
        "event-uid": order.event,
    }
    if not _run(upload, [*_WATCH, *(f"--{flag}={value}" for flag, value in flags.items() if value)]):
        for uid in archive.judgings_of(identity) - earlier:
            archive.discard(uid)
    elif match_ids := list(archive.of_film(identity)):
        if order.teams:
            _name(archive, match_ids, order.teams)
        job.text = Sentences(*(say_result(archive.summary(each)) for each in match_ids))
        job.match_id = max(match_ids)


def _run(upload: _Upload, action: list[str]) -> bool:
    """Runs the command on an upload, and gives False if it was stopped.

    A film is stopped between two progress lines.
    """
    job = upload.job
    folder = upload.path.parent
    job.text = Message("Judging…")
    was_stopped = False
    places = {"REFEREE_HOME": upload.archive.path.parent.absolute(), REASON_FILE: folder / _REASON}
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "referee", *action, "--json", upload.path.name],
        cwd=folder,  # so that its words name the file, and no temporary folder
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {name: str(path) for name, path in places.items()},
        encoding="utf-8",
        errors="replace",
        start_new_session=True,  # Ctrl-C is the referee's, which then stops it and tidies up
    ) as worker:
        for line in worker.stdout or ():
            if line.startswith("{"):  # FFmpeg may print there too
                job.note(json.loads(line))
            if was_stopped := upload.is_stopped and job.progress < _NEARLY_DONE and action[0] == "watch":
                worker.kill()
                break
    if was_stopped:
        job.error = _STOPPED
    elif worker.returncode:
        job.error = job.error or read_reason(folder / _REASON) or _CUT_SHORT
    return not was_stopped


def _name(archive: Archive, match_ids: list[int], teams: tuple[Team, ...]) -> None:
    """Names a film's matches as `--players` would: the first name goes to the first disc, and keeps that colour."""
    first = archive.amend(match_ids[0], Rename(teams, afresh=True)).sheet.lineup.first
    for match_id in match_ids[1:]:
        archive.amend(match_id, Rename(teams, first))
