"""The size of the board, and the array type that this package passes around."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

COLUMNS, ROWS = 7, 6
