"""A wedding that has gone on for six hours, and its guests' phones."""

from __future__ import annotations

import asyncio
import json
import multiprocessing
import os
import random
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.synchronize import Event
from pathlib import Path

import httpx
from websockets.asyncio.client import connect

from referee.lists.log import Begin
from referee.live.commands.events import StartEvent
from referee.live.commands.game import Correct
from referee.live.commands.guests import Guest, JoinLine, LeaveLine
from referee.live.commands.lists import BeginList
from referee.live.opening import Plan
from referee.live.run import Run
from referee.records.archive import Archive
from referee.rules import read_plies
from referee.settings import Settings
from referee.sheet import Enter, Restart
from tests.support.served import Served
from vision.sources.no_camera import NoCamera

MATCHES, PHONES = 150, 60
_TAP_EVERY_S = 90  # on average, for each phone: far more often than people do


def hold_a_wedding(home: Path) -> None:
    with Run(NoCamera(), Archive(home), Settings(), Plan(), home, print) as run:
        run.carry_out(StartEvent("Wedding"))
        run.carry_out(BeginList(Begin("walk_up", ())))
        for number in range(2 * MATCHES):
            name = f"Early guest {number % 100}"
            run.carry_out(JoinLine(Guest(name), name))
            if number % 2:
                for ply in read_plies("1212121"):
                    run.carry_out(Correct(Enter(ply.column)))
                run.carry_out(Correct(Restart()))
                for name in (f"Early guest {each % 100}" for each in (number - 1, number)):
                    run.carry_out(LeaveLine(Guest(name)))
        run.finish()


@contextmanager
def guests_of(served: Served) -> Iterator[None]:
    """Keeps the guests' phones online for the block.

    Their process yields to the referees', as real phones take no CPU.
    """
    context = multiprocessing.get_context("spawn")
    joined = context.Event()
    crowd = context.Process(target=_run_phones, args=(served.port, joined), daemon=True)
    crowd.start()
    try:
        if not joined.wait(60):
            raise TimeoutError("the guests could not join")
        yield
        if not crowd.is_alive():
            raise RuntimeError("a phone has failed")
    finally:
        crowd.kill()


def _run_phones(port: int, joined: Event) -> None:
    async def run() -> None:
        line = asyncio.Barrier(PHONES)
        await asyncio.gather(*(_phone(port, number, line, joined) for number in range(PHONES)))

    os.nice(19)
    asyncio.run(run())


async def _phone(port: int, number: int, line: asyncio.Barrier, joined: Event) -> None:
    """Acts as one guest's page does. It has its own address, and now and then leaves the line and joins it again."""
    name = f"Guest {number}"
    chance = random.Random(number)
    limits = httpx.Limits(keepalive_expiry=2)  # a browser tries again when the server has just hung up, and httpx not
    transport = httpx.AsyncHTTPTransport(local_address=f"127.0.0.{number + 2}", verify=False, limits=limits)
    api = httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}/api/", transport=transport, timeout=60)

    async def follow() -> None:
        seen = None
        async for message in page:
            if (state := json.loads(message))["type"] == "state":
                own = name in state["player_list"]["players"], state["results_revision"]
                if own != seen:
                    seen = own
                    (await api.get("queue")).raise_for_status()

    async def fidget() -> None:
        while True:
            await asyncio.sleep(chance.expovariate(1 / _TAP_EVERY_S))
            (await api.delete("queue")).raise_for_status()
            (await api.post("queue", json={"name": name})).raise_for_status()

    async with api, connect(f"ws://127.0.0.1:{port}/api/events?state=true", proxy=None, max_queue=None) as page:
        (await api.post("queue", json={"name": name})).raise_for_status()
        await line.wait()
        joined.set()
        await asyncio.gather(follow(), fidget())
