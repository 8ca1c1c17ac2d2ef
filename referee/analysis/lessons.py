"""Mistakes and their reasons in plain words."""

from __future__ import annotations

from collections.abc import Mapping

from referee.analysis.mistakes import Cause, Mistake, Reason
from referee.rules import Side
from referee.sheet.commentary import listed

_AT_ONCE = {
    Cause.OPEN_LINE: "{winner} had a line to complete, in column {column}.",
    Cause.MISSED_THREAT: "{winner} threatened to complete a line in column {column}, and {loser} did not block it.",
    Cause.PLAYED_UNDER: "This disc lets {winner} play on top of it, in column {column}, and complete a line.",
    Cause.TWO_THREATS: "{winner} had two threats at once, in columns {columns}, and this move leaves one open.",
    Cause.OTHER: "This move brings a line for {winner} into place.",
}
_IN_THE_END = {
    Cause.PLAYED_UNDER: "In the end {loser} has to play in column {column}, which lets {winner} play on top and win.",
    Cause.TWO_THREATS: "It leads to two threats at once, in columns {columns}, and {loser} can block only one.",
}
_NO_WAY_OUT = "In the end, every move that {loser} has leaves {winner} a line to complete."


def say_mistake(mistake: Mistake, names: Mapping[Side, str]) -> str:
    """Says in one line what a ply has cost."""
    number, player, moves = mistake.number, names[mistake.played.side], mistake.moves
    if mistake.winner is mistake.played.side:
        if moves == 1:
            return f"Move {number}: {player} could have won at once."
        return f"Move {number}: {player} missed a win in {moves} moves."
    if moves <= 1:
        return f"Move {number}: {player} let {names[mistake.winner]} win at once."
    return f"Move {number}: {player} let {names[mistake.winner]} force a win in {moves} moves."


def say_reason(reason: Reason, names: Mapping[Side, str]) -> str:
    """Says how the win comes about."""
    winner, columns = reason.mistake.winner, [str(column) for column in reason.columns]
    words = _AT_ONCE[reason.cause] if reason.mistake.moves <= 1 else _IN_THE_END.get(reason.cause, _NO_WAY_OUT)
    where = {"column": columns[0], "columns": listed(columns)} if columns else {}
    return words.format(winner=names[winner], loser=names[winner.other], **where)
