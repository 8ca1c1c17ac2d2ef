"""Keeps a user's text from steering the terminal."""

import sys


def printable(text: str) -> str:
    """On one line, with control characters spelt out."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def complain(message: str) -> None:
    print(printable(message), file=sys.stderr)
