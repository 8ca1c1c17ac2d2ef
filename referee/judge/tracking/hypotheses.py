"""One history that may be the true one, and its score."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from referee.judge.tracking.history import History
from referee.judge.tracking.likelihood import EACH, Likelihood, codes
from vision.arrays import Array


@dataclass(frozen=True, eq=False)
class Hypothesis:
    history: History
    were: Array  # what it says that each cell held in its reference
    banked: float = 0  # the evidence of older references
    score: float = 0


def ranked(hypotheses: list[Hypothesis], likelihood: Likelihood, given: History) -> list[Hypothesis]:
    scored = []
    for hypothesis, fit in zip(hypotheses, _fits(hypotheses, likelihood).sum(axis=1).tolist(), strict=True):
        score = hypothesis.banked + fit - hypothesis.history.cost - hypothesis.history.price_of_denying(given)
        scored.append(Hypothesis(hypothesis.history, hypothesis.were, hypothesis.banked, score))
    return sorted(scored, key=lambda hypothesis: -hypothesis.score)


def renewed(hypotheses: list[Hypothesis], likelihood: Likelihood, which: Array, news_t: Array) -> list[Hypothesis]:
    """These cells have new references. What the old ones said is banked."""
    before, were = _fits(hypotheses, likelihood), np.array([hypothesis.were for hypothesis in hypotheses])
    fresh = likelihood.renew(which, news_t, codes(hypotheses[0].history.board) != hypotheses[0].were)
    hypotheses = [
        replace(hypothesis, were=np.where(which, codes(hypothesis.history.board), hypothesis.were))
        for hypothesis in hypotheses
    ]
    # Where the old reference's reading is kept, it now speaks of what each hypothesis says is there.
    gained = (
        likelihood.reference[EACH, np.array([r.were for r in hypotheses])] - likelihood.reference[EACH, were] * ~fresh
    )
    banked = ((before - _fits(hypotheses, likelihood) + gained) * which).sum(axis=1)
    return [
        replace(hypothesis, banked=hypothesis.banked + more - banked[0])
        for hypothesis, more in zip(hypotheses, banked, strict=True)
    ]


def _fits(hypotheses: list[Hypothesis], likelihood: Likelihood) -> Array:
    return likelihood.of(np.array([codes(r.history.board) for r in hypotheses]), np.array([r.were for r in hypotheses]))
