"""Reads what each cell of a board holds, once the board has been found."""
