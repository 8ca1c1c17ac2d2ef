"""The `referee` command in a process of its own, with its dashboard up."""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import Self, TypeVar

import httpx

from referee.sheet.lines import Json

_Result = TypeVar("_Result")
_PATIENCE_S = float(os.environ.get("REFEREE_PATIENCE_S", "60"))  # an emulator needs more


def until(condition: Callable[[], _Result]) -> _Result:
    """Waits for another thread or process. The limit only keeps a failure from hanging."""
    start = time.monotonic()
    while not (result := condition()):
        if (waited_s := time.monotonic() - start) > _PATIENCE_S:
            raise TimeoutError("it never happened")
        time.sleep(min(0.01 + waited_s / 4, 0.1))  # asking often would slow what is waited for
    return result


class Served:
    """`api` is a client that has the host's key. `printed` holds each line of output, and when it was read."""

    def __init__(self, *args: object, port: int = 0, module: str = "referee") -> None:
        self.process = self._start(module, [*map(str, args), "--json", "--no-browser", "--port", str(port)])
        self.printed: list[tuple[float, Json]] = []
        self.complaints = ""
        self._threads = [threading.Thread(target=read, daemon=True) for read in (self._read_calls, self._read_rest)]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        until(lambda: "Dashboard" in self.complaints or not self._threads[1].is_alive())
        link = re.search(r"Dashboard.*:(\d+)/(?:\?key=(\w+))?", self.complaints)
        if link is None:
            raise RuntimeError(self.complaints)
        self.port, self.key = int(link[1]), link[2]
        self.url = f"http://127.0.0.1:{self.port}"
        headers = {"Authorization": f"Bearer {self.key}"}
        self.api = httpx.Client(base_url=f"{self.url}/api/", headers=headers, timeout=_PATIENCE_S, trust_env=False)
        return self

    def __exit__(self, *_: object) -> None:
        self.api.close()
        self.process.terminate()
        for thread in self._threads:
            thread.join()
        self.process.communicate()

    @property
    def state(self) -> Json:
        state: Json = self.api.get("state").json()
        return state

    def _start(self, module: str, args: list[str]) -> subprocess.Popen[str]:
        command = [sys.executable, "-m", module, *args]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")

    def _read_calls(self) -> None:
        for line in self.process.stdout or ():
            self.printed.append((time.monotonic(), json.loads(line)))

    def _read_rest(self) -> None:
        for line in self.process.stderr or ():
            self.complaints += line
