"""Says what each kind of foul is, and how to put it right."""

from __future__ import annotations

from collections.abc import Iterable

from referee.rules import Cell
from referee.sheet.calls import Foul, FoulKind
from referee.sheet.lineup import Lineup
from referee.words import Listed, Message, Plural, Sentences, Words


def columns_of(cells: Iterable[Cell]) -> tuple[int, Words]:
    """Gives how many columns these cells are in, and their numbers as a list."""
    columns = sorted({cell.column for cell in cells})
    return len(columns), Listed(columns)


def say_foul(foul: Foul, lineup: Lineup) -> Words:
    """Says what has happened and where, and then the ways on."""
    match foul.kind:
        case FoulKind.OUT_OF_TURN:
            cure = Message("Take the disc out, play on to let it stand, or empty the frame to restart.")
        case FoulKind.DISC_REMOVED:
            cure = Message("Put it back, play on to let it stand, or empty the frame to restart.")
        case FoulKind.FLOATING_DISC:
            cure = Message("Tap the frame so that it falls.")
        case FoulKind.FULL_COLUMN:
            cure = Message("Take the disc off and play it in another.")
        case FoulKind.BOARD_SHIFTED:
            cure = Message("Put them back, play on to let it stand, or empty the frame to restart.")
        case FoulKind.MOVE_AFTER_END:
            cure = Message("The result stands. Empty the frame to restart.")
    return Sentences(_say_what_happened(foul, lineup), cure)


def say_foul_briefly(foul: Foul, lineup: Lineup) -> Words:
    """Words a foul so that it can be read across a garden."""
    count, columns = columns_of(foul.cells)
    match foul.kind:
        case FoulKind.OUT_OF_TURN:
            names = lineup.names(foul.player) if foul.player else ()
            return Plural("{who} played twice.", "{who} played twice.", len(names), who=Listed(names))
        case FoulKind.DISC_REMOVED:
            return Plural(
                "Put the disc back in column {columns}.",
                "Put the disc back in columns {columns}.",
                count,
                columns=columns,
            )
        case FoulKind.BOARD_SHIFTED:
            return Message("The discs have shifted.")
        case FoulKind.MOVE_AFTER_END:
            return Message("That disc came after the end.")
    return _say_what_happened(foul, lineup)


def _say_what_happened(foul: Foul, lineup: Lineup) -> Words:
    count, columns = columns_of(foul.cells)
    match foul.kind:
        case FoulKind.OUT_OF_TURN:
            names = lineup.names(foul.player) if foul.player else ()
            where = Plural("in column {columns}", "in columns {columns}", count, columns=columns)
            # Translators: The plural is for a team. {where} is "in column 3" or "in columns 3 and 4".
            return Plural(
                "{who} played twice, {where}.",
                "{who} played twice, {where}.",
                len(names),
                who=Listed(names),
                where=where,
            )
        case FoulKind.DISC_REMOVED:
            return Plural(
                "The top disc of column {columns} has gone.",
                "The top disc of columns {columns} has gone.",
                count,
                columns=columns,
            )
        case FoulKind.FLOATING_DISC:
            return Plural(
                "A disc has jammed in column {columns}.",
                "A disc has jammed in columns {columns}.",
                count,
                columns=columns,
            )
        case FoulKind.FULL_COLUMN:
            return Plural(
                "There is no room in column {columns}.",
                "There is no room in columns {columns}.",
                count,
                columns=columns,
            )
        case FoulKind.BOARD_SHIFTED:
            return Plural(
                "Discs have shifted in column {columns}.",
                "Discs have shifted in columns {columns}.",
                count,
                columns=columns,
            )
        case FoulKind.MOVE_AFTER_END:
            return Plural(
                "The disc in column {columns} came after the end.",
                "The disc in columns {columns} came after the end.",
                count,
                columns=columns,
            )
