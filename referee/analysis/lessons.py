"""Mistakes and their reasons in plain words."""

from __future__ import annotations

from collections.abc import Mapping

from referee.analysis.mistakes import Cause, Mistake, Reason
from referee.rules import Side
from referee.words import Listed, Message, Plural, Words

# Translators: The coach says how a win comes about. {winner} and {loser} are names.
_AT_ONCE = {
    Cause.OPEN_LINE: Message("{winner} had a line to complete, in column {column}."),
    Cause.MISSED_THREAT: Message(
        "{winner} threatened to complete a line in column {column}, and {loser} did not block it."
    ),
    Cause.PLAYED_UNDER: Message("This disc lets {winner} play on top of it, in column {column}, and complete a line."),
    Cause.TWO_THREATS: Message(
        "{winner} had two threats at once, in columns {columns}, and this move leaves one open."
    ),
    Cause.OTHER: Message("This move brings a line for {winner} into place."),
}
_IN_THE_END = {
    Cause.PLAYED_UNDER: Message(
        "In the end {loser} has to play in column {column}, which lets {winner} play on top and win."
    ),
    Cause.TWO_THREATS: Message(
        "It leads to two threats at once, in columns {columns}, and {loser} can block only one."
    ),
}
_NO_WAY_OUT = Message("In the end, every move that {loser} has leaves {winner} a line to complete.")


def say_mistake(mistake: Mistake, names: Mapping[Side, str]) -> Words:
    """Says in one line what a ply has cost."""
    values = {"number": mistake.number, "player": names[mistake.played.side], "winner": names[mistake.winner]}
    is_missed = mistake.winner is mistake.played.side
    if is_missed and mistake.moves == 1:
        return Message("Move {number}: {player} could have won at once.", **values)
    if is_missed:
        return Plural(
            "Move {number}: {player} missed a win in {count} move.",
            "Move {number}: {player} missed a win in {count} moves.",
            mistake.moves,
            **values,
        )
    if mistake.moves <= 1:
        return Message("Move {number}: {player} let {winner} win at once.", **values)
    return Plural(
        "Move {number}: {player} let {winner} force a win in {count} move.",
        "Move {number}: {player} let {winner} force a win in {count} moves.",
        mistake.moves,
        **values,
    )


def say_reason(why: Reason, names: Mapping[Side, str]) -> Words:
    """Says how the win comes about."""
    winner = why.mistake.winner
    message = _AT_ONCE[why.cause] if why.mistake.moves <= 1 else _IN_THE_END.get(why.cause, _NO_WAY_OUT)
    where = {"column": why.columns[0], "columns": Listed(why.columns)} if why.columns else {}
    return message.format(winner=names[winner], loser=names[winner.other], **where)
