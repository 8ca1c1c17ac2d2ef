"""The whole referee in this process, with its routes and its flight recorder, and an `Eye` for a camera."""

import asyncio
import json
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from types import SimpleNamespace

import httpx
import numpy as np
from fastapi import HTTPException

from calibration.store import Profiles
from referee.analysis.solver import Solver
from referee.clips.clipper import Clipper
from referee.dashboard.app import make_app
from referee.dashboard.game.hub import Hub
from referee.dashboard.people.turnstile import Turnstile
from referee.dashboard.services import Services
from referee.dashboard.setup.camera_choice import CameraChoice
from referee.dashboard.setup.memory import Memory
from referee.dashboard.setup.rehearsals import Rehearsals
from referee.dashboard.web.access import Access
from referee.feed import CameraFeed
from referee.flight.packing import pack
from referee.flight.recorder import FlightRecorder
from referee.flight.recording import read_recording
from referee.flight.replay import replay
from referee.jobs import Runner
from referee.lights import Lights
from referee.opponent.opponent import Opponent
from referee.party.host import Host
from referee.party.opening import open_list
from referee.records.archive import Archive
from referee.records.database import Database
from referee.records.recorder import Recorder
from referee.settings import Settings
from referee.speech.loudspeaker import Loudspeaker
from referee.watching import Referee
from tests.flights import Camera
from tests.table import Eye, with_cell
from vision import Frame

SETTINGS = Settings(evidence_mb=0)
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


class AtOnce(Services):
    def ask(self, request, can_wait=False):
        try:
            request()
        except PowerCut:
            raise HTTPException(503) from None
        return self.referee.report


class Unhurried(Turnstile):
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

    def __init__(self, folder):
        self.folder, self.columns = folder, [[] for _ in range(7)]
        self.hazy = set()
        self._app, self._loop = shared_app()
        self._client = httpx.AsyncClient(transport=httpx.ASGITransport(self._app), base_url="http://localhost/api/")
        self.start()

    def start(self):
        archive, camera, self.fuse = Archive(self.folder, 0), Camera(()), SimpleNamespace(writes=float("inf"))
        archive.database = Fused(archive.path, archive.database.rescue, fuse=self.fuse)
        archive.take_in_spool()
        camera.close = lambda: None
        self.recorder = recorder = Recorder(archive, camera)
        if event := archive.events.current():
            recorder.enter(event.uid)
        taken_up = recorder.take_up(lambda _: True)
        due = open_list(recorder, None, afresh=not taken_up)
        self.referee = referee = Referee(taken_up or due)
        referee.outputs.append(recorder)
        self._host, feed = Host(referee, recorder), CameraFeed(camera, Profiles(self.folder), referee, recorder.use)
        self._flight = FlightRecorder(feed, recorder, SETTINGS, referee.report, Runner())
        lights = Lights(SETTINGS, referee.report.sheet)
        voice, memory = Loudspeaker(lambda: None, drops=False), Memory(self.folder)
        cameras = CameraChoice(feed, memory)
        rehearsals = Rehearsals(referee, feed, self._host, lights, voice, archive)
        self.lights, self.opponent = lights, Opponent(referee, solver := Solver())
        parts = (
            self._host,
            lights,
            solver,
            voice,
            cameras,
            memory,
            rehearsals,
            Clipper(recorder, on=False),
            self.opponent,
        )
        self._services = AtOnce(referee, feed, archive, recorder, *parts, turnstile=Unhurried())
        self.calls, self._eye, self.t = [], Eye(), 0
        referee.outputs += [self, self.opponent, rehearsals, Hub(self._services), self._flight]
        self.look()

    def kill(self):
        """Nothing more is written, but the system frees the locks."""
        self._flight.__exit__()
        for uid in [path.name for path in self.folder.glob("claims/*")]:
            self.recorder.archive.claims.release(uid)

    def restart(self):
        self.kill()
        self.start()

    def stop(self):
        """As with Ctrl-C."""
        self._flight.__exit__()
        self.recorder.close(finished=True)

    def wait(self, seconds):
        """With the frame as it is."""
        self.look()
        self.t += seconds - 2
        self.look()

    def show(self, report):
        self.calls += [line.to_json() for line in report.lines]

    def look(self):
        """At the frame, once it has settled."""
        rows = ["".join(COLOURS[each[row]] if each[row:] else "." for each in self.columns) for row in range(5, -1, -1)]
        for column, row in self.hazy:
            rows = with_cell(rows, column, row, "f") if rows[-row][column - 1] == "A" else rows
        self.t += 1
        self._services.feed.take_over()
        with suppress(PowerCut):
            self.referee.consider(Frame(self.t, PICTURE), self._eye.observe(self.t, rows, settled=True))
            self.referee._serve_requests()
            self._host.usher.follow()

    def send(self, method, path, body=None, content=None, phone="host"):
        self._app.state.services = self._services
        cookie = {"Cookie": f"referee_guest={phone}"}
        request = self._client.request(method, path, json=body, content=content, headers=cookie)
        return asyncio.run_coroutine_threadsafe(request, self._loop).result()

    def replayed(self):
        """The calls of the run that has just ended, from its report."""
        (path := self.folder / "report.zip").write_bytes(pack(self.folder, self._flight.run, SETTINGS).content)
        without_the_run_before = replace(read_recording(path), earlier=())
        calls = [line.to_json() for report in replay(without_the_run_before) for line in report.lines]
        return json.loads(json.dumps(calls))
