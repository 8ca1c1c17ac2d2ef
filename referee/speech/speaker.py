"""An output that speaks in the background, so that no call waits for it."""

from __future__ import annotations

import logging
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Self

from referee.jobs import Lane
from referee.speech.announcer import Announcer, Remark, Weight
from referee.speech.voice import HOW_TO_GET_ONE, Voice, VoiceError, find_voice, say, try_silently
from referee.watching import Report

log = logging.getLogger(__name__)

_MOST_WAITING = 2  # a result, and the latest news
_LAST_WORDS_S = 15
_RETRY_S = 5  # while it can't be heard, so that the warning goes once a speaker is plugged in


class Speaker:
    def __init__(self, next_players: Callable[[], str | None], lane: Lane, *, drops: bool) -> None:
        self._announcer, self._next_players = Announcer(drops=drops), next_players
        self._voice, self._lane = find_voice(), lane
        self.trouble: str | None = None  # why it can't be heard. It is tried at once, before there is anything to say.
        self._waiting: deque[Remark] = deque(maxlen=_MOST_WAITING)
        self._news, self._closed = threading.Condition(), False

    def __enter__(self) -> Self:
        if self._voice:
            self._lane.start(partial(self._keep_speaking, self._voice))
        else:
            self._complain(HOW_TO_GET_ONE)
        return self

    def __exit__(self, error: object, *_: object) -> None:
        """A film's last words are still said, but not after Ctrl-C."""
        with self._news:
            self._closed = True
            if error:
                self._waiting.clear()
            self._news.notify()
        if self._voice and not error:
            self._lane.finish(_LAST_WORDS_S)

    def show(self, report: Report) -> None:
        if remark := self._announcer.remark_on(report, self._next_players() if report.lines else None):
            with self._news:
                results = [each for each in self._waiting if each.weight is Weight.RESULT]
                self._waiting.clear()
                self._waiting.extend([*results, remark] if remark.weight is Weight.NEWS else [remark])
                self._news.notify()

    def say(self, words: str) -> None:
        with self._news:
            self._waiting.append(Remark(words))
            self._news.notify()

    def _keep_speaking(self, voice: Voice) -> None:
        self._speak(voice, None)
        while (remark := self._next_remark()) or not self._closed:
            self._speak(voice, remark)

    def _speak(self, voice: Voice, remark: Remark | None) -> None:
        try:
            if remark:
                say(voice, remark.words)
            else:
                try_silently(voice)
            self.trouble = None
        except VoiceError as error:
            if not self.trouble:
                log.info("The voice has failed.", exc_info=True)
            self._complain(str(error))

    def _next_remark(self) -> Remark | None:
        with self._news:
            self._news.wait_for(lambda: self._waiting or self._closed, _RETRY_S if self.trouble else None)
            return self._waiting.popleft() if self._waiting else None

    def _complain(self, trouble: str) -> None:
        if not self.trouble:
            log.warning(trouble)
        self.trouble = trouble
