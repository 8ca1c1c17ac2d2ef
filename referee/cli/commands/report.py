"""`referee report` packs the last minutes of a live run into one file."""

from __future__ import annotations

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from referee.cli.printing.files import write_new
from referee.cli.printing.json_lines import print_line
from referee.flight.packing import WHERE_TO_SEND, Wanted, pack
from referee.flight.reports import report_name
from referee.home import home
from referee.records.archive import Archive
from referee.settings import Settings, SettingsError, load_settings


def run(args: Namespace) -> int:
    settings = Settings()
    path = Path(args.output or report_name())
    with suppress(SettingsError):  # a run's own settings are in its recording
        settings = load_settings(home())
    archive = Archive(home(), settings.evidence_mb)
    archive.tidy()
    runs = archive.flights.runs()[args.previous :]
    wanted = Wanted(args.note, pictures=args.pictures, names=args.names)
    content, contents, pictures = pack(home(), next(iter(runs), None), settings, wanted)
    write_new(path, [content])
    if args.json:
        print_line({"file": str(path), "bytes": len(content), "contents": contents})
    else:
        print(f"The report has {len(content) // 1000:,} kB. It holds:", *contents, sep="\n  ")
        if pictures:
            print("Open the file, and look through its pictures, before you pass it on.")
        print(WHERE_TO_SEND)
    return 0
