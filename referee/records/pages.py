"""Reads the rows of an SQLite file page by page, by the format at sqlite.org/fileformat.html.

SQLite finds a row by way of its list of tables and a tree of pages, so one lost page can hide thousands that are whole.
This needs neither. Freed pages hold no old rows, since the referee has always had them wiped (`secure_delete`).
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

Value = int | str | None

_PAGE_BYTES = 4096  # SQLite's default, which the referee has never changed
_FILE_HEADER_BYTES = 100
_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF = 2, 10, 13  # a table's branches hold no rows
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}  # by a value's type
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FIRST_TEXT_TYPE = 13


class FoundRow(NamedTuple):
    rowid: int | None  # None in an index, and in a table `WITHOUT ROWID`
    values: tuple[Value, ...]


def user_version(content: bytes) -> int:
    """Give the version in the file's header, or 0 if that is lost."""
    return _integer(content, 60, 4) if content.startswith(b"SQLite format 3\0") else 0


def rows_in(content: bytes) -> Iterator[FoundRow]:
    """Give every row that is whole, of whatever table or index."""
    for page in range(0, len(content), _PAGE_BYTES):
        with suppress(IndexError):
            header = page or _FILE_HEADER_BYTES
            if (kind := content[header]) not in (_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF):
                continue
            pointers = header + (12 if kind == _INDEX_BRANCH else 8)
            for number in range(min(_integer(content, header + 3, 2), _PAGE_BYTES // 2)):
                with suppress(ValueError, IndexError):
                    yield _read_cell(content, page + _integer(content, pointers + 2 * number, 2), kind)


def _read_cell(content: bytes, at: int, kind: int) -> FoundRow:
    size, at = _varint(content, at + 4 if kind == _INDEX_BRANCH else at)
    rowid, at = _varint(content, at) if kind == _TABLE_LEAF else (None, at)
    if size > len(content):
        raise ValueError("the row is longer than its file")
    here = _bytes_on_own_page(size, kind)
    payload = content[at : at + here]
    link = at + here
    while len(payload) < size:
        link = (_integer(content, link, 4) - 1) * _PAGE_BYTES
        if link < 0 or not (more := content[link + 4 : link + _PAGE_BYTES]):
            raise ValueError("the rest of the row is lost")
        payload += more
    return FoundRow(rowid, _read_values(payload[:size]))


def _bytes_on_own_page(size: int, kind: int) -> int:
    most = _PAGE_BYTES - 35 if kind == _TABLE_LEAF else (_PAGE_BYTES - 12) * 64 // 255 - 23
    least = (_PAGE_BYTES - 12) * 32 // 255 - 23
    remainder = least + (size - least) % (_PAGE_BYTES - 4)
    if size <= most:
        return size
    return remainder if remainder <= most else least


def _read_values(payload: bytes) -> tuple[Value, ...]:
    """Decode a row. The records hold only whole numbers and text, so anything else is damage."""
    types_end, type_at = _varint(payload, 0)
    at = types_end
    values = list[Value]()
    while type_at < types_end:
        kind, type_at = _varint(payload, type_at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
        elif size := _INTEGER_BYTES.get(kind):
            values.append(int.from_bytes(payload[at : at + size], signed=True))
            at += size
        elif kind >= _FIRST_TEXT_TYPE and kind % 2:
            end = at + (kind - _FIRST_TEXT_TYPE) // 2
            text = payload[at:end]
            at = end
            if b"\0" in text:
                raise ValueError("a part of the text is zeroed")
            values.append(text.decode())
        else:
            raise ValueError("no value has that type")
    if at != len(payload):
        raise ValueError("the values do not fill the row")
    return tuple(values)


def _integer(content: bytes, at: int, size: int) -> int:
    return int.from_bytes(content[at : at + size])


def _varint(content: bytes, at: int) -> tuple[int, int]:
    """Give the number that begins there, and where it ends. None in the records needs the format's ninth byte."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | content[end] & 0x7F
        if content[end] < 0x80:
            return number, end + 1
    raise ValueError("the number has no end")
