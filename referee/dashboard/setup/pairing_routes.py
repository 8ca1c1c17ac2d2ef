"""The code on a kiosk's own screen, and the page on which a phone gives it back to become the host."""

from __future__ import annotations

import socket

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, Field

from referee.dashboard.services import RouteServices
from referee.dashboard.web import forms
from referee.dashboard.web.access import give_key
from referee.dashboard.web.page_routes import qr_code, worded_page
from referee.dashboard.web.pairing import is_own_screen
from referee.dashboard.web.spec import gives
from referee.words import Message

router = APIRouter()


class PairingOffer(BaseModel):
    link: str | None  # what the code holds. There is none for any other screen, or once there is a host.


class CodeRequest(forms.RequestBody):
    code: str = Field(max_length=40)


class Paired(BaseModel):
    link_by_name: str  # the host's, which still works when the computer gets another address


@router.get("/pair", **gives("text/html"))
def pairing_page() -> Response:
    """Gives the page that the code opens. Opening it uses nothing up, since a scanner may fetch it for a preview."""
    return worded_page("pair.html")


@router.get("/api/pairing")
def get_offer(services: RouteServices, request: Request) -> PairingOffer:
    code = services.pairing.code
    links = services.links
    return PairingOffer(link=f"{links.join}pair#{code}" if code and links.join and is_own_screen(request) else None)


@router.get("/api/qr/pairing", **gives("image/svg+xml"))
def get_code(services: RouteServices, request: Request) -> Response:
    return qr_code(
        get_offer(services, request).link, Message("Only a kiosk's own screen has that code, until it has a host.")
    )


@router.post("/api/pairing")
def become_host(services: RouteServices, given: CodeRequest, request: Request, response: Response) -> Paired:
    """Sets the host's key as a cookie, for the first to give the code. A host who gives it again is not refused."""
    if not (services.pairing.redeem(given.code) or request.app.state.access.is_host(request)):
        raise HTTPException(
            403, Message("That code has been used, or is from before a restart. Scan the one on the TV now.")
        )
    links = services.links
    name = socket.gethostname().lower().removesuffix(".local")
    give_key(response, links.key)
    return Paired(link_by_name=f"http://{name}.local:{links.port}/?key={links.key}")
