"""How the referee gets from what it has said to what it now believes, in calls that any client can follow."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from referee.judge.rulings.ruling import Ruling
from referee.rules import Position
from referee.sheet import Doubt, Entry, Foul, Joined, Move, Pop, RoundStart, Scoresheet, Undo
from referee.sheet.corrections import Reseating


def retraction(said: Scoresheet, meant: Scoresheet) -> tuple[Entry, ...]:
    """Gives the entries that turn the sheet as it was `said` into the one that is `meant`.

    They undo as little as will do, and call the rest afresh. What lies past an undo's reach is stated again.
    """
    if said.round is None:
        return _called(Ruling(said), list(meant.undo_chain()), restate=True) if meant.round else ()
    as_said = Ruling(said, faint=frozenset(meant.doubt))
    chain = list(meant.undo_chain())
    undone = list(_undoings(as_said))
    if not (said.outcome or said.foul) and any(
        isinstance(each.last, Move) and each.last.inferred for each in said.undo_chain()
    ):
        # One guess at the order of hidden moves is not worth taking back for another.
        same = (n for n, link in enumerate(chain) if link.position.stacks == said.position.stacks and not link.foul)
        if (index := next(same, None)) is not None and chain[index].position.turn is not said.position.turn:
            return _called(as_said, chain[: index + 1], restate=True)
    standings = [_standing(link) for link in chain]
    for ruling in undone:
        if (standing := _standing(ruling.sheet)) in standings:
            return _called(ruling, chain[: standings.index(standing) + 1])
    if said.outcome and meant.outcome and said.outcome.winner is meant.outcome.winner:
        return ()
    open_ = next((each for each in undone if not (each.sheet.outcome or each.sheet.foul)), None)
    if open_ is None:  # a person has ended the round
        return ()
    # No ply that has been called, and stands, is called a second time.
    plies = sum(open_.sheet.lineup.turns)
    known = (n for n, link in enumerate(chain) if not (link.outcome or link.foul) and sum(link.lineup.turns) <= plies)
    return _called(open_, chain[: next(known, len(chain)) + 1], restate=True)


def _undoings(ruling: Ruling) -> Iterator[Ruling]:
    """Yields the ruling as it is, and then with one more of the referee's own calls taken back each time."""
    yield ruling
    while is_referees(ruling.sheet.last_call):
        ruling = ruling.write(Undo(by_referee=True))
        yield ruling


def is_referees(entry: Entry | None) -> bool:
    """Whether the referee may take this entry back.

    A `Resumed` is left out, since a client undoes only moves and fouls.
    """
    return isinstance(entry, Foul) or (isinstance(entry, Move | Pop) and not entry.entered)


def _standing(sheet: Scoresheet) -> tuple[Position, Foul | None, bool, bool]:
    """Gives all that two sheets must share for play to go on alike from either."""
    return sheet.position, sheet.foul, sheet.irregular, sheet.outcome is None


def _called(ruling: Ruling, chain: list[Scoresheet], *, restate: bool = False) -> tuple[Entry, ...]:
    """Gives the calls that lead from the last of these sheets to the first.

    With `restate`, they begin by stating the last one's position.
    """
    if restate:
        start = chain[-1].position
        known = ruling.sheet.round is not None
        regular = ruling.sheet.irregular and not chain[-1].irregular
        opener = chain[0].lineup.opener
        was_false = ruling.sheet.lineup.opener not in (None, opener)  # the disc that tied the names
        joined = Joined(start, corrected=known, regular=regular, opener=opener if was_false else None)
        if (round_ := chain[-1].round) and round_.plies and not round_.barred:
            joined = replace(joined, start=replace(round_.positions[0], turn=None), plies=round_.plies)
        if ruling.sheet.doubt != chain[-1].doubt:
            ruling = ruling.write(Doubt(chain[-1].doubt))
        ruling = ruling.write(joined if known or start.count() else RoundStart())
    later = (link.last for link in reversed(chain[:-1]))
    return ruling.write(*(entry for entry in later if entry and not isinstance(entry, Reseating))).calls
