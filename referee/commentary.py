"""Calls and statuses in plain words."""

from __future__ import annotations

from collections.abc import Iterable

from referee.judge import Call, Foul, FoulKind, Joined, MatchEnd, Move, Pop, Resumed, RoundEnd, Status
from referee.players import Lineup
from referee.rules import Match, Outcome, Result, Side

STATUS_WORDS = {
    Status.SEARCHING: "Looking for the frame. Point the camera so that all 42 holes are in the picture.",
    Status.WATCHING: "Watching.",
    Status.BLOCKED: "Part of the frame can't be seen. Any moves will be called when it shows again.",
    Status.TOO_DARK: "Too dark to see the discs. Put a light on the frame.",
    Status.CAMERA_LOST: "The camera has stopped. Check its lead; the game goes on when it is back.",
    Status.HELD: "Play is held until the foul is put right.",
    Status.UNEXPLAINED: (
        "The discs don't follow from the last position. Step away from the frame and put them right, "
        "play on to let them stand, or empty the frame to restart."
    ),
    Status.PLEASE_EMPTY: "These discs are not a game under way. Empty the frame to start.",
    Status.ROUND_OVER: "The round is over. Empty the frame to play again.",
}
_PLAY_ON = "play on to let it stand, or empty the frame to restart."
_FOUL_WORDS = {
    FoulKind.OUT_OF_TURN: "{who} played twice, in {where}. Take the disc out, " + _PLAY_ON,
    FoulKind.DISC_REMOVED: "The top disc of {where} has gone. Put it back, " + _PLAY_ON,
    FoulKind.FLOATING_DISC: "A disc has jammed in {where}. Tap the frame so that it falls.",
    FoulKind.FULL_COLUMN: "There is no room in {where}. Take the disc off and play it in another.",
    FoulKind.BOARD_SHIFTED: "Discs have shifted in {where}. Put them back, " + _PLAY_ON,
    FoulKind.MOVE_AFTER_END: "The disc in {where} came after the end. The result stands. Empty the frame to restart.",
}


def say(call: Call, lineup: Lineup) -> str:
    """`lineup` has noted the call already."""
    match call:
        case Joined(position):
            return (
                f"Joining a game under way, with {position.count()} {'disc' if position.count() == 1 else 'discs'} in."
            )
        case Move(player, column, inferred) | Pop(player, column, inferred):
            action = "drops in" if isinstance(call, Move) else "pops"
            doubt = " (Out of sight, so the order is a guess.)" if inferred else ""
            return f"{lineup.last_played(player)} {action} column {column}.{doubt}"
        case Foul(kind, cells, player):
            columns = sorted({cell.column for cell in cells})
            where = f"{'columns' if columns[1:] else 'column'} {_listed(map(str, columns))}"
            return _FOUL_WORDS[kind].format(who=player and _listed(lineup.names(player)), where=where)
        case Resumed():
            return (
                "The players have let it stand. The round goes on, as irregular."
                if call.irregular
                else "All is in order. Play on."
            )
        case RoundEnd(outcome):
            return _say_outcome(outcome, lineup)
        case MatchEnd(winner):
            return f"{_wins(winner, lineup)} the match!"


def say_score(match: Match, lineup: Lineup) -> str:
    score = ", ".join(f"{_listed(lineup.names(side))} {match.wins(side)}" for side in Side)
    return f"{score} (first to {match.first_to})" if match.first_to else score


def _say_outcome(outcome: Outcome, lineup: Lineup) -> str:
    if outcome.winner is None:
        return "It's a draw." if outcome.result is Result.DRAW else "The frame was emptied, so the round is abandoned."
    lines = []
    for first, *_, last in outcome.lines:
        if first.column == last.column:
            lines.append(f"up column {first.column}")
        else:
            way = f"along row {first.row}" if first.row == last.row else "on the diagonal"
            lines.append(f"{way} from column {first.column} to {last.column}")
    return f"{_wins(outcome.winner, lineup)}, {_listed(lines)}!"


def _wins(side: Side, lineup: Lineup) -> str:
    names = lineup.names(side)
    return f"{_listed(names)} {'win' if names[1:] else 'wins'}"


def _listed(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last
