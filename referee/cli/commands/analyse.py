"""`referee analyse` scores each column of a classic position, with perfect play."""

from __future__ import annotations

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

from referee.analysis.solver import Scores, Solver
from referee.cli.printing.json_lines import print_line
from referee.cli.printing.text import complain
from referee.rules import CELLS, IllegalPlyError, Round, read_plies, write_plies
from referee.rules.round import DISCS_PER_SIDE

LONGEST_LINE = 1000
# What a byte order mark and UTF-16, as PowerShell pipes it, add to plain digits.
_ENCODING_BYTES = b"\x00\xef\xbb\xbf\xfe\xff"


def run(args: Namespace) -> int:
    games = _lines_of_input() if args.moves == ["-"] else [" ".join(args.moves)]
    with closing(Solver()) as solver:
        return max([_analyse(text, solver, as_json=args.json) for text in games], default=0)


def read_game(text: str) -> Round:
    """Reads a classic game that is not yet won from its moves. Raises `ValueError`, naming the first bad move."""
    if len(text) > LONGEST_LINE:
        raise ValueError(f"That is over {LONGEST_LINE} characters, and a game has at most {len(CELLS)} moves.")
    if ending := re.fullmatch(r"\d{3,}[\s,;]+(-?\d\d?)", text):
        raise ValueError(f"The {ending[1]} at the end may be a score or more moves. Leave it out, or join it on.")
    game = Round()
    for number, ply in enumerate(read_plies(text), 1):
        try:
            game = game.play(ply)
        except IllegalPlyError as error:
            raise ValueError(
                f"Move {number}, {write_plies([ply])}, is illegal. {error} Give the moves before it."
            ) from None
    if game.outcome and game.outcome.winner:
        raise ValueError(f"Move {len(game.plies)} has won, so nothing is left to play. Give the moves before it.")
    return game


def _lines_of_input() -> Iterator[str]:
    while line := sys.stdin.buffer.readline(4 * LONGEST_LINE):
        rest = line
        while rest and not rest.endswith(b"\n"):  # the rest of a line that is too long
            rest = sys.stdin.buffer.readline(1 << 16)
        text = line.translate(None, _ENCODING_BYTES).decode(errors="replace")
        yield from filter(None, (part.strip().strip('"') for part in text.splitlines()))


def _analyse(text: str, solver: Solver, *, as_json: bool) -> int:
    try:
        game = read_game(text.strip())
    except ValueError as error:
        if as_json:
            print_line({"moves": text[:LONGEST_LINE], "error": "illegal", "message": str(error)})
        complain(str(error))
        return 1
    moves = write_plies(game.plies)
    columns = solver.scores(game.plies)
    score = max((each for each in columns if each is not None), default=0)
    if as_json:
        print_line({"moves": moves, "score": score, "columns": columns})
    else:
        print(_in_words(moves, score, columns), flush=True)
    return 0


def _starred(score: int, best: int) -> str:
    return f"*{score}" if score == best else str(score)


def _in_words(moves: str, score: int, columns: Scores) -> str:
    mover, other = ("first", "second") if len(moves) % 2 == 0 else ("second", "first")
    winner = mover if score > 0 else other
    discs = DISCS_PER_SIDE + 1 - abs(score)
    verdict = f"the {winner} player wins, with their disc number {discs}" if score else "it is a draw"
    when = f"After {moves}" if moves else "At the start"
    marked = ("full" if each is None else _starred(each, score) for each in columns)
    return (
        f"{when}, the {mover} player is to move. With perfect play {verdict}.\n"
        f"column {''.join(f'{column:>6}' for column in range(1, len(columns) + 1))}\n"
        f"score  {''.join(f'{each:>6}' for each in marked)}   (* is best)"
    )
