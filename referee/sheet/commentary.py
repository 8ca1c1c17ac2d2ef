"""Words each call and each correction."""

from __future__ import annotations

from referee.rules import Ply, Result
from referee.sheet.calls import (
    Call,
    CarriedOver,
    ColoursSeen,
    Doubt,
    Foul,
    Hint,
    Joined,
    MatchEnd,
    MatchStart,
    Move,
    NoWin,
    Pop,
    Resumed,
    RoundEnd,
    RoundStart,
    Unclaimed,
)
from referee.sheet.colour_words import say_colour
from referee.sheet.corrections import (
    Amendment,
    Award,
    Change,
    Decide,
    DeclareDraw,
    Entry,
    Rename,
    Resign,
    Respelt,
    Restart,
    SwapSides,
    Undo,
)
from referee.sheet.foul_words import columns_of, say_foul
from referee.sheet.headlines import (
    VARIANT_WORDS,
    as_sentence,
    say_colours,
    say_doubted,
    say_match_won,
    say_outcome,
    say_pairing,
    say_side,
    say_turn,
)
from referee.sheet.hints import reason_for
from referee.sheet.lineup import Lineup
from referee.sheet.scoresheet import Scoresheet
from referee.words import Listed, Message, Plural, Sentences, Words

# Translators: These name what an undo takes back. They stand after a colon, as in "Undone: the restart."
_UNDOABLE_WORDS: dict[type, Words] = {
    Resumed: Message("letting the discs stand"),
    Restart: Message("the restart"),
    DeclareDraw: Message("the draw"),
    Resign: Message("the resignation"),
    Award: Message("the award"),
    SwapSides: Message("the swap of colours"),
    Rename: Message("the renaming"),
    Decide: Message("the change of result"),
}
_MY_MISTAKE = Message("The referee corrects itself.")


def say(entry: Entry, sheet: Scoresheet) -> Words:
    """Words an entry, given the sheet that has it on already."""
    return _say_amendment(entry, sheet) if isinstance(entry, Amendment) else _say_call(entry, sheet)


def say_undoable(entry: Entry | None, lineup: Lineup) -> Words:
    """Names an entry, for an undo."""
    match entry:
        case Move(player, column):
            return Message("the drop by {who} in column {column}", who=say_side(player, lineup), column=column)
        case Pop(player, column):
            return Message("the pop by {who} of column {column}", who=say_side(player, lineup), column=column)
        case Foul(cells=cells):
            count, columns = columns_of(cells)
            return Plural("the foul in column {columns}", "the foul in columns {columns}", count, columns=columns)
        case Change(number):
            return Message("the change to move {number}", number=number)
    return _UNDOABLE_WORDS.get(type(entry), Message("the last call"))


def say_reason_of(hint: Hint, sheet: Scoresheet) -> str:
    """Words a hint's reason afresh. An imported hint may not fit its position, and then keeps its stored reason."""
    ply = Ply(hint.player, hint.column, hint.pop)
    if not (sheet.round and sheet.round.allows(ply)):
        return hint.reason
    return reason_for(sheet.round, ply, sheet.lineup.colour(hint.player.other))


def _say_call(call: Call, sheet: Scoresheet) -> Words:
    lineup = sheet.lineup
    match call:
        case MatchStart():
            return _say_start(call, lineup)
        case ColoursSeen(colours):
            seen = Listed(say_colour(colour.name) for colour in colours if colour)
            return Message("Discs seen: {colours}.", colours=seen) if seen else Message("Discs seen: none.")
        case RoundStart() | Unclaimed():
            return _say_frame(sheet)
        case CarriedOver():
            return Message("What has been played since belongs to the next match.")
        case Joined():
            return _say_joined(call)
        case Move() | Pop():
            return _say_ply(call, lineup)
        case Foul():
            return say_foul(call, lineup)
        case Resumed(None):
            return Message("All is in order.") if sheet.outcome else Message("All is in order. Play on.")
        case Resumed():
            return Message("The discs stand as they lie. The round goes on, as irregular.")
        case NoWin() | Hint() | Doubt() | RoundEnd() | MatchEnd():
            return _say_verdict(call, sheet)


def _say_start(start: MatchStart, lineup: Lineup) -> Words:
    game: Words = VARIANT_WORDS[start.variant.name]
    if start.first_to:
        # Translators: The first side with {wins} wins takes the match.
        game = Message("{game}, first to {wins}", game=game, wins=start.first_to)
    if lineup.teams:
        return Message("A new match of {game}: {pairing}.", game=game, pairing=say_pairing(lineup.teams))
    return Message("A new match of {game}.", game=game)


def _say_frame(sheet: Scoresheet) -> Words:
    """Says what the frame holds at the start of a round. A pair that has yet to play is told its colours."""
    colours = None if sheet.rounds else say_colours(sheet.lineup)
    if sheet.outcome and sheet.outcome.result is not Result.ABANDONED:
        return Message("The result stands. Empty the frame to play again.")
    if sheet.unclaimed:
        return Sentences(Message("The discs in the frame count for nobody. Empty it to start."), colours)
    return Sentences(Message("The frame is empty."), colours, as_sentence(say_turn(sheet)))


def _say_joined(joined: Joined) -> Words:
    count = joined.position.count()
    if joined.corrected and count:
        return Sentences(
            _MY_MISTAKE, Plural("The frame has {count} disc in.", "The frame has {count} discs in.", count)
        )
    if joined.corrected:
        return Sentences(_MY_MISTAKE, Message("The frame has no discs in."))
    if not count:
        return Message("Joining a game under way, with no discs in.")
    return Plural(
        "Joining a game under way, with {count} disc in.", "Joining a game under way, with {count} discs in.", count
    )


def _say_ply(ply: Move | Pop, lineup: Lineup) -> Words:
    is_drop = isinstance(ply, Move)
    action = Message("{name} drops in column {column}.") if is_drop else Message("{name} pops column {column}.")
    played = action.format(name=lineup.last_played(ply.player), column=ply.column)
    if ply.entered:
        return Sentences(played, Message("(Entered by hand.)"))
    if ply.inferred:
        return Sentences(played, Message("(Out of sight, so the order is a guess.)"))
    return played


def _say_verdict(call: NoWin | Hint | Doubt | RoundEnd | MatchEnd, sheet: Scoresheet) -> Words:
    lineup = sheet.lineup
    match call:
        case NoWin(player):
            no_win = Message("A foul made that line, so it is no win for {who}. The host may award the round.")
            return no_win.format(who=say_side(player, lineup))
        case Hint(player):
            return Sentences(Message("A hint for {name}.", name=lineup.to_play(player)), say_reason_of(call, sheet))
        case Doubt(()):
            return Message("All the discs have now been seen.")
        case Doubt(cells):
            count, columns = columns_of(cells)
            return Plural(
                "The camera could not see column {columns} well.",
                "The camera could not see columns {columns} well.",
                count,
                columns=columns,
            )
        case RoundEnd(outcome):
            return say_doubted(outcome, lineup) if sheet.doubt else say_outcome(outcome, lineup)
        case MatchEnd(winner):
            return say_match_won(winner, sheet)


def _say_amendment(amendment: Amendment, sheet: Scoresheet) -> Words:
    lineup = sheet.lineup
    match amendment:
        case Undo():
            return _say_undo(amendment, sheet)
        case Change(number, column, pop=True):
            return Message("Move {number} is changed to a pop of column {column}.", number=number, column=column)
        case Change(number, column):
            return Message("Move {number} is changed to a drop in column {column}.", number=number, column=column)
        case Restart():
            return Message("The players restart the round. Empty the frame.")
        case DeclareDraw():
            return Message("A draw is declared on the full grid.")
        case Resign(player):
            return Plural("{who} resigns.", "{who} resign.", len(lineup.names(player)), who=say_side(player, lineup))
        case Award(player):
            return Message("The host awards the round to {who}.", who=say_side(player, lineup))
        case SwapSides() | Rename() | Respelt():
            return _say_reseating(amendment, lineup)
        case Decide():
            return _say_decision(amendment, lineup)


def _say_undo(undo: Undo, sheet: Scoresheet) -> Words:
    call = say_undoable(sheet.undone, sheet.lineup)
    if undo.by_referee:
        # Translators: {call} is a name such as "the drop by Ann in column 3". Put it after a colon if it needs a case.
        return Sentences(_MY_MISTAKE, Message("It takes back {call}.", call=call))
    return Sentences(Message("Undone: {call}.", call=call), None if sheet.outcome else as_sentence(say_turn(sheet)))


def _say_reseating(amendment: SwapSides | Rename | Respelt, lineup: Lineup) -> Words:
    is_rename = isinstance(amendment, Rename)
    if isinstance(amendment, SwapSides):
        return Sentences(Message("The players swap colours."), say_colours(lineup))
    if not lineup.teams:
        return Message("The players are renamed.") if is_rename else Message("A name is respelt.")
    news = Message("The players are renamed: {pairing}.") if is_rename else Message("A name is respelt: {pairing}.")
    return news.format(pairing=say_pairing(lineup.teams))


def _say_decision(decision: Decide, lineup: Lineup) -> Words:
    number = decision.number
    if decision.winner:
        who = say_side(decision.winner, lineup)
        return Message("The host rules that round {number} goes to {who}.", number=number, who=who)
    if decision.result is Result.DRAW:
        return Message("The host rules that round {number} is a draw.", number=number)
    return Message("The host rules that round {number} is void.", number=number)
