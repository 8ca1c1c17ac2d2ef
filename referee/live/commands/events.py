"""Commands that take the run into an event, or out of it. The match at the frame ends, and the event's list goes on."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from referee.live.commands import Command
from referee.live.commands.game import Pause
from referee.live.opening import open_list
from referee.records.database import RecordsError
from referee.records.events import NO_EVENT, NoSuchEventError, tidy_title
from referee.sheet import MatchStart, RefusedError
from referee.words import Message

if TYPE_CHECKING:
    from referee.live.run import Run


@dataclass(frozen=True)
class StartEvent(Command):
    """Starts a new event. An old one is opened only on purpose, since guests then see its matches."""

    title: str

    def carry_out(self, run: Run) -> None:
        try:
            event = run.archive.events.named(tidy_title(self.title))
        except NoSuchEventError:
            _require_records(run)
            OpenEvent(run.archive.events.start(self.title).uid).carry_out(run)
            return
        if event.uid != run.recorder.origin.event:
            raise ValueError(
                Message(
                    "Another event is called {title}; add the date, or open that one again in History.",
                    title=event.name,
                )
            )


@dataclass(frozen=True)
class OpenEvent(Command):
    uid: str

    def carry_out(self, run: Run) -> None:
        if self.uid != run.recorder.origin.event:
            _require_records(run)
            run.archive.events.open(self.uid)
            _enter(run, self.uid)


@dataclass(frozen=True)
class LeaveEvent(Command):
    uid: str
    for_good: bool = False  # it is to be deleted, which a full disk must not prevent

    def carry_out(self, run: Run) -> None:
        if self.uid != run.recorder.origin.event:
            return
        if self.for_good:
            with suppress(RecordsError):
                run.archive.events.open(NO_EVENT)
            _enter(run, NO_EVENT)
        else:
            OpenEvent(NO_EVENT).carry_out(run)


class Reread(Command):
    """Has the run read the records again, which somebody else has just changed."""

    def carry_out(self, run: Run) -> None:
        run.matchmaker.has_news = True


def _require_records(run: Run) -> None:
    if run.recorder.trouble:
        raise RefusedError(run.recorder.trouble)


def _enter(run: Run, uid: str) -> None:
    Pause(paused=False).carry_out(run)
    run.matchmaker.catch_up()
    run.recorder.enter(uid)
    sheet = run.referee.report.sheet
    run.matchmaker.call(open_list(run.recorder, None, afresh=True) or MatchStart(sheet.variant, sheet.first_to))
