"""A side's colour, as the routes give it."""

from __future__ import annotations

from pydantic import BaseModel, computed_field

from referee.sheet.colour_words import say_colour
from referee.words import Words
from vision.colours import Colour, Rgb


class DiscColour(BaseModel):
    name: str  # its identifier, which is English
    rgb: Rgb

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> Words:
        """Gives the colour's name in the asker's language."""
        return say_colour(self.name)


def disc_colour(colour: Colour | None) -> DiscColour | None:
    return DiscColour(name=colour.name, rgb=colour.rgb) if colour else None
