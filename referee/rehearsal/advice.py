"""Says what to change about a set-up, in a sentence for each trouble."""

from __future__ import annotations

from collections.abc import Container, Iterator

from referee.judge import Status
from referee.rehearsal.steps import RehearsalStep
from referee.rehearsal.troubles import Band, PoorBackdrop, Troubles
from referee.sheet.colour_words import say_colour
from referee.view_advice import advice_on
from referee.words import Capitalised, Message, Plural, Sentences, Words

_DEEPEST_BAND = 3  # rows or columns. Any more are as good as the whole frame.
_ONE_COLOUR = Message(
    "All the discs look one colour. If both were dropped, add light, or put a sticker on one side's discs."
)
_FEW_PICTURES = Message(
    "Only {rate} pictures come a second, so discs are not seen to fall. "
    "Bring the camera nearer to the Wi-Fi, lower its picture size, or use another."
)
_HOLES_HIDDEN = Message("Holes in {place} can't be seen. Wipe the lens, and move whatever is in front of them.")
_IN_THE_WAY = Message("Players hid {percent}% of the drops. Move the camera to the side where nobody stands.")
_SHEETS = {
    "white": Message("Hang a white sheet behind the frame, and keep players beside it."),
    "black": Message("Hang a black sheet behind the frame, and keep players beside it."),
    "blue": Message("Hang a blue sheet behind the frame, and keep players beside it."),
}


def advice_for(troubles: Troubles) -> dict[str, Words]:
    """Gives advice by the name of each trouble. There is none if the set-up is good."""
    return (advice_on(troubles.view) if troubles.view else {}) | dict(_remedies(troubles))


def say_unseen(done: Container[RehearsalStep]) -> dict[str, Words]:
    """Asks again for each step that has not been done, by its name."""
    # Translators: {step} is a whole sentence, such as "Empty the frame."
    unseen = Message("Not seen yet: {step}")
    return {step.value: unseen.format(step=step.words) for step in RehearsalStep if step not in done}


def _remedies(troubles: Troubles) -> Iterator[tuple[str, Words]]:
    if troubles.has_one_colour:
        yield "colours_alike", _ONE_COLOUR
    if troubles.few_pictures_per_s:
        yield "few_pictures", _FEW_PICTURES.format(rate=round(troubles.few_pictures_per_s, 1))
    if troubles.is_too_dark:
        yield "too_dark", Status.TOO_DARK.words
    if troubles.hidden_holes:
        yield "holes_hidden", _HOLES_HIDDEN.format(place=_say_band(troubles.hidden_holes))
    if troubles.backdrop:
        yield "backdrop", _say_backdrop(troubles.backdrop)
    if troubles.has_patchy_light:
        yield "patchy_light", Message("Patches of sun and shade move over the frame. Stand it in even light.")
    if troubles.is_shaky:
        yield "shaky", Message("The picture shakes. Stand the camera on something firm.")
    if troubles.hidden_drops:
        yield "in_the_way", _IN_THE_WAY.format(percent=round(100 * troubles.hidden_drops))
    if troubles.is_dim:
        yield "too_dark", Message("The light is poor. Put a lamp on the frame, by the camera.")


def _say_backdrop(backdrop: PoorBackdrop) -> Words:
    place = _say_band(backdrop.behind)
    if backdrop.disc:
        # Translators: {colour} is a colour's bare name with a capital, such as "Red". It is not inflected.
        told = Message("{colour} discs are hard to see against what is behind {place}.")
        hard_to_see = told.format(colour=Capitalised(say_colour(backdrop.disc)), place=place)
    else:
        hard_to_see = Message("Discs are hard to see against what is behind {place}.", place=place)
    return Sentences(hard_to_see, _SHEETS[backdrop.sheet])


def _say_band(band: Band) -> Words:
    if band.depth > _DEEPEST_BAND:
        # Translators: This and "the bottom row" and so on fill the {place} of "in {place}" and "behind {place}".
        return Message.in_context("place", "the frame")
    bands = {
        "bottom": Plural("the bottom row", "the bottom {count} rows", band.depth),
        "top": Plural("the top row", "the top {count} rows", band.depth),
        "left": Plural("the left column", "the left {count} columns", band.depth),
        "right": Plural("the right column", "the right {count} columns", band.depth),
    }
    return bands[band.edge]
