"""Keeps the best few rival histories, as a speech decoder keeps rival sentences."""

from __future__ import annotations

import numpy as np

from referee.judge import tuning
from referee.judge.board import ARRIVALS, DEPARTURES, FRESH_STARTS, Board, Kind
from referee.judge.tracking.explaining import Explainer
from referee.judge.tracking.history import History
from referee.judge.tracking.likelihood import Likelihood
from referee.judge.tracking.proposals import proposals
from referee.judge.tracking.rivals import Rival, ranked
from referee.rules import Side

_EXTENDED = 3  # of the best rivals, in each search


def search(rivals: list[Rival], likelihood: Likelihood, explainer: Explainer) -> list[Rival]:
    """Scored afresh and extended to the boards that now seem likely, the best first."""
    given = explainer.given
    rivals = ranked(rivals, likelihood, given)
    as_given = [rival for rival in rivals if rival.history.events == given.events][:1]
    near = _in_beam(rivals)[:_EXTENDED]
    sources = near + [rival for rival in as_given if rival not in near]
    children = [child for source in sources for child in proposals(source, likelihood, explainer)]
    children = [child for child in children if _is_testable(child.history, given)]
    # Of two that have come to the same board and turn, the worse can never catch up.
    best: dict[tuple[Board, Side | None], Rival] = {}
    for rival in ranked(rivals + children, likelihood, given) if children else rivals:
        if rival.history.events or not children:
            best.setdefault((rival.history.board, rival.history.turn), rival)
    kept = _in_beam(list(best.values()))
    return kept + [rival for rival in as_given if all(rival.history is not each.history for each in kept)]


def _is_testable(history: History, given: History) -> bool:
    """Once discs have gone, nothing can show that they were other than was said, or that there was one more.

    Nor can anything show that the camera had gone round before an emptying, or that a disc has gone and come back.
    """
    shared = history.shared_length(given)
    said_t = max((event.before_t for event in given.events[shared:]), default=np.inf)
    guessed, turned, board = False, False, history.up_to(shared).board
    passed = {board}
    for event in history.events[shared:]:
        swept = event.kind in (Kind.EMPTIED, Kind.SHIFTED) and event.before_t > said_t
        swept |= event.kind is Kind.EMPTIED and turned
        board, turned = board.after(event), turned or event.kind is Kind.TURNED
        if swept or (event.kind in DEPARTURES and guessed) or (board in passed and event.kind not in FRESH_STARTS):
            return False
        passed.add(board)
        guessed |= event.kind in ARRIVALS and event.after_t == event.before_t
    return True


def _in_beam(rivals: list[Rival]) -> list[Rival]:
    """One that trails far must go. Else it could foretell a change, and never pay for the time that it was wrong."""
    return [rival for rival in rivals[: tuning.RIVALS] if rival.score > rivals[0].score - tuning.BEAM]
