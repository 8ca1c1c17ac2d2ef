"""Names cameras for a page, and says what is wrong with one. A camera's own name is stored, and so is English."""

from __future__ import annotations

import os

from referee.records.recorder import NETWORK_CAMERA, public_name
from referee.words import Message, Words
from vision.errors import MissingCameraError, SourceError

_NUMBERED = "Camera "  # as in "Camera 0 (HD Webcam)"
# Translators: It fills the {address} of "No video comes from {address}."
_THAT_ADDRESS = Message("that address")
_SOURCES = {
    str(name): name
    for name in (
        NETWORK_CAMERA,
        Message("A phone"),
        Message("No camera"),
        Message("The Pi's camera"),
        # Translators: What the demo watches in the place of a camera.
        Message("The simulated garden"),
    )
}


def say_source(name: str) -> Words | str:
    """Words a source's name, as the source or a stored match has it. A film's stays as it is."""
    if name.startswith(_NUMBERED) and name.removeprefix(_NUMBERED)[:1].isdecimal():
        # Translators: {which} is its number and its model, such as "0 (HD Webcam)".
        return Message("Camera {which}", which=name.removeprefix(_NUMBERED))
    return _SOURCES.get(name, name)


def say_chosen(source: str) -> Words | str:
    """Names the camera that a `source` setting stands for, without its address."""
    if "://" in source:
        # Translators: This, "camera {number}", "the phone" and "the Pi's camera" fill the {camera} of sentences such
        # as "Waiting for {camera}." If they would have to be inflected, set them off with a colon or brackets there.
        return Message("the network camera")
    if source.isdecimal():
        return Message("camera {number}", number=source)
    named = {"phone": Message("the phone"), "pi": Message("the Pi's camera")}
    return named.get(source.lower()) or os.path.basename(source)


def for_a_page(error: SourceError) -> SourceError:
    """Gives a camera's trouble with its name worded, and with no address, which may hold a password."""
    if isinstance(error, MissingCameraError):
        return SourceError("That camera can't be found. Check its lead, or choose another.")
    values = {key: _THAT_ADDRESS if "://" in str(value) else value for key, value in error.values.items()}
    if "camera" in values:
        values["camera"] = say_source(public_name(str(error.values["camera"])))
    return SourceError(error.template, **values)
