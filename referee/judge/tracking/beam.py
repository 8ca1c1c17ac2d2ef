"""Keeps the best few hypotheses, as a speech decoder keeps candidate sentences."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from referee.judge import tuning
from referee.judge.board import Board
from referee.judge.tracking.explaining import Explainer
from referee.judge.tracking.history import History
from referee.judge.tracking.likelihood import Likelihood
from referee.judge.tracking.proposals import Proposer
from referee.rules import Side

_EXTENDED = 3  # of the best hypotheses, in each search


class Hypothesis(NamedTuple):
    history: History
    score: float  # in nats: its evidence, less its surprise


def ranked(histories: list[History], likelihood: Likelihood, given: History) -> list[Hypothesis]:
    fits = likelihood.of(np.array([history.story for history in histories])).tolist()
    scored = (
        Hypothesis(history, fit - history.cost - history.price_of_denying(given))
        for history, fit in zip(histories, fits, strict=True)
    )
    return sorted(scored, key=lambda hypothesis: -hypothesis.score)


def search(histories: list[History], explainer: Explainer, proposer: Proposer) -> list[Hypothesis]:
    """Scored afresh and extended to the boards that now seem likely, the best first."""
    given, likelihood = explainer.given, explainer.likelihood
    hypotheses = ranked(histories, likelihood, given)
    as_given = [hypothesis for hypothesis in hypotheses if hypothesis.history.events == given.events][:1]
    near = [each for each in hypotheses[:_EXTENDED] if each.score > hypotheses[0].score - tuning.BEAM / 2]
    sources = dict.fromkeys(history for history, _ in near + as_given)
    children = [child for child in proposer.children(sources, explainer) if child not in histories]
    if children:
        hypotheses = ranked(children, likelihood, given) + [each for each in hypotheses if each.history.events]
    # Of two that have come to the same board and turn, the worse can never catch up.
    best: dict[tuple[Board, Side | None], Hypothesis] = {}
    for hypothesis in sorted(hypotheses, key=lambda hypothesis: -hypothesis.score):
        best.setdefault((hypothesis.history.board, hypothesis.history.turn), hypothesis)
    kept = _in_beam(list(best.values()))
    return kept + [hypothesis for hypothesis in as_given if hypothesis not in kept]


def _in_beam(hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """One that trails far must go. Else it could foretell a change, and never pay for the time that it was wrong."""
    return [
        hypothesis
        for hypothesis in hypotheses[: tuning.MOST_HYPOTHESES]
        if hypothesis.score > hypotheses[0].score - tuning.BEAM
    ]
