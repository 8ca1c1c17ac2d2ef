"""Says what would make a camera's view better."""

from __future__ import annotations

from calibration.measures import LEAST_COLOUR_GAP, LEAST_LEVEL, LEAST_PITCH_PX, MOST_DEGREES, MOST_GLARE, Measures
from referee.words import Message, Words


def advice_on(view: Measures) -> dict[str, Words]:
    """Gives advice by the name of each trouble. There is none if the view is good."""
    advice: dict[str, Words] = {}
    if view.pitch_px < LEAST_PITCH_PX:
        too_far = Message("Too far: holes are {pixels} pixels apart. Move closer, for {least} or more.")
        advice["too_far"] = too_far.format(pixels=round(view.pitch_px), least=LEAST_PITCH_PX)
    if view.off_axis_deg > MOST_DEGREES:
        too_oblique = Message("Too oblique: about {degrees} degrees off square. Face the frame more squarely.")
        advice["too_oblique"] = too_oblique.format(degrees=round(view.off_axis_deg))
    if view.hidden_side:
        advice["column_hidden"] = advice_on_a_post(view.hidden_side)
    if view.level < LEAST_LEVEL:
        too_dark = Message("Too dark: the frame is at {level} of 255. Put a light on it, from the camera's side.")
        advice["too_dark"] = too_dark.format(level=round(view.level))
    if view.glare > MOST_GLARE:
        glare = Message("Glare burns out {percent}% of the frame. Turn the frame a little, or move the camera aside.")
        advice["glare"] = glare.format(percent=round(100 * view.glare))
    if view.colour_gap is not None and view.colour_gap < LEAST_COLOUR_GAP:
        advice["colours_alike"] = Message(
            "The two colours look much alike. Tap a disc of each, add light, or put a sticker on one side's discs."
        )
    return advice


def advice_on_a_post(side: str) -> Words:
    """Says which way to move the camera. Whatever is nearer than the board seems to move against it."""
    if side == "left":
        return Message("If a post hides the column at the left of the picture, move the camera to the right.")
    return Message("If a post hides the column at the right of the picture, move the camera to the left.")
