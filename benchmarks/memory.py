"""Peak memory on a film, and on the same film ten times over: `python -m benchmarks.memory FILM`."""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

import av

from benchmarks import processes

TIMES = 10


def write_repeated(film: Path, path: Path) -> None:
    with av.open(path, "w") as long, av.open(film) as template:
        stream = long.add_stream_from_template(template.streams.video[0])
        length = template.streams.video[0].duration or 0
        for repeat in range(TIMES):
            with av.open(film) as short:
                for packet in short.demux(video=0):
                    if packet.pts is not None and packet.dts is not None:
                        packet.pts = packet.pts + repeat * length
                        packet.dts = packet.dts + repeat * length
                        packet.stream = stream
                        long.mux(packet)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("film", type=Path)
    film = parser.parse_args().film
    with tempfile.TemporaryDirectory() as scratch:
        long = Path(scratch, "long.mp4")
        write_repeated(film, long)
        once_mb, repeated_mb = (processes.referee("watch", path).peak_mb for path in (film, long))
    print(f"only reading its frames {processes.reading_frames(film).peak_mb:.0f} MB, judging it {once_mb:.0f} MB")
    print(f"{TIMES} times as long {repeated_mb:.0f} MB: {repeated_mb / once_mb:.2f} times")


if __name__ == "__main__":
    main()
