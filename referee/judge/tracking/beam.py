"""Keeps the best few hypotheses, as a speech decoder keeps candidate sentences."""

from __future__ import annotations

import numpy as np

from referee.judge import tuning
from referee.judge.board import ARRIVALS, DEPARTURES, FRESH_STARTS, Board, Kind
from referee.judge.tracking.explaining import Explainer
from referee.judge.tracking.history import History
from referee.judge.tracking.hypotheses import Hypothesis, ranked
from referee.judge.tracking.likelihood import Likelihood
from referee.judge.tracking.proposals import proposals
from referee.rules import Side

_EXTENDED = 3  # of the best hypotheses, in each search


def search(hypotheses: list[Hypothesis], likelihood: Likelihood, explainer: Explainer) -> list[Hypothesis]:
    """Scored afresh and extended to the boards that now seem likely, the best first."""
    given = explainer.given
    hypotheses = ranked(hypotheses, likelihood, given)
    as_given = [hypothesis for hypothesis in hypotheses if hypothesis.history.events == given.events][:1]
    near = _in_beam(hypotheses)[:_EXTENDED]
    sources = near + [hypothesis for hypothesis in as_given if hypothesis not in near]
    children = [child for source in sources for child in proposals(source, likelihood, explainer)]
    children = [child for child in children if _is_testable(child.history, given)]
    # Of two that have come to the same board and turn, the worse can never catch up.
    best: dict[tuple[Board, Side | None], Hypothesis] = {}
    for hypothesis in ranked(hypotheses + children, likelihood, given) if children else hypotheses:
        if hypothesis.history.events or not children:
            best.setdefault((hypothesis.history.board, hypothesis.history.turn), hypothesis)
    kept = _in_beam(list(best.values()))
    return kept + [
        hypothesis for hypothesis in as_given if all(hypothesis.history is not each.history for each in kept)
    ]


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


def _in_beam(hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """One that trails far must go. Else it could foretell a change, and never pay for the time that it was wrong."""
    return [
        hypothesis
        for hypothesis in hypotheses[: tuning.MOST_HYPOTHESES]
        if hypothesis.score > hypotheses[0].score - tuning.BEAM
    ]
