"""The records: matches, replays, evidence, analysis, standings, exports, and files dropped on the page."""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import Iterator
from datetime import timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Body, HTTPException, Query, Request, Response
from fastapi.responses import StreamingResponse

from referee import clock
from referee.dashboard.game.correction_requests import AfterthoughtRequest
from referee.dashboard.history.answers import MatchWithLog, MatchWithRound, PlayerStanding, StoredMatch
from referee.dashboard.history.exporter import REPLAY, export, step_json
from referee.dashboard.history.scope import MatchId, Number, ScopedArchive, is_host
from referee.dashboard.history.upload_job import Job
from referee.dashboard.history.uploads import UploadRequest
from referee.dashboard.services import RouteServices
from referee.dashboard.web.access import HOST_ONLY
from referee.dashboard.web.forms import VariantName, blaming, teams_of
from referee.dashboard.web.spec import gives
from referee.live.camera_words import say_source
from referee.live.commands.events import Reread
from referee.live.commands.game import AmendMatch
from referee.records.archive import PAGE
from referee.records.events import NO_EVENT
from referee.records.evidence import Moment
from referee.records.exports import FORMATS
from referee.records.player_games import PlayerGame, read_player_games
from referee.records.queries import HIGHEST_ID, Check
from referee.records.record import MatchSummary
from referee.records.recorder import public_name
from referee.sheet.commentary import say_undoable
from referee.sheet.lines import Json
from referee.sheet.parsing import MOST_WINS
from referee.words import Message

router = APIRouter(prefix="/api")


@router.get("/matches", response_model=list[StoredMatch])
def list_matches(
    archive: ScopedArchive,
    request: Request,
    before: Annotated[int, Query(ge=1, le=HIGHEST_ID, description="The last id of the page before.")] = HIGHEST_ID,
    limit: Annotated[int, Query(ge=1, le=200)] = PAGE,
) -> list[Json]:
    return [_as_seen_by(request, match) for match in archive.page(before, limit)]


@router.get("/matches/{id}", response_model=MatchWithLog)
async def get_match(services: RouteServices, request: Request, id: MatchId) -> Response:
    """Gives a match with its log. Each line has its round, the board after it, and which pictures were kept."""
    summary = await asyncio.to_thread(services.archive.summary, id)
    match = await asyncio.to_thread(lambda: StoredMatch(**_as_seen_by(request, summary)).model_dump_json())
    log = await export(services.jobs, services.archive, REPLAY, id)
    pieces = itertools.chain([f'{match.removesuffix("}")}, "log": '.encode()], log, [b"}"])
    return StreamingResponse(pieces, media_type="application/json")


@router.get("/matches/{id}/rounds/{number}", response_model=MatchWithRound)
def get_round(services: RouteServices, request: Request, id: MatchId, number: Number) -> Json:
    """Gives a match with only this round in `rounds` and `log`. It costs the same however long the match is."""
    revision = services.run.snapshot.report.revision
    stored = services.archive.round(id, number)
    archive = services.archive
    uid = stored.record.uid
    log = [step_json(step, archive, id, uid) for step in stored.told()]
    sheet = stored.latest.sheet
    undo_name = say_undoable(sheet.last, sheet.lineup) if stored.latest.can_undo else None
    return _as_seen_by(request, stored.match) | {
        "log": log,
        "players": stored.match.players,
        "has_notation": stored.has_notation,
        "undo_name": undo_name,
        "revision": revision,
        "event_uid": stored.record.origin.event or None,
    }


@router.delete("/matches/{id}", dependencies=HOST_ONLY, status_code=204)
def delete_match(services: RouteServices, id: Number) -> None:
    services.archive.delete(id)
    services.run.do(Reread())


@router.post("/matches/{id}/corrections", dependencies=HOST_ONLY, response_model=StoredMatch)
def amend_match(
    services: RouteServices,
    id: Number,
    request: Annotated[AfterthoughtRequest, Body(discriminator="kind")],
) -> Json:
    """Puts any match right, whether it is stored or being played, by adding to its log."""
    with blaming("players"):
        services.run.do(AmendMatch(id, request.correction(), revision=request.revision))
    return services.archive.summary(id).to_json()


@router.get("/matches/{id}/evidence/{line}/{moment}", dependencies=HOST_ONLY, **gives("image/jpeg"))
def get_evidence(services: RouteServices, id: Number, line: Number, moment: Moment) -> Response:
    jpeg = services.archive.evidence.load(services.archive.uid(id), line, moment)
    if jpeg is None:
        raise HTTPException(404, Message("No such picture is kept."))
    return Response(jpeg, media_type="image/jpeg")


@router.get("/checks", dependencies=HOST_ONLY)
def list_checks(services: RouteServices) -> list[Check]:
    """Lists the latest results that want checking, of the matches before a camera in the last 12 hours."""
    return services.archive.within(services.run.snapshot.origin.event).checks()


@router.get("/standings", response_model=list[PlayerStanding])
def get_standings(archive: ScopedArchive, request: Request, today: bool = False) -> list[Json]:
    """Gives each player's wins, draws and losses, overall or for today.

    A day begins at four in the morning, so that a party is not cut in two at midnight. Today's are the TV's, and leave
    finished events out unless `event` asks for them.
    """
    if today and "event" not in request.query_params:
        archive = archive.within(archive.event or NO_EVENT)
    dawn = (clock.now().astimezone() - timedelta(hours=4)).replace(hour=4, minute=0, second=0, microsecond=0)
    return [standing.to_json() for standing in archive.standings(dawn if today else None)]


@router.get("/games")
def list_games(
    archive: ScopedArchive,
    player: Annotated[str, Query(min_length=1, max_length=200)],
    limit: Annotated[int, Query(ge=1, le=1000)] = PAGE,
) -> list[PlayerGame]:
    """Lists the rounds that a player has won, drawn or lost, the latest first."""
    return archive.database.read(lambda db: read_player_games(db, archive.event, player, limit))


@router.get("/matches/{id}/export/{format}", **gives("text/csv", "text/plain", "image/gif"))
async def export_match(services: RouteServices, id: MatchId, format: Literal["csv", "moves", "gif"]) -> Response:
    await asyncio.to_thread(services.archive.uid, id)
    return _download(await export(services.jobs, services.archive, format, id), format, f"match-{id}")


@router.get("/export/{format}", dependencies=HOST_ONLY, **gives("application/json", "text/csv", "text/plain"))
def export_all(
    archive: ScopedArchive, format: Literal["json", "csv", "moves"], id: Annotated[int | None, Query(ge=1)] = None
) -> Response:
    """Exports every match, or one. It is for the host alone, since JSON has the pictures in it."""
    ids = [archive.summary(id).id] if id else archive.match_ids()
    pieces = FORMATS[format].write(archive, ids)
    first = next(pieces)  # so that a refusal comes before the headers
    return _download(itertools.chain([first], pieces), format, f"match-{id}" if id else "matches")


@router.post("/uploads", dependencies=HOST_ONLY, status_code=202)
async def upload(
    services: RouteServices,
    archive: ScopedArchive,
    request: Request,
    name: Annotated[str, Query(min_length=1, max_length=255)],
    variant: Annotated[VariantName | None, Query(description="Else as it was last judged, or classic.")] = None,
    first_to: Annotated[int | None, Query(ge=1, le=MOST_WINS, description="Else as it was last judged.")] = None,
    players: Annotated[list[str] | None, Query(description="A film's, as for a new match.")] = None,
    modified: Annotated[float | None, Query(ge=0, le=2**32, description="When, in seconds since 1970.")] = None,
) -> Job:
    """Takes in a film, a photo or a JSON export, of up to 4 GB. They are judged in turn, a film into `event`."""
    if archive.event:
        await asyncio.to_thread(archive.events.with_uid, archive.event)
    order = UploadRequest(name, variant, first_to, teams_of(players or []), modified, archive.event or NO_EVENT)
    return await services.uploads.begin(order, request.stream())


@router.get("/uploads/{id}", dependencies=HOST_ONLY)
async def get_upload(services: RouteServices, id: Number) -> Job:
    return services.uploads.job(id)


@router.get("/uploads", dependencies=HOST_ONLY)
async def list_uploads(services: RouteServices) -> list[Job]:
    """Lists the latest uploads of this run, in the order in which they came."""
    return services.uploads.jobs


@router.delete("/uploads/{id}", dependencies=HOST_ONLY, status_code=204)
async def stop_upload(services: RouteServices, id: Number) -> None:
    """Stops the judging of an upload. Nothing is kept of a film that has not been judged to its end."""
    services.uploads.stop(id)


def _as_seen_by(request: Request, match: MatchSummary) -> Json:
    return match.to_json() | {"source": say_source(match.source if is_host(request) else public_name(match.source))}


def _download(pieces: Iterator[bytes], name: str, stem: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{stem}{FORMATS[name].suffix}"'}
    return StreamingResponse(pieces, media_type=FORMATS[name].media_type, headers=headers)
