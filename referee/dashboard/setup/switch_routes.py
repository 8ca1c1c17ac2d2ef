"""What the host switches on and off: phones, the voice, the LEDs and clips. Each acts at once, and is kept."""

from __future__ import annotations

import threading

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, Field

from referee.dashboard.game.state import Switches, switches_of
from referee.dashboard.services import RoutePhoneAccess, RouteServices
from referee.dashboard.web import forms
from referee.dashboard.web.access import HOST_ONLY, give_key
from referee.dashboard.web.pairing import is_own_screen
from referee.live.commands.setup import Remember, SetSwitches
from referee.words import Message

router = APIRouter(prefix="/api", dependencies=HOST_ONLY)

_PRINTABLE = r"^[^\x00-\x1f\x7f-\x9f]*$"
_one_at_a_time = threading.Lock()


class SwitchRequest(forms.RequestBody):
    """The switches that are to be set. One that is left out stays as it is."""

    lan: bool | None = None
    speak: bool | None = None
    lights: bool | None = None
    clips: bool | None = None


class SavedWifi(BaseModel):
    name: str | None
    password: str | None


class Wifi(forms.RequestBody):
    name: str = Field(max_length=32, pattern=_PRINTABLE, description="With none, no code is shown.")
    password: str | None = Field(
        "",
        max_length=64,
        pattern=_PRINTABLE,
        description="`null` for an open network. If it is empty or left out, the same network keeps its password.",
    )


@router.get("/wifi")
async def get_wifi(services: RouteServices) -> SavedWifi:
    return SavedWifi(name=services.links.wifi_name, password=services.links.wifi_password)


@router.put("/wifi", status_code=204)
def name_wifi(services: RouteServices, wifi: Wifi) -> None:
    """Saves the Wi-Fi's name and password, for the code on the TV."""
    links = services.links
    name = wifi.name.strip() or None
    kept = links.wifi_password if name == links.wifi_name else None
    password = None if wifi.password is None or name is None else wifi.password.strip() or kept
    services.run.do(Remember({"wifi_name": name, "wifi_password": password}))
    links.wifi_name = name
    links.wifi_password = password


@router.put("/switches")
def switch(
    services: RouteServices, phone_access: RoutePhoneAccess, wanted: SwitchRequest, request: Request, response: Response
) -> Switches:
    """Sets switches. With `lan`, the host's routes need the key from then on, and the answer sets it as a cookie."""
    if wanted.lan is False and services.mode.is_kiosk:
        raise HTTPException(
            409, Message("This referee has no keyboard, so phones are the only way in, and must stay on.")
        )
    if wanted.lan is False and not is_own_screen(request):
        raise HTTPException(
            409, Message("That would shut this device out too. Switch it off on the referee's own computer.")
        )
    with _one_at_a_time:
        if wanted.lan is not None:
            phone_access.let_phones_join(lan=wanted.lan)
        if wanted.lan:
            give_key(response, services.links.key)
        return switches_of(services.links, services.run.do(SetSwitches(**wanted.model_dump())), host=True)
