"""`referee restore` fills the data folder from a backup."""

from __future__ import annotations

from argparse import Namespace
from typing import BinaryIO

from referee.cli.printing.json_lines import print_line
from referee.cli.printing.progress import progress
from referee.cli.printing.text import printable
from referee.home import home
from referee.records.restoring import Backup, BackupError, restore

_CHECKING = 0.3  # of the time, roughly


def run(args: Namespace) -> int:
    with _opened(args.file) as file, progress("Restoring", as_json=args.json and args.progress) as on_progress:
        backup = Backup.checked(file, args.file, lambda share: on_progress(_CHECKING * share))
        restored = restore(backup, home(), lambda share: on_progress(_CHECKING + (1 - _CHECKING) * share))
    if args.json:
        print_line({"matches": restored.matches, "former": restored.former and str(restored.former)})
    else:
        print(printable(restored.words))
    return 0


def _opened(name: str) -> BinaryIO:
    try:
        return open(name, "rb")
    except OSError as error:
        raise BackupError(f"{name} can't be read: {error.strerror}. Check the name and the folder.") from None
