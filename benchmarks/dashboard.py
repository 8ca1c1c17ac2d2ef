"""How soon 50 open pages get each call, and what they cost the judge: `python -m benchmarks.dashboard`.

One of the 50 never reads. A call's time runs from when it is printed to when a page has it.
"""

from __future__ import annotations

import argparse
import asyncio
import itertools
import json
import os
import random
import socket
import tempfile
import time
from contextlib import AsyncExitStack

import numpy as np
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.power_cuts import endless_play
from benchmarks.served import Served
from benchmarks.stream import StreamCamera

PAGES = 50
_ANNOUNCED = ("move", "round_start")


async def _hear(page: ClientConnection, heard: list[tuple[float, str]]) -> None:
    async for message in page:
        heard.append((time.monotonic(), str(message)))


def _narrow_socket(port: int) -> socket.socket:
    """Its buffers fill within a few messages, as a phone's do when it has left the Wi-Fi."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    narrow.connect(("127.0.0.1", port))
    return narrow


async def measure(camera: StreamCamera, served: Served, pages: int, calls: int) -> str:
    url = f"ws://127.0.0.1:{served.port}/api/events?state=true"
    heard: list[tuple[float, str]] = []
    judging_s = []

    def announced() -> list[float]:
        return [at for at, line in served.printed if line["type"] in _ANNOUNCED]

    async with AsyncExitStack() as stack:
        if pages:
            stalled = await connect(url, sock=_narrow_socket(served.port), ping_interval=None)
            stalled.transport.pause_reading()
            stack.callback(stalled.transport.abort)
        for _ in range(pages - 1):
            page = await stack.enter_async_context(connect(url, proxy=None))
            stack.callback(asyncio.create_task(_hear(page, heard)).cancel)
        for count, step in enumerate(itertools.islice(endless_play(random.Random(0), []), calls + 1)):
            await asyncio.to_thread(camera.show, step.position)
            shown_at = time.monotonic()
            while len(announced()) <= count:
                await asyncio.sleep(0.01)
            judging_s.append(announced()[count] - shown_at)
            await asyncio.sleep(0.15)
    printed_at = {json.dumps(line): at for at, line in served.printed if line["type"] == "move"}
    delays_ms = [1000 * (at - printed_at[message]) for at, message in heard if message in printed_at]
    words = f"{pages} pages: a new picture is called after {np.median(judging_s):.3f} s at the median"
    if pages:
        median_ms, late_ms = np.percentile(delays_ms, [50, 95])
        words += f"\n    {len(delays_ms)} of {len(printed_at) * (pages - 1)} moves delivered"
        words += f": median {median_ms:.1f} ms, 95th percentile {late_ms:.1f} ms"
    return words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=100)
    calls = parser.parse_args().calls
    for pages in (0, PAGES):
        with tempfile.TemporaryDirectory() as folder, StreamCamera() as camera:
            os.environ["REFEREE_HOME"] = folder
            with Served("watch", camera.url) as served:
                print(asyncio.run(measure(camera, served, pages, calls)), flush=True)


if __name__ == "__main__":
    main()
