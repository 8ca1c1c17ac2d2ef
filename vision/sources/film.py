"""A film as a source: one video file, or the chapters into which a camera has split it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from vision.errors import SourceError
from vision.frame import Frame
from vision.sources.chapter import Chapter
from vision.sources.source import fingerprint


class Film:
    live = False

    def __init__(self, chapters: Sequence[Chapter], identity: str) -> None:
        first, *more = self._chapters = chapters
        self.name = f"{first.name} and {len(more)} more" if more else first.name
        self.identity = identity
        self.filmed_at = first.filmed_at
        self.wanted_t = 0.0
        durations_s = [chapter.duration_s for chapter in chapters if chapter.duration_s]
        self.duration_s = sum(durations_s) if len(durations_s) == len(chapters) else None

    @classmethod
    def open(cls, *paths: Path) -> Film:
        """Opens all the chapters at once, so that a bad file is refused before any is judged."""
        with ExitStack() as opened:
            film = cls([opened.enter_context(closing(Chapter.open(path))) for path in paths], identity_of(*paths))
            opened.pop_all()
        return film

    def __iter__(self) -> Iterator[Frame]:
        """Yields all the frames on one clock.

        A chapter that breaks off is raised at the end, so the rest are judged.
        """
        start_t = 0.0
        faults = []
        for chapter in self._chapters:
            chapter.wanted_t = self.wanted_t - start_t
            try:
                for frame in chapter:
                    yield replace(frame, t=start_t + frame.t)
                    chapter.wanted_t = self.wanted_t - start_t
            except SourceError as fault:
                faults.append(fault)
            chapter.close()
            start_t += chapter.end_t
        if faults:
            raise faults[0]

    def close(self) -> None:
        for chapter in self._chapters:
            chapter.close()


def identity_of(*paths: Path) -> str:
    return f"film {fingerprint(paths)}"
