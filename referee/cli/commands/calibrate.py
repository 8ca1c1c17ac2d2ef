"""`referee calibrate` checks a camera's view, and saves what is learnt about it."""

from __future__ import annotations

import re
from argparse import Namespace
from dataclasses import asdict, replace

import numpy as np

from calibration.lens import corners_of
from calibration.measures import Measures
from calibration.profile import CalibrationError, Profile
from referee.cli.printing.json_lines import print_line
from referee.cli.printing.overlays import Overlays
from referee.cli.printing.text import printable
from referee.errors import RefereeError
from referee.home import home
from referee.profiles import Profiles
from referee.view_advice import advice_on
from vision import Frame, Observation, Reader, open_source
from vision.arrays import Array
from vision.errors import no_board_in
from vision.sources.source import Source

# A camera needs a moment to set its exposure, and someone may be in the way.
_WARM_UP_S, _LOOK_EVERY_S, _GIVE_UP_S = 1.0, 0.5, 8.0


def run(args: Namespace) -> int:
    profiles = Profiles(home())
    corners_px = _corners(args)
    try:
        overlays = Overlays(args.overlay, [args.source]) if args.overlay else None
    except ValueError as error:
        raise args.usage_error(f"--overlay: {error}") from None
    try:
        with open_source(args.source) as source:
            if args.forget:
                profiles.save(source.identity, Profile())
                if args.json:
                    print_line({"saved": None})
                else:
                    print("This camera is found afresh each time.")
                return 0
            profile, frame, observation = _calibrated(source, profiles.load(source.identity), corners_px)
        drawn = overlays is None or frame.image_bgr is None or overlays.write(args.source, frame.image_bgr, observation)
        if frame.image_bgr is None or (measures := Measures.of(frame.image_bgr, observation)) is None:
            raise RefereeError(f"{no_board_in(source.name)} Or give --corners.")
        profile = profile if args.mirror is None else replace(profile, mirrored=args.mirror)
        profiles.save(source.identity, profile)
    except CalibrationError as error:
        raise RefereeError(str(error)) from None
    corners = (
        corners_of(observation.holes_px / frame.scale).round().tolist() if observation.holes_px is not None else []
    )
    saved = str(profiles.path(source.identity))
    if args.json:
        fields = {"corners": corners, "lens": profile.lens, "mirrored": profile.mirrored, "grid": observation.grid}
        print_line(fields | {"measures": asdict(measures), "advice": advice_on(measures), "saved": saved})
    else:
        _report(profile, corners, measures, saved)
    return 0 if drawn else 1


def _corners(args: Namespace) -> list[list[float]] | None:
    """Reads the four corners that `--corners` gives, in pixels."""
    if args.corners is None:
        return None
    words = re.split(r"[\s,;()]+", " ".join(args.corners).strip(" ()"))
    if len(words) != 8 or not all(re.fullmatch(r"[0-9]{1,6}(\.[0-9]*)?", word) for word in words):
        raise args.usage_error("--corners: give four pairs of pixels, such as 310,120 900,130 890,620 320,640")
    return [[float(x), float(y)] for x, y in zip(words[0::2], words[1::2], strict=True)]


def _calibrated(
    source: Source, saved: Profile, corners_px: list[list[float]] | None
) -> tuple[Profile, Frame, Observation]:
    """Fits the profile to the first picture that shows the board, and gives it with that picture and its reading.

    If none does, it gives the saved profile with the last picture that was tried.
    """
    tried = None
    refusal = None
    next_t = _WARM_UP_S if source.live else 0
    for frame in source:
        if frame.image_bgr is not None and frame.t >= next_t:
            next_t = frame.t + _LOOK_EVERY_S
            size_px = frame.image_bgr.shape[1::-1]
            tried = saved, frame, _read(frame, saved)
            found_px = tried[2].holes_px
            if corners_px:
                at_px: Array | None = np.multiply(corners_px, frame.scale)
            else:
                at_px = None if found_px is None else corners_of(found_px)
            try:
                if at_px is not None:
                    profile = saved.with_corners(frame.image_bgr, (at_px / size_px).tolist())
                    return profile, frame, _read(frame, profile)
            except CalibrationError as error:
                refusal = error
        if frame.t > _GIVE_UP_S:
            break
    if tried is None or (refusal and corners_px):
        raise refusal or no_board_in(source.name)
    return tried


def _read(frame: Frame, profile: Profile) -> Observation:
    return Reader(profile.hint).observe(replace(frame, settled=True))


def _report(profile: Profile, corners: list[list[float]], measures: Measures, saved: str) -> None:
    colours = "not both seen yet" if measures.colour_gap is None else f"{measures.colour_gap:.0f} apart (CIE76)"
    rows = {
        "Corner holes": " ".join(f"{x:.0f},{y:.0f}" for x, y in corners),
        "Hole to hole": f"{measures.pitch_px:.0f} pixels",
        "Off square": f"{measures.off_axis_deg:.0f} degrees or more",
        "Light": f"{measures.level:.0f} of 255, with glare on {measures.glare:.0%}",
        "Colours": colours,
        "Lens": f"bends the rows by {profile.lens}, corrected" if profile.lens else "keeps the rows straight",
        "Display": "mirrored" if profile.mirrored else "as the camera sees it",
        "Saved in": printable(saved),
    }
    print(*(f"{name:14}{value}" for name, value in rows.items()), "", sep="\n")
    print(
        *advice_on(measures).values() or ["Nothing is wrong so far. To see how the discs show, run: referee rehearse"],
        sep="\n",
    )
