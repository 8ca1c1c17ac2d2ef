"""How everything stands at one moment. Nothing in it changes, so it can't disagree with itself."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from calibration.profile import Profile
from referee.feed import OFF_CALIBRATION
from referee.live.cameras import Cameras
from referee.live.matchmaker import ListView
from referee.live.rehearsal_state import RehearsalState
from referee.records.record import MatchRecord, Origin
from referee.settings import Settings
from referee.sheet.headlines import say_missing_colour
from referee.sheet.lines import Line
from referee.watching import Report
from referee.words import Words, reason
from vision.arrays import Array
from vision.sources.no_camera import NoCamera
from vision.sources.phone import Phone
from vision.sources.source import Source

if TYPE_CHECKING:
    from referee.live.run import Run


@dataclass(frozen=True)
class Switch:
    """Whether an output is switched on, and why it does not work, if it does not."""

    on: bool
    trouble: Words | None = None  # why it does not work


@dataclass(frozen=True, eq=False)
class Snapshot:
    report: Report
    recent: tuple[Line, ...]  # the match's latest calls, the newest first
    record: MatchRecord | None
    match_id: int | None
    origin: Origin  # of the matches to come: the source's name, and the uid of the event
    records_revision: int
    lists: ListView
    warnings: tuple[Words | str, ...]
    source: Literal["none", "phone", "other"]
    cameras: Cameras
    profile: Profile
    rehearsal: RehearsalState | None  # the one under way, or else this camera's last
    rehearsal_bgr: Array | None  # its weak holes
    wants_rehearsal: bool
    language: str  # of the TV, the voice and the keepsake
    speak: Switch
    lights: Switch
    leds_connected: bool
    led_settings: Settings
    webhook_url: str | None
    clips: Switch
    choices_trouble: Words | None

    @classmethod
    def of(cls, run: Run) -> Snapshot:
        report = run.referee.report
        recorder = run.recorder
        source = run.feed.source
        link = run.lights.link
        led_trouble = reason(error) if link and (error := link.trouble) else None
        parts = (run.webhook, run.voice, run.flight, run.clipper, run.choices)
        warnings = (
            *run.referee.failures,
            *run.jobs.failures,
            recorder.trouble,
            led_trouble,
            *(part.trouble for part in parts if part),
            run.archive.loss,
            OFF_CALIBRATION if report.observation.off_guide else None,
            say_missing_colour(report.sheet.lineup),
        )
        return cls(
            report=report,
            recent=run.recent.lines,
            record=recorder.record,
            match_id=recorder.match_id,
            origin=recorder.origin,
            records_revision=recorder.archive.revision,
            lists=run.matchmaker.view,
            warnings=tuple(filter(None, warnings)),
            source=_kind_of(source),
            cameras=run.cameras.state,
            profile=run.feed.profile,
            rehearsal=run.rehearsals.state,
            rehearsal_bgr=run.rehearsals.picture_bgr,
            wants_rehearsal=run.rehearsals.is_due,
            language=run.language,
            speak=Switch(run.voice.on, run.voice.trouble),
            lights=Switch(link is not None, led_trouble),
            leds_connected=run.lights.connected,
            led_settings=run.lights.settings,
            webhook_url=run.webhook.url,
            clips=Switch(run.clipper.on, run.clipper.trouble),
            choices_trouble=run.choices.trouble,
        )


def _kind_of(source: Source) -> Literal["none", "phone", "other"]:
    if isinstance(source, NoCamera):
        return "none"
    return "phone" if isinstance(source, Phone) else "other"
