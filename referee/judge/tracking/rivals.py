"""A history among its rivals, and its score."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from referee.judge.tracking.history import History
from referee.judge.tracking.likelihood import EACH, Likelihood, codes
from vision.arrays import Array


@dataclass(frozen=True, eq=False)
class Rival:
    history: History
    were: Array  # what it says that each cell held in its reference
    banked: float = 0  # the evidence of older references
    score: float = 0


def ranked(rivals: list[Rival], likelihood: Likelihood, given: History) -> list[Rival]:
    scored = []
    for rival, fit in zip(rivals, _fits(rivals, likelihood).sum(axis=1).tolist(), strict=True):
        score = rival.banked + fit - rival.history.cost - rival.history.price_of_denying(given)
        scored.append(Rival(rival.history, rival.were, rival.banked, score))
    return sorted(scored, key=lambda rival: -rival.score)


def renewed(rivals: list[Rival], likelihood: Likelihood, which: Array, news_t: Array) -> list[Rival]:
    """These cells have new references. What the old ones said is banked."""
    before, were = _fits(rivals, likelihood), np.array([rival.were for rival in rivals])
    fresh = likelihood.renew(which, news_t, codes(rivals[0].history.board) != rivals[0].were)
    rivals = [replace(rival, were=np.where(which, codes(rival.history.board), rival.were)) for rival in rivals]
    # Where the old reference's look is kept, it now speaks of what each rival says is there.
    gained = likelihood.reference[EACH, np.array([r.were for r in rivals])] - likelihood.reference[EACH, were] * ~fresh
    banked = ((before - _fits(rivals, likelihood) + gained) * which).sum(axis=1)
    return [replace(rival, banked=rival.banked + more - banked[0]) for rival, more in zip(rivals, banked, strict=True)]


def _fits(rivals: list[Rival], likelihood: Likelihood) -> Array:
    return likelihood.of(np.array([codes(r.history.board) for r in rivals]), np.array([r.were for r in rivals]))
