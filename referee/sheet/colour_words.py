"""The words for the discs' colours. A colour's `name` is its identifier, and is English in every language."""

from __future__ import annotations

from referee.words import Message, Words

# Translators: The colours are those of discs, as in "Ann has red". With a capital, one also names a side.
_COLOURS = {
    "red": Message("red"),
    "orange": Message("orange"),
    "yellow": Message("yellow"),
    "green": Message("green"),
    "turquoise": Message("turquoise"),
    "blue": Message("blue"),
    "purple": Message("purple"),
    "pink": Message("pink"),
    "brown": Message("brown"),
    "beige": Message("beige"),
    "white": Message("white"),
    "grey": Message("grey"),
    "black": Message("black"),
}
_SHADES = {"light": Message("light {colour}"), "dark": Message("dark {colour}")}


def say_colour(name: str) -> Words:
    """Words a colour's name, such as `red` or `dark blue`. One that is unknown stays as it is."""
    shade, _, hue = name.rpartition(" ")
    if shade in _SHADES and hue in _COLOURS:
        return _SHADES[shade].format(colour=_COLOURS[hue])
    return _COLOURS.get(name) or Message(name)
