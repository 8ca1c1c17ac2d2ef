"""The hypotheses that one hypothesis gives rise to: with more events, or with second thoughts about its old ones."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from referee.judge import tuning
from referee.judge.board import EMPTY, PLACES, Board, Changes, Kind
from referee.judge.tracking.explaining import Explainer
from referee.judge.tracking.history import History
from referee.judge.tracking.hypotheses import Hypothesis
from referee.judge.tracking.likelihood import CONTENTS, Likelihood, codes
from referee.judge.tracking.ordering import reordered
from referee.judge.tracking.sightings import index_of
from referee.judge.tracking.targets import targets

_TIE_BREAK = 1e-3
_ANY_CONTENT = np.arange(len(CONTENTS))[:, None]


def proposals(hypothesis: Hypothesis, likelihood: Likelihood, explainer: Explainer) -> Iterator[Hypothesis]:
    history = hypothesis.history
    if not history.events:
        for board in dict.fromkeys([Board(), *targets(Board(), likelihood.reading)]):
            yield from (Hypothesis(way, codes(board)) for way in explainer.ways(history, board))
        return
    # A cell may have changed since its reference, or have been taken for something else all along.
    changed, misread = likelihood.of(_ANY_CONTENT, hypothesis.were).T, likelihood.reading + likelihood.reference
    falls = explainer.falls(history)[:, None] * (_ANY_CONTENT.T > 0)
    falls[:, CONTENTS.index(history.turn or EMPTY)] += _TIE_BREAK  # a disc that can't be seen is of the side to move
    fits = np.maximum(changed, misread - tuning.TAKE_BACK) + falls
    boards = targets(history.board, fits)
    if len(history.board.changes_to(boards[0])) > 1:
        boards += targets(history.board, changed + falls)[:1]
    if len(history.board.mirrored().changes_to(boards[0])) < len(history.board.changes_to(boards[0])):
        boards += targets(history.board.mirrored(), fits)[:1]
    boards = [board for board in dict.fromkeys(boards) if board != history.board]
    for target in boards:
        late = _caught_up(hypothesis, target, likelihood)
        yield from (replace(late, history=way) for way in explainer.ways(history, target))
    for target, amendments in _second_thoughts(history, boards, likelihood, explainer):
        amended = _caught_up(_amended(hypothesis, amendments, target, likelihood), target, likelihood)
        yield from (replace(amended, history=way) for way in explainer.ways(amended.history, target))


def _second_thoughts(
    history: History, boards: list[Board], likelihood: Likelihood, explainer: Explainer
) -> Iterator[tuple[Board, Changes]]:
    """For each board, what the history may have had wrong."""
    refilled = tuple((cell, EMPTY) for cell in explainer.fallen_into(history))
    for target in [*boards, history.board] if refilled else boards:
        changes = history.board.changes_to(target)
        came = {cell for cell, content in changes if content != EMPTY and likelihood.change[index_of(cell)] > 0}
        wrong = tuple((cell, EMPTY if cell in came else content) for cell, content in changes)
        wrong = tuple((cell, content) for cell, content in wrong if history.board[cell] != content)
        recoloured = tuple(change for change in changes if history.board[change[0]] != EMPTY)
        for amendments in dict.fromkeys([wrong, recoloured, tuple((dict(wrong) | dict(refilled)).items())]):
            if amendments:
                yield target, amendments
    # The first look may have been wrong altogether.
    found = [cell for cell, _ in history.events[0].changes if history.last_word(cell) is history.events[0]]
    if found and boards and history.events[0].kind is Kind.FOUND:
        gone = [(cell, EMPTY) for cell in found if likelihood.change[index_of(cell)] <= 0]
        if not (target := boards[0].changed(gone)).strays:
            yield target, tuple((cell, EMPTY) for cell in found)


def _amended(hypothesis: Hypothesis, amendments: Changes, target: Board, likelihood: Likelihood) -> Hypothesis:
    """Each amended cell's reference is taken for the new content, unless it is likelier that it misled."""
    history, contents, were = hypothesis.history.amended(amendments), codes(target), hypothesis.were.copy()
    cells = [index_of(cell) for cell, _ in amendments]
    for cell, content in amendments:
        history = reordered(history, cell) if EMPTY not in (content, hypothesis.history.board[cell]) else history
    were[cells] = codes(history.board)[cells]
    misread = tuning.MISREAD - tuning.FIRST_READING_DOUBT * (
        ~likelihood.has_changed & (likelihood.reading.max(axis=1) > 0)
    )
    misled = misread * (hypothesis.were == codes(hypothesis.history.board))
    keep = likelihood.of(contents, hypothesis.were) - misled > likelihood.of(contents, were)
    were, regret = np.where(keep, hypothesis.were, were), float(misled[keep].sum())
    for index, (cell, content) in zip(cells, amendments, strict=True):
        regret += tuning.MISREAD * hypothesis.history.is_past_checking(cell)
        said, meant = (
            likelihood.older[index, CONTENTS.index(each)] for each in (hypothesis.history.board[cell], content)
        )
        if _missed_a_change(hypothesis.history, index, likelihood):
            regret += max(0, said - meant)
        elif bool(were[index]) != bool(hypothesis.were[index]):
            regret += max(0, likelihood.older_change[index])
    return Hypothesis(history, were, hypothesis.banked - regret)


def _caught_up(hypothesis: Hypothesis, target: Board, likelihood: Likelihood) -> Hypothesis:
    """A cell may have come to hold its new content at an earlier change, which the history had passed over."""
    contents, were, banked = codes(target), hypothesis.were.copy(), hypothesis.banked
    gains = likelihood.of(contents, contents) + likelihood.older_change - likelihood.of(contents, were)
    for index in np.flatnonzero(
        (contents != codes(hypothesis.history.board)) & (contents != were) & (gains > 0)
    ).tolist():
        if _missed_a_change(hypothesis.history, index, likelihood):
            were[index], banked = contents[index], banked + likelihood.older_change[index]
    return Hypothesis(hypothesis.history, were, banked)


def _missed_a_change(history: History, index: int, likelihood: Likelihood) -> bool:
    """Whether the cell has changed since the history's last word on it, and not just as that event died down."""
    event = history.last_word(PLACES[index])
    return bool(event.before_t + tuning.FALL_S * (event.kind is not Kind.FOUND) < likelihood.older_until_t[index])
