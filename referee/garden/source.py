"""Films from the garden as one source, at the pace of life if need be."""

from __future__ import annotations

import itertools
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

from referee.garden.film import GardenFilm
from vision import Frame


class GardenSource:
    name = identity = "The simulated garden"
    live, wanted_t = False, 0.0

    def __init__(self, film: GardenFilm, encores: Iterable[GardenFilm] | None, *, in_real_time: bool) -> None:
        self._films = itertools.chain([film], encores or ())
        self._in_real_time = in_real_time
        self.duration_s = None if encores else film.duration_s

    def __iter__(self) -> Iterator[Frame]:
        started_at = time.monotonic()
        start_t = 0.0
        for film in self._films:
            for frame in film:
                if self._in_real_time:
                    time.sleep(max(0, started_at + start_t + frame.t - time.monotonic()))
                yield replace(frame, t=start_t + frame.t)
            start_t += film.duration_s

    def close(self) -> None:
        """Does nothing, since nothing is held open."""
