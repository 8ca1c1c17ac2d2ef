"""How the LEDs are reached and laid out, and the test of their wiring. All for the host alone."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from hardware import ddp
from hardware.layouts import MOST_LEDS, Corner, Shape
from hardware.ports import AUTO
from referee.dashboard.services import RouteServices
from referee.dashboard.web import forms
from referee.dashboard.web.access import HOST_ONLY
from referee.lights import layout_of, say_test
from referee.live.commands.setup import SetUpLights, ShowWiringTest
from referee.settings import Settings
from referee.words import Message, Words

router = APIRouter(prefix="/api/lights", dependencies=HOST_ONLY)


class LightsSetup(forms.RequestBody):
    wled: Annotated[str | None, Field(max_length=260, description="Its `HOST[:PORT]`, or `null` for a USB lead.")]
    layout: Shape
    start: Corner
    serpentine: bool
    count: Annotated[int, Field(ge=8, le=MOST_LEDS, description="How many LEDs a ring has.")]
    milliamps: Annotated[int, Field(ge=20, le=50_000)]


class WiringTest(BaseModel):
    text: Words  # what it should look like


@router.get("")
async def get_lights(services: RouteServices) -> LightsSetup:
    return _setup_of(services.run.snapshot.led_settings)


@router.put("")
def set_up_lights(services: RouteServices, setup: LightsSetup) -> LightsSetup:
    """Changes to this strip at once, switches it on, and saves that in the settings."""
    changes = {
        "leds": _port_for(setup.wled, services.run.snapshot.led_settings.leds),
        "led_layout": setup.layout.value,
        "led_start": setup.start.value,
        "led_serpentine": setup.serpentine,
        "led_count": setup.count,
        "led_milliamps": setup.milliamps,
    }
    return _setup_of(services.run.do(SetUpLights(changes)).led_settings)


@router.post("/test")
def show_wiring_test(services: RouteServices) -> WiringTest:
    """Shows the wiring test for some seconds, on the virtual strip and on any that is switched on."""
    return WiringTest(text=say_test(layout_of(services.run.do(ShowWiringTest()).led_settings)))


def _port_for(wled: str | None, port: str | None) -> str:
    """Gives the `leds` setting. A serial port that it names already stays."""
    if wled is None:
        return port if port and not ddp.is_ddp(port) else AUTO
    try:
        host, number = ddp.address_of(ddp.SCHEME + wled.strip().rpartition("://")[2])  # as copied from a browser
    except ValueError:
        raise forms.FieldError(
            Message("Give the address that WLED's own app shows, such as 192.168.1.9."), "wled"
        ) from None
    return f"{ddp.SCHEME}{host}" if number == ddp.PORT else f"{ddp.SCHEME}{host}:{number}"


def _setup_of(settings: Settings) -> LightsSetup:
    port = settings.leds or AUTO
    return LightsSetup(
        wled=port[len(ddp.SCHEME) :] if ddp.is_ddp(port) else None,
        layout=Shape(settings.led_layout),
        start=Corner(settings.led_start),
        serpentine=settings.led_serpentine,
        count=settings.led_count,
        milliamps=settings.led_milliamps,
    )
