"""An output that speaks in the background, so that no call waits for it."""

from __future__ import annotations

import logging
import threading
from collections import deque
from collections.abc import Callable
from typing import Self

from referee.jobs import Lane
from referee.speech.announcer import Announcer, Remark, Weight
from referee.speech.voice import Voice, VoiceError, find_voice, say, try_silently
from referee.watching import Report
from referee.words import ENGLISH, Words, reason

log = logging.getLogger(__name__)

_MOST_WAITING = 2  # a result, and the latest news
_LAST_WORDS_S = 15
_RETRY_S = 5  # while it can't be heard, so that the warning goes once a speaker is plugged in


class Speaker:
    def __init__(
        self, next_players: Callable[[], str | None], lane: Lane, *, drops: bool, language: str = ENGLISH
    ) -> None:
        self._announcer = Announcer(drops=drops)
        self._next_players = next_players
        self._lane = lane
        self._language = language
        self._voice: Voice | None = None  # until one has been found
        # Why it can't be heard. It is tried at once, before there is anything to say.
        self.trouble: Words | None = None
        self._waiting: deque[Remark] = deque(maxlen=_MOST_WAITING)
        self._news = threading.Condition()
        self._closed = False

    def __enter__(self) -> Self:
        self._lane.start(self._keep_speaking)
        return self

    def __exit__(self, error: object, *_: object) -> None:
        """Stops speaking. A film's last words are still said, but not after Ctrl-C."""
        with self._news:
            self._closed = True
            if error:
                self._waiting.clear()
            self._news.notify()
        if not error:
            self._lane.finish(_LAST_WORDS_S)

    def show(self, report: Report) -> None:
        if remark := self._announcer.remark_on(report, self._next_players() if report.lines else None):
            with self._news:
                results = [each for each in self._waiting if each.weight is Weight.RESULT]
                self._waiting.clear()
                self._waiting.extend([*results, remark] if remark.weight is Weight.NEWS else [remark])
                self._news.notify()

    def say(self, words: Words) -> None:
        with self._news:
            self._waiting.append(Remark(words))
            self._news.notify()

    def _keep_speaking(self) -> None:
        self._speak(None)
        while (remark := self._next_remark()) or not self._closed:
            self._speak(remark)

    def _speak(self, remark: Remark | None) -> None:
        """Says a remark, or with none only tries whether one would be heard."""
        try:
            self._voice = self._voice or find_voice(self._language)
            if remark:
                say(self._voice, remark.words.worded(self._language))
            else:
                try_silently(self._voice)
            self.trouble = None
        except VoiceError as error:
            if not self.trouble:
                log.info("The voice has failed.", exc_info=True)
            self._complain(reason(error))

    def _next_remark(self) -> Remark | None:
        with self._news:
            self._news.wait_for(lambda: self._waiting or self._closed, _RETRY_S if self.trouble else None)
            return self._waiting.popleft() if self._waiting else None

    def _complain(self, trouble: Words) -> None:
        if not self.trouble:
            log.warning("%s", trouble)
        self.trouble = trouble
