"""The camera's pictures and its calibration, for the host alone."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

import cv2
import numpy as np
from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel, Field

from calibration.lens import corners_of
from calibration.measures import Measures
from calibration.profile import Point, Profile
from referee.dashboard.services import RouteServices, Services
from referee.dashboard.web.access import HOST_ONLY
from referee.dashboard.web.spec import gives
from referee.judge import Status
from referee.live.commands.setup import Calibrate
from referee.sheet.colour_words import say_colour
from referee.view_advice import advice_on
from referee.words import Message, Words, worded
from vision import Observation
from vision.arrays import Array
from vision.finding.lattice import Lattice
from vision.finding.search import resized
from vision.overlay import mark_holes

router = APIRouter(prefix="/api", dependencies=HOST_ONLY)

_PICTURE_PX, _QUALITY = 960, 80
Share = Annotated[float, Field(ge=0, le=1)]


class Calibration(BaseModel):
    """How the camera's view stands, and what is saved for it.

    Points are in shares of the picture's width and height.
    """

    has_picture: bool
    holes: list[list[Point]] | None  # where the board is being followed
    grid: list[str]
    profile: Profile
    fits: bool
    measures: Measures | None
    advice: dict[str, Words]


class Corners(BaseModel):
    corners: tuple[tuple[Share, Share], tuple[Share, Share], tuple[Share, Share], tuple[Share, Share]]


class ColourTaps(BaseModel):
    taps: tuple[tuple[Share, Share], tuple[Share, Share]]


class Mirror(BaseModel):
    mirrored: bool


@router.get("/camera/picture", **gives("image/jpeg"))
def get_picture(services: RouteServices, overlay: bool = False) -> Response:
    image_bgr, observation = latest(services)
    scale = min(1, _PICTURE_PX / max(image_bgr.shape))
    holes_px = None if observation.holes_px is None else observation.holes_px * scale
    picture = resized(image_bgr, scale)
    names = [worded(say_colour(colour.name)) if colour else "" for colour in observation.colours]
    return jpeg_of(mark_holes(picture, replace(observation, holes_px=holes_px), names) if overlay else picture)


@router.get("/calibration")
def get_calibration(services: RouteServices) -> Calibration:
    report = services.run.snapshot.report
    image_bgr, holes_px = report.frame.image_bgr, report.observation.holes_px
    measures = None if image_bgr is None else Measures.of(image_bgr, report.observation)
    return Calibration(
        has_picture=image_bgr is not None,
        holes=None if image_bgr is None or holes_px is None else (holes_px / image_bgr.shape[1::-1]).round(4).tolist(),
        grid=report.observation.grid,
        profile=services.run.snapshot.profile,
        fits=not report.observation.off_guide,
        measures=measures,
        advice=advice_on(measures) if measures else {report.status: report.status.words},
    )


@router.put("/calibration/corners")
def set_corners(services: RouteServices, request: Corners) -> Profile:
    """Calibrates from four points near the corner holes, in any order.

    They are moved onto the holes, and the lens fitted.
    """
    return _calibrate(services, services.run.snapshot.profile.with_corners(latest(services)[0], request.corners))


@router.post("/calibration/lens")
def fit_lens(services: RouteServices) -> Profile:
    """Keep the board's present place, and fit the lens to its rows."""
    image_bgr, holes_px = _latest_frame(services)
    corners = np.clip(corners_of(holes_px) / image_bgr.shape[1::-1], 0, 1).tolist()
    return _calibrate(services, services.run.snapshot.profile.with_corners(image_bgr, corners))


@router.put("/calibration/colours")
def set_colours(services: RouteServices, request: ColourTaps) -> Profile:
    image_bgr, holes_px = _latest_frame(services)
    if (lattice := Lattice.through(holes_px)) is None:
        raise HTTPException(409, Status.SEARCHING.words)
    return _calibrate(services, services.run.snapshot.profile.with_colours(image_bgr, lattice, request.taps))


@router.put("/calibration/mirror")
def set_mirror(services: RouteServices, request: Mirror) -> Profile:
    return _calibrate(services, replace(services.run.snapshot.profile, mirrored=request.mirrored))


@router.delete("/calibration")
def forget_calibration(services: RouteServices) -> Profile:
    return _calibrate(services, Profile())


def latest(services: Services) -> tuple[Array, Observation]:
    report = services.run.snapshot.report
    if report.frame.image_bgr is None:
        raise HTTPException(409, Status.CAMERA_LOST.words)
    return report.frame.image_bgr, report.observation


def _latest_frame(services: Services) -> tuple[Array, Array]:
    image_bgr, observation = latest(services)
    if observation.holes_px is None:
        raise HTTPException(409, Message("The frame has not been found. Drag the four corners onto it first."))
    return image_bgr, observation.holes_px


def _calibrate(services: Services, profile: Profile) -> Profile:
    return services.run.do(Calibrate(profile)).profile


def jpeg_of(image_bgr: Array) -> Response:
    jpeg = cv2.imencode(".jpg", image_bgr, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1]
    return Response(jpeg.tobytes(), media_type="image/jpeg")
