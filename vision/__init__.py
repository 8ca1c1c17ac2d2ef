"""Pictures in, observations out. Nothing here knows the rules of the game."""

from vision import ffmpeg_options  # noqa: F401 (before any capture is opened)
from vision.colours import Colour
from vision.errors import SourceError
from vision.following.reader import Reader
from vision.frame import Frame
from vision.observation import Content, Observation, Sight
from vision.reading.photo import read_photo
from vision.sources import open_source
from vision.sources.pictures import load_picture

__all__ = [
    "Colour",
    "Content",
    "Frame",
    "Observation",
    "Reader",
    "Sight",
    "SourceError",
    "load_picture",
    "open_source",
    "read_photo",
]
