"""The choice of camera, and a phone's frames. All for the host alone."""

from __future__ import annotations

import asyncio
import re
from contextlib import closing
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Path, Query, Request, Response
from pydantic import BaseModel

from referee.dashboard.services import RoutePhoneAccess, RouteServices, Services
from referee.dashboard.setup.camera_routes import jpeg_of, latest
from referee.dashboard.web import forms
from referee.dashboard.web.access import HOST_ONLY
from referee.dashboard.web.spec import gives
from referee.feed import Started
from referee.judge import Status
from referee.live.camera_changes import change_camera, take_from_phone
from referee.live.camera_words import for_a_page
from referee.live.cameras import PHONE
from referee.live.commands.setup import GiveUpCamera, TakeCamera
from referee.words import Message, Words
from vision import SourceError
from vision.finding.search import resized
from vision.sources import cameras
from vision.sources.no_camera import NoCamera
from vision.sources.pi_camera import has_camera_module

router = APIRouter(prefix="/api", dependencies=HOST_ONLY)

_PREVIEW_PX = 320
_STREAM = re.compile(r"(rtsps?|https?)://.+", re.IGNORECASE)
Index = Annotated[int, Path(ge=0, le=99)]


class ListedCamera(BaseModel):
    index: int
    name: str
    in_use: bool


class CameraModule(BaseModel):
    present: bool


class NetworkCamera(forms.RequestBody):
    address: str


class FrameReceipt(BaseModel):
    status: Status
    text: Words


async def _require_live(services: RouteServices) -> None:
    if services.mode.is_demo:
        raise HTTPException(409, Message("This is the demo. To leave it, tap Use my camera on the Live page."))
    if not services.run.snapshot.origin.live:
        raise HTTPException(409, Message("A film is being judged. To use a camera or a phone, run: referee dashboard"))


_LIVE_ONLY = [Depends(_require_live)]


@router.get("/cameras")
def list_cameras(services: RouteServices) -> list[ListedCamera]:
    """Lists the cameras that can take over. There are none while a film is judged."""
    present = cameras.list_cameras()
    source = services.run.snapshot.origin
    return [ListedCamera(index=c.index, name=c.name, in_use=c.label == source.name) for c in present if source.live]


@router.get("/cameras/{index}/preview", **gives("image/jpeg"))
def get_preview(services: RouteServices, index: Index) -> Response:
    if _choice(services, index).in_use:
        image_bgr = latest(services)[0]
    else:
        try:
            with closing(cameras.open_camera(str(index))) as camera:
                image_bgr = camera.first_picture()
        except SourceError as error:
            raise for_a_page(error) from None
    return jpeg_of(resized(image_bgr, min(1, _PREVIEW_PX / max(image_bgr.shape))))


@router.post("/cameras/{index}/use", status_code=204)
def use_camera(services: RouteServices, index: Index) -> None:
    """Changes to a camera. Numbers are dealt anew at each start, so it is remembered by name, unless it has a twin."""
    if (choice := _choice(services, index)).in_use:
        call_off_change(services)
    else:
        has_twin = [each.name for each in list_cameras(services)].count(choice.name) > 1
        change_camera(services.run, str(index) if has_twin else choice.name)


@router.get("/cameras/module")
def find_camera_module() -> CameraModule:
    """Says whether this is a Raspberry Pi with a camera module."""
    return CameraModule(present=has_camera_module())


@router.post("/cameras/module", status_code=204, dependencies=_LIVE_ONLY)
def use_camera_module(services: RouteServices) -> None:
    change_camera(services.run, "pi")


@router.post("/cameras/network", status_code=204, dependencies=_LIVE_ONLY)
def use_network_camera(services: RouteServices, request: NetworkCamera) -> None:
    """Changes to a network camera, and answers with its first picture. No route gives the address back."""
    address = request.address.strip()
    if not (_STREAM.fullmatch(address) and address.isprintable()):
        raise forms.FieldError(Message("Give the whole address, which starts with rtsp:// or http://."), "address")
    change_camera(services.run, address)


@router.post("/cameras/back", status_code=204)
def use_last_camera(services: RouteServices) -> None:
    if (last := services.run.snapshot.cameras.last) is None:
        raise HTTPException(409, Message("There is no camera to go back to. Choose one."))
    change_camera(services.run, last.source)


@router.delete("/cameras/awaited", status_code=204)
def call_off_change(services: RouteServices) -> None:
    if awaited := services.run.snapshot.cameras.awaited:
        services.run.do(GiveUpCamera(awaited))


@router.delete("/cameras/in-use", status_code=204, dependencies=_LIVE_ONLY)
def use_no_camera(services: RouteServices) -> None:
    services.run.do(TakeCamera(None, Started.of(NoCamera())))


@router.post("/phone/use", status_code=204, dependencies=_LIVE_ONLY)
def use_phone(services: RouteServices, phone_access: RoutePhoneAccess) -> None:
    """Opens the phone's port on the network. `GET /api/qr/phone` then has its link, and its first frame takes over."""
    phone_access.welcome_phone()
    change_camera(services.run, PHONE)


@router.post("/phone/frames")
async def send_frame(
    services: RouteServices, request: Request, sender: Annotated[str, Query(max_length=40)] = ""
) -> FrameReceipt:
    """Takes one picture from the phone that is the camera. The body is a JPEG of up to 2 MB."""
    await asyncio.to_thread(take_from_phone, services.run, await request.body(), sender)
    status = services.run.snapshot.report.status
    return FrameReceipt(status=status, text=status.words)


def _choice(services: Services, index: int) -> ListedCamera:
    if choice := next((each for each in list_cameras(services) if each.index == index), None):
        return choice
    raise HTTPException(404, Message("There is no camera {index}.", index=index))
