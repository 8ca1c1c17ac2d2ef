"""The loop that joins the stages: frames, observations, calls, reports."""

from __future__ import annotations

import logging
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Protocol

from referee.judge import Judge, Status
from referee.sheet import Correction, Entry, MatchStart, Scoresheet
from referee.sheet.lines import Line
from vision import Frame, Observation, Reader, Sight
from vision.guide import Guide

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Report:
    """All that one frame, or one correction, brought."""

    frame: Frame
    observation: Observation
    lines: tuple[Line, ...]
    sheet: Scoresheet
    status: Status
    from_behind: bool = False  # the camera sees column 1 on the right


class Output(Protocol):
    def show(self, report: Report) -> None:
        """Must return quickly: the next frame waits."""


class Referee:
    """Frames come from one thread; corrections may come from any."""

    def __init__(self, start: MatchStart | Scoresheet | None = None) -> None:
        self._reader, self._judge, self._lock = Reader(), Judge(start), threading.Lock()
        self.outputs: list[Output] = []  # told in this order
        self.report = Report(Frame(0, None), Observation(0, Sight.NO_PICTURE), (), self._judge.sheet, Status.SEARCHING)

    def see(self, frame: Frame) -> Report:
        with self._lock:
            if frame.image_bgr is not None and frame.t < self.report.observation.next_look_t:
                return replace(self.report, lines=())
            observation = self._reader.observe(frame)
            return self._announce(frame, observation, self._judge.consider(observation))

    def correct(self, correction: Correction) -> Report:
        """Raises `RefusedError`."""
        with self._lock:
            return self._announce(self.report.frame, self.report.observation, self._judge.correct(correction))

    def look_afresh(self, guide: Guide) -> None:
        """After a calibration, or with another camera. The game goes on."""
        with self._lock:
            self._reader = Reader(guide)
            self._judge.realign()

    def _announce(self, frame: Frame, observation: Observation, entries: list[Entry]) -> Report:
        judge, sheet, lines = self._judge, self.report.sheet, []
        for entry in entries:
            sheet = sheet.after(entry)
            lines.append(Line.of(entry, sheet, frame.t, datetime.now(UTC).replace(microsecond=0)))
        report = Report(frame, observation, tuple(lines), judge.sheet, judge.status, judge.orientation.mirrored)
        for output in tuple(self.outputs):
            try:
                output.show(report)
            except BrokenPipeError:  # whoever ran the command has stopped listening
                raise
            except Exception as error:
                self.outputs.remove(output)
                log.warning("%s has failed and is switched off; refereeing goes on: %r", type(output).__name__, error)
        self.report = report
        return report


def watch(frames: Iterable[Frame], start: MatchStart | None = None) -> Iterator[Report]:
    """Referee these frames, with nothing recorded or shown."""
    return map(Referee(start).see, frames)
