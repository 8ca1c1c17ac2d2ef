"""The rules of the game and its variants. Pure values: nothing here knows of pictures, clocks or files."""

from referee.rules.match import Match
from referee.rules.notation import InvalidNotationError, read_plies, write_plies
from referee.rules.position import CELLS, COLUMNS, ROWS, Cell, Ply, Position, Side
from referee.rules.round import IllegalPlyError, Outcome, Result, Round
from referee.rules.variants import CLASSIC, FIVE, POP_OUT, VARIANTS, Variant

__all__ = [
    "CELLS",
    "CLASSIC",
    "COLUMNS",
    "FIVE",
    "POP_OUT",
    "ROWS",
    "VARIANTS",
    "Cell",
    "IllegalPlyError",
    "InvalidNotationError",
    "Match",
    "Outcome",
    "Ply",
    "Position",
    "Result",
    "Round",
    "Side",
    "Variant",
    "read_plies",
    "write_plies",
]
