"""Sends each call to another program as a POST, in order, from the background."""

from __future__ import annotations

import json
import logging
import time
from functools import partial
from typing import Self

import httpx

from referee.call_lines import CallLines
from referee.jobs import Runner
from referee.log_file import Nameless
from referee.sheet.lines import Json
from referee.watching import Report

log = logging.getLogger(__name__)

_ANSWER_S = 5.0
STALE_S = 30.0  # a call that has waited this long is dropped: nobody wants the lights to flash for the game before
LAST_CALLS_S = 3.0
# The address may be a secret, as Home Assistant's is, so none of these has it.
_UNREACHABLE = "The webhook can't be reached, and misses calls. Check its address, and that its listener is running."
_SILENT = "The webhook is not answering, and may miss calls. Check its listener."
_REFUSED = "The webhook answers with status {}, so it may not be taking the calls. Check its address."


class Webhook:
    """An output. Each call is tried once, since one that came twice or late would be worse than none."""

    def __init__(self, url: str, jobs: Runner, *, live: bool) -> None:
        self._url, self._lane = url, jobs.lane("The webhook")
        self._lines, self._is_closed = CallLines(self._queue, live=live), False
        # A connection that was kept open may have been closed at the other end, and would lose a call.
        headers = {"Content-Type": "application/json", "Connection": "close"}
        self._client = httpx.Client(headers=headers, timeout=_ANSWER_S, trust_env=False)
        self.trouble: str | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._lane.finish(LAST_CALLS_S)
        self._is_closed = True
        self._lane.start(self._client.close)

    def show(self, report: Report) -> None:
        self._lines.show(report)

    def _queue(self, fields: Json) -> None:
        self._lane.start(partial(self._post, json.dumps(fields), time.monotonic()))

    def _post(self, body: str, called_at: float) -> None:
        if self._is_closed:
            return
        trouble = _SILENT if time.monotonic() - called_at > STALE_S else self._trouble_in_posting(body)
        if trouble != self.trouble:
            log.warning("%s", Nameless(trouble or "The webhook takes the calls again."))
        self.trouble = trouble

    def _trouble_in_posting(self, body: str) -> str | None:
        try:
            with self._client.stream("POST", self._url, content=body) as answer:  # its body is never read
                return None if answer.is_success else _REFUSED.format(answer.status_code)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.InvalidURL, UnicodeError):
            return _UNREACHABLE
        except httpx.HTTPError:
            return _SILENT
