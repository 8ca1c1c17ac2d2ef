"""Takes out of a name or a title the characters that show as nothing, or that turn the text beside them round."""

from __future__ import annotations

import re
import unicodedata

_BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"  # beside Unicode's own class of them, Cf
_SELECTORS = "".join(map(chr, (*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0))))
# These shape what is seen: a joiner within an emoji or a Persian or Indian word, a selector after an emoji or a Chinese
# character or within a keycap, and the tags that spell the flag of Scotland.
_NOT_EUROPEAN = "[\u0600-\u1dff\u203c-\u2059\u2100-\U000dffff\xa9\xae]"
_SHAPING = re.compile(
    f"(?<={_NOT_EUROPEAN})(?:[\u200c\u200d](?={_NOT_EUROPEAN})|[{_SELECTORS}])"
    "|\ufe0f(?=\u20e3)|(?<=\U0001f3f4)[\U000e0020-\U000e007f]+"
)


def as_seen(text: str) -> str:
    shaping = {index for found in _SHAPING.finditer(text) for index in range(*found.span())}
    seen = "".join(letter for index, letter in enumerate(text) if index in shaping or not _is_unseen(letter))
    return text if seen == text else as_seen(seen)  # what has gone may have shielded another


def _is_unseen(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or letter in _BLANKS or letter in _SELECTORS
