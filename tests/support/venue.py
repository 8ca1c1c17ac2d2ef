"""The whole referee in this process, with its routes and its flight recorder, and an `Eye` for a camera."""

import asyncio
import json
import threading
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from queue import SimpleQueue
from types import SimpleNamespace

import httpx
import numpy as np
from fastapi import HTTPException

from referee.dashboard.app import make_app
from referee.dashboard.game.hub import Hub
from referee.dashboard.game.state import state_of
from referee.dashboard.people.guest_rate_limit import GuestRateLimit
from referee.dashboard.services import Services
from referee.dashboard.web.access import Access
from referee.flight.packing import Wanted, pack
from referee.flight.recording import read_recording
from referee.flight.replay import replay
from referee.live.opening import Plan
from referee.live.run import Run
from referee.records.archive import Archive
from referee.records.database import Database
from referee.settings import Settings
from tests.support.flights import Camera
from tests.support.model_checks import check_against_itself
from tests.support.table import Eye, with_cell
from vision import Frame

SETTINGS = Settings(evidence_mb=0, reports_mb=0)
COLOURS = {"red": "A", "yellow": "B"}  # as `Eye` draws them
PICTURE = np.zeros((1, 1, 3), np.uint8)


class PowerCut(BaseException):
    pass


@dataclass(frozen=True)
class Fused(Database):
    """The power goes just before a write, once `fuse` has run down."""

    fuse: SimpleNamespace = None

    def write(self, work):
        self.fuse.writes -= 1
        if self.fuse.writes < 0:
            raise PowerCut
        return super().write(work)


class Unhurried(GuestRateLimit):
    """An afternoon goes by in a second here."""

    def admits(self, phone, address):
        return True


@cache
def shared_app():
    """It is slow to make, and keeps nothing but its services. Playwright may have this thread's event loop."""
    threading.Thread(target=(loop := asyncio.new_event_loop()).run_forever, daemon=True).start()
    return make_app(None, None, Access(None), SimpleNamespace(welcome_phone=lambda: None)), loop


class Venue:
    """`columns` holds the colours of the discs in the frame, each from the bottom.

    A red disc barely shows in the holes that are `hazy`.
    """

    def __init__(self, folder, *, keeps_flight=True):
        self.folder, self.columns, self.keeps_flight = folder, [[] for _ in range(7)], keeps_flight
        self.hazy, self._published, self._worded = set(), deque(), (None, None)
        self.language = "en"  # in which `send` asks
        self._app, self._loop = shared_app()
        self._client = httpx.AsyncClient(transport=httpx.ASGITransport(self._app), base_url="http://localhost/api/")
        self.start()

    def start(self):
        archive, camera, self.fuse = Archive(self.folder, 0), Camera(()), SimpleNamespace(writes=float("inf"))
        archive.database = Fused(archive.path, archive.database.rescue, fuse=self.fuse)
        camera.close = lambda: None
        self.run = run = Run(camera, archive, SETTINGS, Plan(), self.folder, lambda _: None).__enter__()
        self.referee, self.recorder = run.referee, run.recorder
        self.services = replace(Services.of(run), guest_limit=Unhurried())
        self.calls, self._eye, self.t, self._checked = [], Eye(), 0, None
        for output in (self, Hub(self.services, run.matchmaker.say_next)):
            run.add(output)
        if not self.keeps_flight:
            run.referee.outputs.remove(run.flight)
        run.handle.listeners.append(self._note_published)
        self._bell, send = SimpleQueue(), run.handle.send

        def send_and_ring(command):
            self._bell.put(answer := send(command))
            return answer

        run.handle.send = send_and_ring
        self.look()

    def kill(self):
        """Nothing more is written, but the system frees the locks."""
        self.services.uploads.close()
        self.run.flight.__exit__()
        self.run.jobs.close()
        for uid in [path.name for path in self.folder.glob("claims/*")]:
            self.recorder.archive.claims.release(uid)

    def restart(self):
        self.kill()
        self.start()

    def stop(self):
        """As with Ctrl-C."""
        self.services.uploads.close()
        self.run.finish()
        self.run.__exit__(None, None, None)

    def wait(self, seconds):
        """With the frame as it is."""
        self.look()
        self.t += seconds - 2
        self.look()

    @property
    def state(self):
        """As its route gives it, but quicker."""
        if self._worded[0] is not (snapshot := self.run.handle.snapshot):
            self._worded = snapshot, state_of(self.services, snapshot, host=True).model_dump(mode="json")
        return self._worded[1]

    def _note_published(self):
        """Keeps each state that is news, to be checked outside the run, which would take a failure for a refusal."""
        snapshot = self.run.handle.snapshot
        if self._checked != (news := (snapshot.report.revision, snapshot.report.paused, snapshot.lists)):
            self._checked = news
            self._published.append(self.state)

    def _check_all_published(self):
        while self._published:
            check_against_itself(self._published.popleft())

    @contextmanager
    def watched(self):
        """Meanwhile a second thread asks for the state again and again, and each must agree with itself."""

        async def watch():
            while not is_over.is_set():
                self._published.append((await self._client.get("state")).json())
                await asyncio.sleep(0)

        is_over, self._app.state.services = threading.Event(), self.services
        watching = asyncio.run_coroutine_threadsafe(watch(), self._loop)
        try:
            yield
        finally:
            is_over.set()
            watching.result()
        self._check_all_published()

    def show(self, report):
        self.calls += [line.to_json() for line in report.lines]

    def look(self):
        """At the frame, once it has settled."""
        rows = ["".join(COLOURS[each[row]] if each[row:] else "." for each in self.columns) for row in range(5, -1, -1)]
        for column, row in self.hazy:
            rows = with_cell(rows, column, row, "f") if rows[-row][column - 1] == "A" else rows
        self.t += 1
        with suppress(PowerCut):
            self.referee.consider(Frame(self.t, PICTURE), self._eye.observe(self.t, rows, settled=True))
            self.run.follow()
        self._check_all_published()

    def send(self, method, path, body=None, content=None, phone="host"):
        """The route runs in the server's threads, while this one is the run's and carries out its commands."""
        self._app.state.services = self.services
        cookie = {"Cookie": f"referee_guest={phone}; language={self.language}"}
        request = self._client.request(method, path, json=body, content=content, headers=cookie)
        response = asyncio.run_coroutine_threadsafe(request, self._loop)
        response.add_done_callback(self._bell.put)
        while (awaited := self._bell.get()) is not response:
            try:
                self.run.follow()
            except PowerCut:
                awaited.set_exception(HTTPException(503))
                self._published.clear()  # with no power, nobody saw what was published as the run unwound
        self._check_all_published()
        return response.result()

    def replayed(self):
        """The calls of the run that has just ended, from its report."""
        packed = pack(self.folder, self.run.flight.run, SETTINGS, Wanted(names=True))
        (path := self.folder / "report.zip").write_bytes(packed.content)
        without_the_run_before = replace(read_recording(path), earlier=())
        calls = [line.to_json() for report in replay(without_the_run_before) for line in report.lines]
        return json.loads(json.dumps(calls))
