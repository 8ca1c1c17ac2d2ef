"""What anyone can see one turn ahead."""

from __future__ import annotations

from dataclasses import replace

from referee.rules import Ply, Round, Side


def plies_of(round_: Round, side: Side) -> list[Ply]:
    """Gives the plies that a side could play, if it were that side's turn."""
    return with_turn(round_, side).legal_plies()


def wins_for(round_: Round, side: Side) -> dict[Ply, Round]:
    """Gives each ply with which a side would win at once if it were its turn, and the round after that."""
    turned = with_turn(round_, side)
    afters = {ply: turned.play(ply) for ply in turned.legal_plies()}
    return {ply: after for ply, after in afters.items() if after.outcome and after.outcome.winner is side}


def loses(round_: Round, ply: Ply) -> bool:
    """Whether a ply loses the round, at once or to the next ply."""
    after = round_.play(ply)
    return after.outcome.winner is ply.side.other if after.outcome else bool(wins_for(after, ply.side.other))


def blocks(round_: Round, side: Side) -> list[Ply]:
    """Gives the drops into a cell in which the other side would win."""
    threats = wins_for(round_, side.other)
    return [ply for ply in plies_of(round_, side) if not ply.pop and ply._replace(side=side.other) in threats]


def with_turn(round_: Round, side: Side) -> Round:
    """Gives the round as if it were that side's turn."""
    return replace(round_, positions=(*round_.positions[:-1], replace(round_.position, turn=side)))


def before_ply(round_: Round, number: int) -> Round:
    """Gives the round as it stood before its ply with this number, counted from 1."""
    earlier = replace(round_, positions=round_.positions[:number], plies=round_.plies[: number - 1], outcome=None)
    return with_turn(earlier, round_.plies[number - 1].side)
