"""A backup to download, and one to restore. A backup has the host's key, so both are for the host alone."""

from __future__ import annotations

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack
from typing import IO

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel
from starlette.concurrency import iterate_in_threadpool

from referee import clock
from referee.dashboard.services import BackupProgress, RouteServices
from referee.dashboard.web.access import HOST_ONLY
from referee.dashboard.web.spec import gives
from referee.live.commands.setup import End
from referee.records.backup import back_up, backup_name
from referee.records.restoring import Backup, require_room
from referee.words import Message

router = APIRouter(prefix="/api", dependencies=HOST_ONLY)

_MEDIA_TYPE = "application/octet-stream"
_STALLED_S = 60


class Restoring(BaseModel):
    key: str | None  # the host's, once the referee has started again


@router.get("/backup", **gives(_MEDIA_TYPE))
def get_backup(services: RouteServices) -> Response:
    """Streams a backup. The state's `setup.backup_share` says how far it has got."""
    if services.mode.is_demo:
        raise HTTPException(409, Message("The demo has no records of its own. Leave it first."))
    pieces = back_up(services.archive, services.backup.note)
    headers = {"Content-Disposition": f'attachment; filename="{backup_name(clock.now().astimezone())}"'}
    return StreamingResponse(_followed(pieces, services.backup), media_type=_MEDIA_TYPE, headers=headers)


@router.post("/restore", status_code=202)
async def restore_backup(services: RouteServices, request: Request) -> Restoring:
    """Checks the backup that is the body, and starts again to restore it. The state's `setup.news` then tells of it."""
    if not services.run.snapshot.origin.live:
        raise HTTPException(409, Message("A backup can't be restored during the demo or a film. Leave that first."))
    folder = services.archive.folder.path
    with ExitStack() as unless_accepted:
        try:
            # It has no name, so a kill leaves nothing. The system's own temporary folder may be in memory.
            file = unless_accepted.enter_context(tempfile.TemporaryFile(dir=folder))
            await _receive(request.stream(), file)
        except TimeoutError:
            raise HTTPException(408, Message("The file stopped coming. Check the Wi-Fi, and try again.")) from None
        except OSError as error:
            raise HTTPException(
                409, Message("The file can't be kept: {cause}. Free some space.", cause=error.strerror)
            ) from None
        # Translators: It fills the {name} of "{name} is no backup, …".
        backup = await asyncio.to_thread(Backup.checked, file, Message("That file"))
        await asyncio.to_thread(require_room, backup, folder)
        answer = Restoring(key=backup.key)
        await asyncio.to_thread(services.run.do, End(backup))
        unless_accepted.pop_all()
    return answer


async def _followed(pieces: Iterator[bytes], progress: BackupProgress) -> AsyncIterator[bytes]:
    try:
        async for piece in iterate_in_threadpool(pieces):
            yield piece
    except BaseException:  # the download has been called off, or a file can't be read
        progress.share = None
        raise


async def _receive(body: AsyncIterator[bytes], file: IO[bytes]) -> None:
    while (piece := await asyncio.wait_for(anext(body, None), _STALLED_S)) is not None:
        await asyncio.to_thread(file.write, piece)
    await asyncio.to_thread(file.flush)
