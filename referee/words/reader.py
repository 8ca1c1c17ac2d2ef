"""Knows the language of whoever an answer is being written for."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from referee.words.catalogues import ENGLISH

_language = ContextVar("language", default=ENGLISH)


def reader_language() -> str:
    return _language.get()


@contextmanager
def reading_in(language: str) -> Iterator[None]:
    """Sets the reader's language for this task or thread, until the block ends."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)
