"""What the camera saw of wins and fouls, for anyone in the event."""

from __future__ import annotations

import asyncio
from functools import partial

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import FileResponse

from referee.dashboard.history.exporter import exported
from referee.dashboard.history.scope import MatchId, Number
from referee.dashboard.services import RouteServices
from referee.dashboard.web.spec import gives
from referee.records.evidence import ClipFormat, Moment
from referee.sheet import RoundEnd
from referee.words import Message

router = APIRouter(prefix="/api")

_MEDIA_TYPES = {"webm": "video/webm", "gif": "image/gif", "reel": "application/json"}


@router.get("/matches/{id}/rounds/{number}/clip", **gives(*_MEDIA_TYPES.values()))
async def get_last_drop(services: RouteServices, id: MatchId, number: Number, format: ClipFormat = "webm") -> Response:
    def find() -> int:
        stored = services.archive.round(id, number)
        ends = [step.number for step in stored.steps() if isinstance(step.line.entry, RoundEnd)]
        return ends[-1] if ends and stored.match.rounds[0].result else 0

    return await get_clip(services, id, await asyncio.to_thread(find), format)


@router.get("/matches/{id}/clips/{line}", **gives(*_MEDIA_TYPES.values()))
async def get_clip(services: RouteServices, id: MatchId, line: Number, format: ClipFormat = "webm") -> Response:
    """Gives the clip of the call on that line of the log. A `reel` has `jpegs` in base64, and `times` from the call."""
    uid = await asyncio.to_thread(services.archive.uid, id)
    clips = services.archive.clips
    if clips.path(uid, line).is_file() and not clips.path(uid, line, format).is_file():
        await exported(services.jobs, partial(services.make_film, uid, line, format))
    if not (path := clips.path(uid, line, format)).is_file():
        raise HTTPException(404, Message("No clip of that is kept. The host can switch clips on, on the Camera page."))
    name = f"match-{id}-{line}.{format}"
    return FileResponse(path, media_type=_MEDIA_TYPES[format], filename=name, content_disposition_type="inline")


@router.get("/foul/{moment}", **gives("image/jpeg"))
def get_foul_picture(services: RouteServices, moment: Moment) -> Response:
    """Gives a picture of the foul, cropped to the frame, for as long as that foul holds play."""
    record = services.run.snapshot.record
    line = record and not record.sheet.outcome and record.shown_line
    if not (record and line and (jpeg := services.archive.evidence.load(record.uid, line, moment))):
        raise HTTPException(404, Message("No foul holds play, or no picture of it is kept."))
    return Response(jpeg, media_type="image/jpeg")
