"""Keeps a user's text from steering the terminal."""

import logging
import sys
import unicodedata

from referee.reason_file import leave_reason

_REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def printable(text: str) -> str:
    """Gives the text on one line, with control characters spelt out."""
    return "".join(repr(letter)[1:-1] if _steers(letter) else letter for letter in text)


def _steers(letter: str) -> bool:
    """Whether a character could move the cursor or reorder the line.

    The joiners in an emoji or a Persian name can't.
    """
    return unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or unicodedata.bidirectional(letter) in _REORDERING


def complain(message: str) -> None:
    """Prints one line on standard error."""
    print(printable(message), file=sys.stderr)


def complain_of(error: Exception) -> None:
    """Tells the terminal why a command has failed, and the dashboard too if that ran it."""
    complain(str(error))
    leave_reason(error)


def as_clause(error: ValueError) -> str:
    """Gives an objection to a typed value as argparse words its own: with no capital and no full stop."""
    text = str(error).removesuffix(".")
    return text[:1].lower() + text[1:]


class StderrHandler(logging.Handler):
    """Prints warnings from anywhere in the program, each as one line with no traceback."""

    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage() + (" To pack the details, run: referee report" if record.exc_info else ""))


def clock(t: float) -> str:
    """Writes seconds as minutes and seconds, such as `1:05`."""
    return f"{int(t // 60)}:{int(t % 60):02}"
