"""Entries in plain words."""

from __future__ import annotations

from collections.abc import Iterable

from referee.rules import Cell, Outcome, Ply, Result, Side
from referee.rules.verdict import say_line
from referee.sheet.calls import (
    Call,
    CarriedOver,
    ColoursSeen,
    Doubt,
    Foul,
    FoulKind,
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
from referee.sheet.lineup import Lineup
from referee.sheet.scoresheet import Scoresheet

VARIANT_WORDS = {"classic": "Four in a Row", "five": "Five in a Row", "pop-out": "Pop Out"}
_PLAY_ON = "play on to let it stand, or empty the frame to restart."
_FOUL_WORDS = {
    FoulKind.OUT_OF_TURN: "{who} played twice, in {where}. Take the disc out, " + _PLAY_ON,
    FoulKind.DISC_REMOVED: "The top disc of {where} has gone. Put it back, " + _PLAY_ON,
    FoulKind.FLOATING_DISC: "A disc has jammed in {where}. Tap the frame so that it falls.",
    FoulKind.FULL_COLUMN: "There is no room in {where}. Take the disc off and play it in another.",
    FoulKind.BOARD_SHIFTED: "Discs have shifted in {where}. Put them back, " + _PLAY_ON,
    FoulKind.MOVE_AFTER_END: "The disc in {where} came after the end. The result stands. Empty the frame to restart.",
}
_BRIEF_FOUL_WORDS = {
    FoulKind.OUT_OF_TURN: "{who} played twice.",
    FoulKind.DISC_REMOVED: "Put the disc back in {where}.",
    FoulKind.FLOATING_DISC: "A disc has jammed in {where}.",
    FoulKind.FULL_COLUMN: "There is no room in {where}.",
    FoulKind.BOARD_SHIFTED: "The discs have shifted.",
    FoulKind.MOVE_AFTER_END: "That disc came after the end.",
}
_UNDOABLE_WORDS: dict[type, str] = {
    Resumed: "letting the discs stand",
    Restart: "the restart",
    DeclareDraw: "the draw",
    Resign: "the resignation",
    Award: "the award",
    SwapSides: "the swap of colours",
    Rename: "the renaming",
    Decide: "the change of result",
}
_CARRIED_OVER = "What has been played since belongs to the next match."
_MY_MISTAKE = "The referee corrects itself."


def say(entry: Entry, sheet: Scoresheet) -> str:
    """`sheet` has the entry on it already."""
    return _say_amendment(entry, sheet) if isinstance(entry, Amendment) else _say_call(entry, sheet)


def say_side(side: Side, lineup: Lineup) -> str:
    return listed(lineup.names(side))


def say_score(sheet: Scoresheet) -> str:
    score = ", ".join(f"{say_side(side, sheet.lineup)} {sheet.match.wins(side)}" for side in Side)
    return f"{score} (first to {sheet.first_to})" if sheet.first_to else score


def say_colours(lineup: Lineup) -> str:
    """Who has which, as far as that is known."""
    ties = [(lineup.players(side), colour.name) for side in Side if (colour := lineup.colour(side))]
    return " ".join(f"{listed(names)} {'have' if names[1:] else 'has'} {colour}." for names, colour in ties if names)


def say_missing_colour(lineup: Lineup) -> str | None:
    if lineup.seating.swapped or not (name := lineup.missing_colour):
        return None
    return f"No discs are {name}. {say_colours(lineup)} If that is wrong, swap their colours."


def say_turn(sheet: Scoresheet) -> str:
    if sheet.position.turn:
        return f"{sheet.lineup.to_play(sheet.position.turn)} to play"
    if sheet.under_way:
        return "Either side may play"
    if sheet.due_to_start:
        return f"{sheet.lineup.to_play(sheet.due_to_start)} to start"
    return f"{sheet.lineup.teams[0].names[0]} to start" if sheet.lineup.teams else "Either side may start"


def say_wish(ply: Ply) -> str:
    return f"Pop mine out of column {ply.column}." if ply.pop else f"Drop mine in column {ply.column}."


def say_foul_briefly(foul: Foul, lineup: Lineup) -> str:
    """Words a foul so that it can be read across a garden."""
    who = foul.player and say_side(foul.player, lineup)
    return _BRIEF_FOUL_WORDS[foul.kind].format(who=who, where=say_columns(foul.cells))


def say_outcome(outcome: Outcome, lineup: Lineup) -> str:
    if outcome.winner is None:
        return "It's a draw." if outcome.result is Result.DRAW else "The round is abandoned."
    lines = [say_line(line) for line in outcome.lines]
    return f"{say_wins(outcome.winner, lineup)}{', ' + listed(lines) if lines else ' the round'}!"


def say_doubted(outcome: Outcome, lineup: Lineup, what: str = "") -> str:
    if outcome.winner:
        has = "have" if lineup.names(outcome.winner)[1:] else "has"
        return f"It looks as if {say_side(outcome.winner, lineup)} {has} won{what}. Please check."
    seems = "It looks like a draw" if outcome.result is Result.DRAW else "That round may have been won"
    return f"{seems}. Please check."


def say_match_won(winner: Side, sheet: Scoresheet) -> str:
    if sheet.doubt:
        return say_doubted(Outcome(Result.WIN, winner), sheet.lineup, " the match")
    return f"{say_wins(winner, sheet.lineup)} the match!"


def say_wins(side: Side, lineup: Lineup) -> str:
    return f"{say_side(side, lineup)} {'win' if lineup.names(side)[1:] else 'wins'}"


def say_columns(cells: Iterable[Cell]) -> str:
    columns = sorted({cell.column for cell in cells})
    return f"{'columns' if columns[1:] else 'column'} {listed(map(str, columns))}"


def say_undoable(entry: Entry | None, lineup: Lineup) -> str:
    """Names an entry, for an undo."""
    match entry:
        case Move(player, column):
            return f"the drop by {say_side(player, lineup)} in column {column}"
        case Pop(player, column):
            return f"the pop by {say_side(player, lineup)} of column {column}"
        case Foul(cells=cells):
            return f"the foul in {say_columns(cells)}"
        case Change(number):
            return f"the change to move {number}"
    return _UNDOABLE_WORDS.get(type(entry), "the last call")


def listed(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def _say_call(call: Call, sheet: Scoresheet) -> str:
    lineup = sheet.lineup
    match call:
        case MatchStart(variant, first_to):
            terms = f"{VARIANT_WORDS[variant.name]}, first to {first_to}" if first_to else VARIANT_WORDS[variant.name]
            return f"A new match of {terms}{_between(lineup)}."
        case ColoursSeen(colours):
            return f"Discs seen: {listed([colour.name for colour in colours if colour] or ['none'])}."
        case RoundStart() | Unclaimed() | CarriedOver():
            return _CARRIED_OVER if isinstance(call, CarriedOver) else _say_frame(sheet)
        case Joined(position, corrected):
            discs = f"{position.count() or 'no'} disc{'s' * (position.count() != 1)}"
            return (
                f"{_MY_MISTAKE} The frame has {discs} in."
                if corrected
                else f"Joining a game under way, with {discs} in."
            )
        case Move(player, column, inferred, entered) | Pop(player, column, inferred, entered):
            action = "drops in" if isinstance(call, Move) else "pops"
            how = " (Entered by hand.)" if entered else " (Out of sight, so the order is a guess.)" if inferred else ""
            return f"{lineup.last_played(player)} {action} column {column}.{how}"
        case Foul(kind, cells, player):
            return _FOUL_WORDS[kind].format(who=player and say_side(player, lineup), where=say_columns(cells))
        case Resumed(None):
            return "All is in order." if sheet.outcome else "All is in order. Play on."
        case Resumed():
            return "The discs stand as they lie. The round goes on, as irregular."
        case NoWin(player):
            return (
                f"A foul made that line, so it is no win for {say_side(player, lineup)}. The host may award the round."
            )
        case Hint() | Doubt() | RoundEnd() | MatchEnd():
            return _say_verdict(call, sheet)


def _say_verdict(call: Hint | Doubt | RoundEnd | MatchEnd, sheet: Scoresheet) -> str:
    match call:
        case Hint(player, reason=reason):
            return f"A hint for {sheet.lineup.to_play(player)}. {reason}"
        case Doubt(cells):
            return (
                f"The camera could not see {say_columns(cells)} well." if cells else "All the discs have now been seen."
            )
        case RoundEnd(outcome):
            return say_doubted(outcome, sheet.lineup) if sheet.doubt else say_outcome(outcome, sheet.lineup)
        case MatchEnd(winner):
            return say_match_won(winner, sheet)


def _say_frame(sheet: Scoresheet) -> str:
    """A pair that has yet to play is told its colours."""
    colours = "" if sheet.rounds else say_colours(sheet.lineup)
    if sheet.outcome and sheet.outcome.result is not Result.ABANDONED:
        return "The result stands. Empty the frame to play again."
    if sheet.unclaimed:
        return f"The discs in the frame count for nobody. Empty it to start. {colours}".strip()
    return " ".join(filter(None, ["The frame is empty.", colours, f"{say_turn(sheet)}."]))


def _say_amendment(amendment: Amendment, sheet: Scoresheet) -> str:
    lineup = sheet.lineup
    match amendment:
        case Undo(by_referee):
            what = say_undoable(sheet.undone, lineup)
            undone = f"{_MY_MISTAKE} It takes back {what}." if by_referee else f"Undone: {what}."
            return undone if sheet.outcome or by_referee else f"{undone} {say_turn(sheet)}."
        case Change(number, column, pop):
            return f"Move {number} is changed to a {'pop of' if pop else 'drop in'} column {column}."
        case Restart():
            return "The players restart the round. Empty the frame."
        case DeclareDraw():
            return "A draw is declared on the full grid."
        case Resign(player):
            return f"{say_side(player, lineup)} {'resign' if lineup.names(player)[1:] else 'resigns'}."
        case Award(player):
            return f"The host awards the round to {say_side(player, lineup)}."
        case SwapSides():
            return f"The players swap colours. {say_colours(lineup)}".strip()
        case Rename():
            return f"The players are renamed{_between(lineup)}."
        case Respelt():
            return f"A name is respelt{_between(lineup)}."
        case Decide(number, result, winner):
            verdict = "is a draw" if result is Result.DRAW else "is void"
            return f"The host rules that round {number} {f'goes to {say_side(winner, lineup)}' if winner else verdict}."


def _between(lineup: Lineup) -> str:
    return f": {' against '.join(listed(team.names) for team in lineup.teams)}" if lineup.teams else ""
