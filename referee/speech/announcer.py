"""Chooses what to say aloud. The computer's voice and the pages say the same."""

from __future__ import annotations

import math
from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from referee.judge import Status
from referee.rules import Result
from referee.sheet import ColoursSeen, Foul, MatchEnd, MatchStart, Move, Pop, RoundEnd, Undo
from referee.sheet.headlines import as_sentence, say_outcome, say_pairing, say_score, say_wish
from referee.sheet.lines import Line
from referee.watching import Report, Wish
from referee.words import Message, Sentences, Words

_TROUBLE_S = 4.0  # a player stands before the board for less
_NAG_S = 60.0  # whoever plays from the camera's side is not told so at every turn
_POOR_VIEW_S = 900.0  # it may be that nothing can be done about it
_TROUBLES = {
    Status.SEARCHING: Message("I can't see the frame. Point the camera at it."),
    Status.BLOCKED: Message("I can't see the frame. Something is in the way."),
    Status.TOO_DARK: Message("I can't see the frame. It is too dark."),
    Status.CAMERA_LOST: Message("I can't see the frame. Check the camera."),
    Status.UNEXPLAINED: Message("I can't follow these discs. Put them right, or empty the frame."),
    Status.PLEASE_EMPTY: Message("Empty the frame to start."),
}


class Weight(StrEnum):
    """How a remark fares when others are waiting to be said."""

    NEWS = auto()  # stale as soon as there is something newer to say
    RESULT = auto()  # said even if it comes late
    RETRACTION = auto()  # whatever is still to be said may be untrue


class Remark(NamedTuple):
    words: Words
    weight: Weight = Weight.NEWS


class Announcer:
    def __init__(self, *, drops: bool) -> None:
        self._drops = drops
        self._status = Status.WATCHING
        self._since_t = 0.0
        self._told_t: dict[Status, float] = {}
        self._said_it_cant_see = False
        self._warned_t = -math.inf
        self._wish: Wish | None = None

    def remark_on(self, report: Report, next_players: str | None = None) -> Remark | None:
        """Gives what is to be said of a report, if anything. It must see every one.

        `next_players` is said at a match's end.
        """
        calls = [self._say_line(line, report, next_players) for line in report.lines]
        words = Sentences(self._say_status(report), *calls, self._say_wish(report), self._say_view(report))
        return Remark(words, _weight_of(report.lines)) if words else None

    def _say_line(self, line: Line, report: Report, next_players: str | None) -> str | None:
        sheet = report.sheet
        match line.entry:
            case Move() | Pop():
                return line.text if self._drops else None
            case Foul():
                return Sentences(Message("Foul."), line.text)
            case RoundEnd(outcome) if outcome.result is Result.ABANDONED or not (line.sure or sheet.match.winner):
                return line.text
            case RoundEnd(outcome) if not sheet.match.winner:
                return Sentences(say_outcome(replace(outcome, lines=()), sheet.lineup), as_sentence(say_score(sheet)))
            case MatchEnd():
                return Sentences(line.text, next_players)
            case MatchStart(teams=[_, _] as teams):
                return as_sentence(say_pairing(teams))
            case RoundEnd() | MatchStart() | ColoursSeen():
                return None
        return line.text

    def _say_wish(self, report: Report) -> Words | None:
        was = self._wish
        wish = report.wish
        self._wish = wish
        if wish:
            return as_sentence(say_wish(wish.ply)) if wish is not was else None
        return report.misplaced if report.lines else None

    def _say_view(self, report: Report) -> Words | None:
        if not report.warns_of_the_view or report.frame.t - self._warned_t < _POOR_VIEW_S:
            return None
        self._warned_t = report.frame.t
        return Message("The discs are getting hard to see. Check the light and the lens.")

    def _say_status(self, report: Report) -> Words | None:
        status = Status.WATCHING if report.paused else report.status
        t = report.frame.t
        if status is not self._status and not (status.cant_see and self._status.cant_see):
            self._since_t = t
        self._status = status
        if self._said_it_cant_see and not status.cant_see:
            self._said_it_cant_see = False
            return None if report.paused else Message("I can see the frame again.")
        told_t = self._told_t.get(status, -math.inf)
        if status in _TROUBLES and t - self._since_t > _TROUBLE_S and told_t < min(self._since_t, t - _NAG_S):
            self._told_t[status] = t
            self._said_it_cant_see = status.cant_see
            return _TROUBLES[status]
        return None


def _weight_of(lines: tuple[Line, ...]) -> Weight:
    kinds = {type(line.entry) for line in lines}
    if kinds & {RoundEnd, MatchEnd}:
        return Weight.RESULT
    return Weight.RETRACTION if Undo in kinds else Weight.NEWS
