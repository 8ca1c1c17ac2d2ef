"""The pages themselves, and the links that lead to them."""

from __future__ import annotations

import io
from pathlib import Path

import segno
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from referee.dashboard.services import RouteServices
from referee.dashboard.web.access import HOST_ONLY, Access, give_key
from referee.dashboard.web.language import page_catalogue
from referee.dashboard.web.pairing import is_own_screen
from referee.dashboard.web.spec import gives
from referee.words import Message, reader_language, reading_in
from referee.words.templates import Templates

router = APIRouter()

STATIC = Path(__file__).parents[1] / "static"
_TEMPLATES = Templates(STATIC)
_NO_PHONES = Message("Phones may not join. The host can let them, on the Camera page.")


class Visitor(BaseModel):
    host: bool
    join_link: str | None
    wants_phone: bool


class AddressChoice(BaseModel):
    address: str


@router.get("/", **gives("text/html"))
def dashboard(request: Request) -> Response:
    return _page(request, "index.html")


@router.get("/tv", **gives("text/html"))
def tv(services: RouteServices, request: Request) -> Response:
    """Gives the TV's page, which is in the language that the host has chosen, whoever asks."""
    with reading_in(services.run.snapshot.language):
        return _page(request, "tv.html")


@router.get("/phone", **gives("text/html"))
def phone(request: Request) -> Response:
    return _page(request, "phone.html")


@router.get("/api/visitor")
async def get_visitor(services: RouteServices, request: Request) -> Visitor:
    access: Access = request.app.state.access
    links = services.links
    host = access.is_host(request)
    links.guest_has_come |= not host
    if host and not is_own_screen(request):
        services.pairing.note_host()
    return Visitor(host=host, join_link=links.join, wants_phone=bool(links.phone))


@router.get("/api/addresses", dependencies=HOST_ONLY)
async def list_addresses(services: RouteServices) -> list[str]:
    """Lists this computer's addresses, the one in the links first. There are none while the network is not served."""
    return services.links.addresses if services.links.join or services.links.phone else []


@router.put("/api/addresses", dependencies=HOST_ONLY)
async def choose_address(services: RouteServices, choice: AddressChoice) -> list[str]:
    if choice.address not in services.links.addresses:
        raise HTTPException(409, Message("This computer no longer has that address. Choose another."))
    services.links.chosen = choice.address
    return services.links.addresses


@router.get("/api/qr/join", **gives("image/svg+xml"))
def join_code(services: RouteServices) -> Response:
    return qr_code(services.links.join, _NO_PHONES)


@router.get("/api/qr/wifi", **gives("image/svg+xml"))
def wifi_code(services: RouteServices) -> Response:
    return qr_code(services.links.wifi, Message("The host has not named the Wi-Fi, on the Camera page."))


@router.get("/api/qr/host", dependencies=HOST_ONLY, **gives("image/svg+xml"))
def host_code(services: RouteServices) -> Response:
    return qr_code(services.links.host, _NO_PHONES)


@router.get("/api/qr/phone", dependencies=HOST_ONLY, **gives("image/svg+xml"))
def phone_code(services: RouteServices) -> Response:
    return qr_code(services.links.phone, Message("Choose the phone on the Camera page first."))


def worded_page(name: str) -> Response:
    """Fills a page in with the reader's language and its catalogue."""
    return HTMLResponse(_TEMPLATES.render(name, catalogue=page_catalogue(reader_language())))


def _page(request: Request, name: str) -> Response:
    """Gives a page, and moves the key from the link into a cookie, so that it is not passed on with the address.

    A page that needs none yet gets it too, and so stays the host's once phones may join.
    """
    access: Access = request.app.state.access
    response = worded_page(name)
    if access.is_host(request):
        give_key(response, request.app.state.services.links.key)
    return response


def qr_code(link: str | None, why_none: str) -> Response:
    if link is None:
        raise HTTPException(404, why_none)
    svg = io.BytesIO()
    segno.make_qr(link, encoding="utf-8").save(svg, kind="svg", border=3, light="#fff", omitsize=True)
    return Response(svg.getvalue(), media_type="image/svg+xml")
