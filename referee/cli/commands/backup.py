"""`referee backup` packs the data folder into one file."""

from __future__ import annotations

from argparse import Namespace
from datetime import datetime
from pathlib import Path

from referee.cli.printing.files import write_new
from referee.cli.printing.json_lines import print_line
from referee.cli.printing.progress import progress
from referee.home import home
from referee.records.archive import Archive
from referee.records.backup import back_up, backup_name


def run(args: Namespace) -> int:
    path = Path(args.output or backup_name(datetime.now()))
    archive = Archive(home())
    archive.tidy()
    with progress("Backing up", as_json=args.json and args.progress) as on_progress:
        write_new(path, back_up(archive, on_progress), mode=0o600)
    size = path.stat().st_size
    if args.json:
        print_line({"file": str(path), "bytes": size})
    else:
        print(f"The backup has {size / 10**6:.1f} MB. It holds the host's key and any passwords, so keep it private.")
    return 0
