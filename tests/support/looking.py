"""Goes through a film as the referee would, looking only at the frames that it wants."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from referee.garden.film import GardenFilm
from referee.rehearsal import Rehearsal
from vision import Frame, Observation, Reader
from vision.following.glimpse import Look
from vision.sources.source import LOOK_EVERY_S

Film = GardenFilm | Iterable[Frame]

_Seen = TypeVar("_Seen", Look, Observation)


def looked_at(film: Film) -> Iterator[tuple[Frame, Observation]]:
    """The frames that the referee would look at, each with what it makes of it."""
    return as_wanted(film, Reader().observe)


def as_wanted(film: Film, look_at: Callable[[Frame], _Seen]) -> Iterator[tuple[Frame, _Seen]]:
    """Pass over the frames that the referee would. The garden paints none of them."""
    wanted_t = 0.0
    for frame in (
        (take.paint() for take in film.takes() if take.t >= wanted_t) if isinstance(film, GardenFilm) else film
    ):
        if frame.t >= wanted_t:
            yield frame, (seen := look_at(frame))
            wanted_t = max(seen.next_look_t, frame.t + LOOK_EVERY_S)


def rehearsed(film: GardenFilm | Iterable[Frame]) -> Rehearsal:
    rehearsal = Rehearsal()
    for frame, observation in looked_at(film):
        rehearsal.see(frame, observation)
    return rehearsal
