"""Says why a ply is a good one, in a child's words."""

from __future__ import annotations

from referee.rules import Ply, Round
from referee.rules.tactics import loses, plies_of, wins_for
from referee.sheet.colour_words import say_colour
from referee.words import Message, Words
from vision.colours import Colour

_MIDDLE_COLUMNS = (3, 4, 5)


def reason_for(round_: Round, ply: Ply, rivals_colour: Colour | None) -> Words:
    """Gives the first reason that holds, of those that anyone can check on the board."""
    # Translators: {move} is "Column 4" or "Popping column 4", and {rival} a colour or "the other side".
    rival = say_colour(rivals_colour.name) if rivals_colour else Message("the other side")
    move = (Message("Popping column {column}") if ply.pop else Message("Column {column}")).format(column=ply.column)
    is_five = round_.variant.line_length == 5
    side = ply.side
    after = round_.play(ply)
    if after.outcome and after.outcome.winner is side:
        reason = Message("{move} makes your five!") if is_five else Message("{move} makes your four!")
    elif threats := wins_for(round_, side.other):
        if len(wins_for(after, side.other).keys() & threats.keys()) == len(threats):
            reason = Message("{move} is as good as any. Watch {rival}'s discs!")
        else:
            reason = Message("{move} stops {rival}'s five.") if is_five else Message("{move} stops {rival}'s four.")
    elif len(wins := wins_for(after, side)) > 1:
        reason = Message("{move} gives you two ways to win.")
    elif wins and is_five:
        reason = Message("{move} nearly makes your five, so {rival} has to stop you.")
    elif wins:
        reason = Message("{move} nearly makes your four, so {rival} has to stop you.")
    elif traps := [each for each in plies_of(round_, side) if not each.pop and each != ply and loses(round_, each)]:
        safe = Message("{move} is safe. Keep out of column {column}: {rival} could win there next.")
        return safe.format(move=move, column=traps[0].column, rival=rival)
    elif ply.pop or ply.column not in _MIDDLE_COLUMNS:
        reason = Message("{move} will help you most later on.")
    elif is_five:
        reason = Message("{move} is in the middle, where most fives are made.")
    else:
        reason = Message("{move} is in the middle, where most fours are made.")
    return reason.format(move=move, rival=rival)
