"""Says how a match stands: who plays whom, with which colour, whose turn it is, and who has won."""

from __future__ import annotations

from collections.abc import Sequence

from referee.rules import Outcome, Ply, Result, Side
from referee.rules.position import CellLine
from referee.sheet.colour_words import say_colour
from referee.sheet.lineup import Lineup, spoken_names
from referee.sheet.players import Team
from referee.sheet.scoresheet import Scoresheet
from referee.words import Listed, Message, Plural, Sentences, Words

VARIANT_WORDS = {"classic": Message("Four in a Row"), "five": Message("Five in a Row"), "pop-out": Message("Pop Out")}


def say_side(side: Side, lineup: Lineup) -> Words:
    return Listed(lineup.names(side))


def say_pairing(teams: Sequence[Team]) -> Words:
    """Names the two teams, as in "Ann against Ben"."""
    first, second = map(Listed, spoken_names(teams))
    return Message("{first} against {second}", first=first, second=second)


def as_sentence(headline: Words) -> Words:
    """Gives a headline, which has no full stop, as a sentence that can be spoken or followed by another."""
    # Translators: This only adds a full stop, as to "Ann to play".
    return Message("{headline}.", headline=headline)


def say_score(sheet: Scoresheet) -> Words:
    first, second = (say_side(side, sheet.lineup) for side in Side)
    first_wins, second_wins = map(sheet.match.wins, Side)
    score = Message("{first} {first_wins}, {second} {second_wins}").format(
        first=first, first_wins=first_wins, second=second, second_wins=second_wins
    )
    # Translators: {score} is "Ann 1, Ben 0". The first side with {wins} wins takes the match.
    return Message("{score} (first to {wins})", score=score, wins=sheet.first_to) if sheet.first_to else score


def say_colours(lineup: Lineup) -> Words:
    """Says who has which colour, as far as that is known."""
    ties = [(lineup.names(side), colour) for side in Side if lineup.players(side) and (colour := lineup.colour(side))]
    return Sentences(
        *(
            Plural(
                "{who} has {colour}.",
                "{who} have {colour}.",
                len(names),
                who=Listed(names),
                colour=say_colour(colour.name),
            )
            for names, colour in ties
        )
    )


def say_missing_colour(lineup: Lineup) -> Words | None:
    """Warns the host if a colour was named for a team, and neither side's discs have it."""
    if lineup.seating.swapped or not (name := lineup.missing_colour):
        return None
    missing = Message("No discs are {colour}.", colour=say_colour(name))
    return Sentences(missing, say_colours(lineup), Message("If that is wrong, swap their colours."))


def say_turn(sheet: Scoresheet) -> Words:
    """Says who is to play or to start, as a headline."""
    lineup = sheet.lineup
    if sheet.position.turn:
        # Translators: The headline on the TV, so keep it short. {name} is one player, or a colour.
        return Message.in_context("headline", "{name} to play", name=lineup.to_play(sheet.position.turn))
    if sheet.under_way:
        return Message("Either side may play")
    if sheet.due_to_start:
        return Message("{name} to start", name=lineup.to_play(sheet.due_to_start))
    if lineup.teams:
        return Message("{name} to start", name=spoken_names(lineup.teams)[0][0])
    return Message("Either side may start")


def say_wish(ply: Ply) -> Words:
    """Asks, as a headline, for the referee's own disc to be played for it."""
    wish = Message("Pop mine out of column {column}") if ply.pop else Message("Drop mine in column {column}")
    return wish.format(column=ply.column)


def say_outcome(outcome: Outcome, lineup: Lineup) -> Words:
    """Announces how a round has ended, with the winning lines if the outcome has them."""
    if outcome.winner is None:
        return Message("It's a draw.") if outcome.result is Result.DRAW else Message("The round is abandoned.")
    names = lineup.names(outcome.winner)
    if not outcome.lines:
        return Plural("{who} wins the round!", "{who} win the round!", len(names), who=Listed(names))
    lines = Listed(map(say_line, outcome.lines))
    # Translators: {lines} says where, as "up column 3" does.
    return Plural("{who} wins, {lines}!", "{who} win, {lines}!", len(names), who=Listed(names), lines=lines)


def say_line(line: CellLine) -> Words:
    """Says where a winning line lies."""
    first = line[0]
    last = line[-1]
    if first.column == last.column:
        return Message("up column {column}", column=first.column)
    if first.row == last.row:
        return Message(
            "along row {row} from column {first} to {last}", row=first.row, first=first.column, last=last.column
        )
    return Message("on the diagonal from column {first} to {last}", first=first.column, last=last.column)


def say_doubted(outcome: Outcome, lineup: Lineup) -> Words:
    """Announces a round's end of which the referee is not sure."""
    if outcome.winner:
        names = lineup.names(outcome.winner)
        return Plural(
            "It looks as if {who} has won. Please check.",
            "It looks as if {who} have won. Please check.",
            len(names),
            who=Listed(names),
        )
    if outcome.result is Result.DRAW:
        return Message("It looks like a draw. Please check.")
    return Message("That round may have been won. Please check.")


def say_match_won(winner: Side, sheet: Scoresheet) -> Words:
    names = sheet.lineup.names(winner)
    if sheet.doubt:
        return Plural(
            "It looks as if {who} has won the match. Please check.",
            "It looks as if {who} have won the match. Please check.",
            len(names),
            who=Listed(names),
        )
    return Plural("{who} wins the match!", "{who} win the match!", len(names), who=Listed(names))
