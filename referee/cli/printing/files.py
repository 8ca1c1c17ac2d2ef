"""Writes a file that the user has named, and never over another."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from referee.cli.printing.text import complain
from referee.errors import RefereeError


def write_new(path: Path | None, pieces: Iterable[bytes], mode: int = 0o666) -> None:
    """Writes the pieces to a file that must not exist yet, or with no path to standard output."""
    if path is None:
        sys.stdout.buffer.writelines(pieces)
        return
    try:
        file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
        try:
            with file:
                file.writelines(pieces)
        except BaseException:
            path.unlink()  # only now, since Windows deletes no file that is open
            raise
    except FileExistsError:
        raise RefereeError(f"{path} is there already, and is left as it is. Give a new name.") from None
    except OSError as error:
        raise RefereeError(f"{path} can't be written: {error.strerror}. Try another folder.") from None
    complain(f"Written: {path}")
