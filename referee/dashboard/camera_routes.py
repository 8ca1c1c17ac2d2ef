"""The camera's pictures, its calibration, the choice of camera, and a phone's frames. All for the host alone."""

from __future__ import annotations

import asyncio
from contextlib import closing
from dataclasses import replace
from typing import Annotated

import cv2
import numpy as np
from fastapi import APIRouter, HTTPException, Path, Query, Request, Response
from pydantic import BaseModel, Field

from calibration.advice import Measures
from calibration.lens import corners_of
from calibration.profile import Point, Profile
from referee.dashboard.access import HOST_ONLY
from referee.dashboard.services import RouteServices, Services
from referee.dashboard.spec import gives
from referee.judge import Status
from vision import Observation
from vision.arrays import Array
from vision.finding.lattice import Lattice
from vision.finding.search import resized
from vision.overlay import draw_overlay
from vision.sources import cameras
from vision.sources.phone import Phone

router = APIRouter(prefix="/api", dependencies=HOST_ONLY)

_PICTURE_PX, _PREVIEW_PX, _QUALITY = 960, 320, 80
Share = Annotated[float, Field(ge=0, le=1)]
Index = Annotated[int, Path(ge=0, le=99)]


class Calibration(BaseModel):
    """Points are in shares of the picture's width and height."""

    has_picture: bool
    holes: list[list[Point]] | None  # where the board is being followed
    grid: list[str]
    profile: Profile
    fits: bool
    measures: Measures | None
    advice: dict[str, str]


class CameraChoice(BaseModel):
    index: int
    name: str
    in_use: bool


class Corners(BaseModel):
    corners: tuple[tuple[Share, Share], tuple[Share, Share], tuple[Share, Share], tuple[Share, Share]]


class Taps(BaseModel):
    taps: tuple[tuple[Share, Share], tuple[Share, Share]]


class Mirror(BaseModel):
    mirrored: bool


class Receipt(BaseModel):
    status: Status
    text: str


@router.get("/camera/picture", **gives("image/jpeg"))
def get_picture(services: RouteServices, overlay: bool = False) -> Response:
    image_bgr, observation = _latest(services)
    scale = min(1, _PICTURE_PX / max(image_bgr.shape))
    holes_px = None if observation.holes_px is None else observation.holes_px * scale
    picture = resized(image_bgr, scale)
    return _jpeg(draw_overlay(picture, replace(observation, holes_px=holes_px)) if overlay else picture)


@router.get("/calibration")
def get_calibration(services: RouteServices) -> Calibration:
    report = services.referee.report
    image_bgr, holes_px = report.frame.image_bgr, report.observation.holes_px
    measures = None if image_bgr is None else Measures.of(image_bgr, report.observation)
    return Calibration(
        has_picture=image_bgr is not None,
        holes=None if image_bgr is None or holes_px is None else (holes_px / image_bgr.shape[1::-1]).round(4).tolist(),
        grid=report.observation.grid,
        profile=services.feed.profile,
        fits=not report.observation.off_guide,
        measures=measures,
        advice=measures.advice if measures else {report.status: report.status.words},
    )


@router.put("/calibration/corners")
def set_corners(services: RouteServices, request: Corners) -> Profile:
    """Near the four corner holes, in any order. They are moved onto the holes, and the lens is fitted."""
    return _calibrate(services, services.feed.profile.with_corners(_latest(services)[0], request.corners))


@router.post("/calibration/lens")
def fit_lens(services: RouteServices) -> Profile:
    """Keep the board's present place, and fit the lens to its rows."""
    image_bgr, holes_px = _latest_frame(services)
    corners = np.clip(corners_of(holes_px) / image_bgr.shape[1::-1], 0, 1).tolist()
    return _calibrate(services, services.feed.profile.with_corners(image_bgr, corners))


@router.put("/calibration/colours")
def set_colours(services: RouteServices, request: Taps) -> Profile:
    image_bgr, holes_px = _latest_frame(services)
    if (lattice := Lattice.through(holes_px)) is None:
        raise HTTPException(409, Status.SEARCHING.words)
    return _calibrate(services, services.feed.profile.with_colours(image_bgr, lattice, request.taps))


@router.put("/calibration/mirror")
def set_mirror(services: RouteServices, request: Mirror) -> Profile:
    return _calibrate(services, replace(services.feed.profile, mirrored=request.mirrored))


@router.delete("/calibration")
def forget_calibration(services: RouteServices) -> Profile:
    return _calibrate(services, Profile())


@router.get("/cameras")
def list_cameras(services: RouteServices) -> list[CameraChoice]:
    """Those that can take over. None while a film is judged."""
    present, source = cameras.list_cameras(), services.feed.source
    return [CameraChoice(index=c.index, name=c.name, in_use=c.label == source.name) for c in present if source.live]


@router.get("/cameras/{index}/preview", **gives("image/jpeg"))
def get_preview(services: RouteServices, index: Index) -> Response:
    if _choice(services, index).in_use:
        image_bgr = _latest(services)[0]
    else:
        with closing(cameras.open_camera(str(index))) as camera:
            image_bgr = camera.first_picture()
    return _jpeg(resized(image_bgr, min(1, _PREVIEW_PX / max(image_bgr.shape))))


@router.post("/cameras/{index}/use", status_code=204)
def use_camera(services: RouteServices, index: Index) -> None:
    if not _choice(services, index).in_use:
        camera = cameras.open_camera(str(index))
        camera.first_picture()
        services.feed.switch_to(camera)


@router.post("/phone/use", status_code=204)
def use_phone(services: RouteServices, request: Request) -> None:
    """Opens the phone's port on the network. `GET /api/qr/phone` then has its link."""
    if not services.feed.source.live:
        raise HTTPException(409, "A film is being judged. To use a phone, run: referee dashboard")
    request.app.state.welcome_phone()
    if not isinstance(services.feed.source, Phone):
        services.feed.switch_to(Phone())


@router.post("/phone/frames")
async def send_frame(
    services: RouteServices, request: Request, sender: Annotated[str, Query(max_length=40)] = ""
) -> Receipt:
    """The body is one JPEG of up to 2 MB."""
    if not isinstance(phone := services.feed.source, Phone):
        raise HTTPException(409, "The referee has another camera. Tap Use a phone, or run: referee watch phone")
    await asyncio.to_thread(phone.send, await request.body(), sender)
    status = services.referee.report.status
    return Receipt(status=status, text=status.words)


def _latest(services: Services) -> tuple[Array, Observation]:
    report = services.referee.report
    if report.frame.image_bgr is None:
        raise HTTPException(409, Status.CAMERA_LOST.words)
    return report.frame.image_bgr, report.observation


def _latest_frame(services: Services) -> tuple[Array, Array]:
    image_bgr, observation = _latest(services)
    if observation.holes_px is None:
        raise HTTPException(409, "The frame has not been found. Drag the four corners onto it first.")
    return image_bgr, observation.holes_px


def _calibrate(services: Services, profile: Profile) -> Profile:
    services.feed.calibrate(profile)
    return profile


def _choice(services: Services, index: int) -> CameraChoice:
    if choice := next((each for each in list_cameras(services) if each.index == index), None):
        return choice
    raise HTTPException(404, f"There is no camera {index}.")


def _jpeg(image_bgr: Array) -> Response:
    jpeg = cv2.imencode(".jpg", image_bgr, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1]
    return Response(jpeg.tobytes(), media_type="image/jpeg")
