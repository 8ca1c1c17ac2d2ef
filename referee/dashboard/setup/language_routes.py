"""The host's choice of language for the TV, the voice and the keepsake."""

from __future__ import annotations

from fastapi import APIRouter, HTTPException

from referee.dashboard.game.state import State, state_after
from referee.dashboard.services import RouteServices
from referee.dashboard.web.access import HOST_ONLY
from referee.dashboard.web.forms import RequestBody
from referee.live.commands.setup import SetLanguage
from referee.words import Alternatives, Message, languages

router = APIRouter(prefix="/api", dependencies=HOST_ONLY)


class LanguageRequest(RequestBody):
    language: str


@router.put("/language")
def set_language(services: RouteServices, request: LanguageRequest) -> State:
    """Has the TV, the voice and the keepsake use this language from now on."""
    if request.language not in languages():
        codes = Alternatives(languages())
        raise HTTPException(422, Message("The referee does not speak that language. Choose {codes}.", codes=codes))
    return state_after(services, SetLanguage(request.language))
