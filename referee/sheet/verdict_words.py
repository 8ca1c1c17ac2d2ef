"""Says what a photo of a game settles."""

from __future__ import annotations

from collections.abc import Mapping

from referee.rules import Side
from referee.rules.verdict import Finding, Flaw, Verdict
from referee.sheet.colour_words import say_colour
from referee.sheet.headlines import say_line
from referee.sheet.lineup import Colours
from referee.words import Capitalised, Listed, Message, Words

_FLAWS = {
    Flaw.HANGING_DISC: Message("No game leads here: a disc hangs above a gap."),
    Flaw.TOO_MANY_DISCS: Message("No game leads here: one colour has too many discs."),
    Flaw.TWO_WINNERS: Message("Both colours have four in a row, and a photo can't tell which came first."),
}
_FINDINGS = {
    Finding.UNSURE: Message("It depends on holes that can't be read. Take a photo that shows them."),
    Finding.IN_PLAY: Message("Nobody has four in a row yet."),
    Finding.DRAW: Message("A draw: the frame is full, and nobody has four in a row."),
}


def colour_names(colours: Colours) -> dict[Side, str]:
    """Gives the name of each side's colour, if any of its discs shows."""
    return {side: colour.name for side, colour in zip(Side, colours, strict=True) if colour}


def say_verdict(verdict: Verdict, colours: Mapping[Side, str]) -> Words:
    """Words a verdict, in which the winner goes by the name of their colour."""
    if verdict.winner:
        winner = Capitalised(say_colour(colours[verdict.winner]))
        # Translators: {colour} names the winner, as "Red" does. {lines} says where, as "up column 3" does.
        return Message("{colour} has won, {lines}.", colour=winner, lines=Listed(map(say_line, verdict.lines)))
    return _FLAWS[verdict.flaw] if verdict.flaw else _FINDINGS[verdict.finding]
