"""Playing the referee, and hints. A guest may have either where it spoils nobody else's game."""

from __future__ import annotations

import asyncio
from functools import partial

from fastapi import APIRouter, HTTPException, Request

from referee.dashboard.game.state import State, state_of
from referee.dashboard.history.scope import is_host
from referee.dashboard.people.queue_routes import PACED, RouteGuest, in_turn
from referee.dashboard.services import RouteServices, Services
from referee.dashboard.web.forms import TapRequest, VariantName, blaming
from referee.live.commands.game import Challenge, Correct
from referee.live.commands.guests import Guest, GuestChallenge
from referee.live.snapshot import Snapshot
from referee.opponent.mind import hint_for
from referee.rules import VARIANTS
from referee.sheet import MatchStart, RefusedError
from referee.sheet.players import Level, teams_against
from referee.sheet.typed_names import read_name
from referee.words import Message

router = APIRouter(prefix="/api", dependencies=PACED)


class ChallengeRequest(TapRequest):
    level: Level
    name: str = ""
    variant: VariantName = "classic"


@router.post("/challenge")
async def play_the_referee(
    services: RouteServices, guest: RouteGuest, request: Request, asked: ChallengeRequest
) -> State:
    """Starts one game against the referee.

    A guest may ask while a walk-up line is open and empty, and the frame free.
    """
    with blaming("name"):
        teams = teams_against(asked.level, *[read_name(asked.name)] if asked.name.strip() else ())
    start = MatchStart(VARIANTS[asked.variant], 1, teams)
    revision = asked.revision
    command = (
        Challenge(start, revision=revision) if is_host(request) else GuestChallenge(start, guest, revision=revision)
    )
    return state_of(services, await in_turn(services, command))


@router.post("/hints")
async def give_hint(services: RouteServices, guest: RouteGuest, request: Request) -> State:
    """Gives a hint to whoever is to play. It is announced and recorded, and is then the state's `hint`."""
    hinting = services.jobs.lane(Message("The hint")).ask(partial(_hint, services, None if is_host(request) else guest))
    return state_of(services, await asyncio.wrap_future(hinting))


def _hint(services: Services, guest: Guest | None) -> Snapshot:
    """Gives a hint, unless this turn has had one. They are worked out one at a time, so two taps make one."""
    snapshot = services.run.snapshot
    report = snapshot.report
    situation = snapshot.lists.situation
    if not snapshot.lists.allows_hints or report.paused:
        raise RefusedError(Message("There are no hints in a knockout or a league, or in a pause."))
    side, lineup = report.sheet.to_play, report.sheet.lineup
    own = {place.player.name for place in guest.places(situation)} if guest and situation else set()
    if guest and not (lineup.against or (side and own & {*lineup.players(side)})):
        raise HTTPException(403, Message("Only the player whose turn it is, or the host, may ask for a hint."))
    if snapshot.record and snapshot.record.hint:
        return snapshot
    return services.run.do(Correct(hint_for(report.sheet, services.solver), revision=report.revision))
