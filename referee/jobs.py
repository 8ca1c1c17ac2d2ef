"""The one runner of background work. No failure is lost: each goes into the log, and is a warning on the page."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any, TypeVar

from referee.log_file import Nameless
from referee.words import Message, Words

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")

# Translators: {job} names a kind of work in the singular, such as "The voice" or "The keeping of clips".
_FAILED = Message("{job} has met a fault, and refereeing goes on. To pack the details, tap Save a fault report.")


class Lane:
    """Does one kind of work, a job at a time, in a thread of its own: a stalled disk or voice holds up no other."""

    def __init__(self, name: Words) -> None:
        self.name = name
        self.failure: Words | None = None  # in words, until a later job has gone well
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        # A daemon, since a camera that is being opened can't be interrupted, and must not keep the command from ending.
        threading.Thread(target=self._work, name=name, daemon=True).start()

    def start(self, job: Callable[[], object]) -> Future[None]:
        """Queues a job for which nobody waits. The future is done when it has ended, well or not."""
        return self.ask(lambda: self._do_watched(job))

    def ask(self, job: Callable[[], _Result]) -> Future[_Result]:
        """Queues a job for someone who waits for its result, and who answers for its failure."""
        answer: Future[_Result] = Future()
        self._jobs.put((job, answer))
        return answer

    def finish(self, patience_s: float | None = None) -> None:
        """Waits until all that has been queued so far is done."""
        wait([self.ask(lambda: None)], patience_s)

    def close(self) -> None:
        """Lets the thread end once all that has been queued is done."""
        self._jobs.put(None)

    def _do_watched(self, job: Callable[[], object]) -> None:
        try:
            job()
        except Exception:
            log.exception("%s has met a fault, and refereeing goes on.", Nameless(self.name))
            self.failure = _FAILED.format(job=self.name)  # only now, so that its details are in the log by then
        else:
            self.failure = None

    def _work(self) -> None:
        for job, answer in iter(self._jobs.get, None):
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(job())
                except Exception as error:
                    answer.set_exception(error)
            del job, answer  # or a clip's pictures would stay in memory until the next job


class Runner:
    """Keeps a lane for each kind of work. Any thread may use it."""

    def __init__(self) -> None:
        self.closed = threading.Event()
        self._lanes: dict[str, Lane] = {}
        self._lock = threading.Lock()

    def lane(self, name: Words) -> Lane:
        """Gives the lane with that name, which can begin a sentence: "The voice"."""
        with self._lock:
            if name not in self._lanes:
                self._lanes[name] = Lane(name)
            return self._lanes[name]

    def repeat(self, name: Words, job: Callable[[], object], every_s: float) -> None:
        """Does a job again and again until the runner is closed, even if it fails."""
        lane = self.lane(name)

        def once_more() -> None:
            if not self.closed.wait(every_s):
                lane.start(job)
                lane.ask(once_more)

        lane.ask(once_more)

    @property
    def failures(self) -> tuple[Words, ...]:
        with self._lock:
            return tuple(lane.failure for lane in self._lanes.values() if lane.failure)

    def close(self) -> None:
        """Returns at once. Whoever has work that must not be lost waits for their own lane first."""
        self.closed.set()
        with self._lock:
            for lane in self._lanes.values():
                lane.close()
