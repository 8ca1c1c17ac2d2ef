"""What the referee says to people, in their own language. Each language is one gettext catalogue in this folder."""

from referee.words.catalogues import ENGLISH, languages
from referee.words.messages import (
    Alternatives,
    Capitalised,
    Listed,
    Message,
    Plural,
    Sentences,
    Words,
    all_worded,
    reason,
    worded,
)
from referee.words.reader import reader_language, reading_in

__all__ = [
    "ENGLISH",
    "Alternatives",
    "Capitalised",
    "Listed",
    "Message",
    "Plural",
    "Sentences",
    "Words",
    "all_worded",
    "languages",
    "reader_language",
    "reading_in",
    "reason",
    "worded",
]
