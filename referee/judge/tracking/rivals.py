"""The beam of rival histories, as a speech decoder keeps rival sentences."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from referee.judge import tuning
from referee.judge.board import ARRIVALS, DEPARTURES, EMPTY, FRESH_STARTS, PLACES, Board, Changes, Kind
from referee.judge.tracking.explaining import Explainer
from referee.judge.tracking.history import History
from referee.judge.tracking.likelihood import CONTENTS, EACH, Likelihood, codes
from referee.judge.tracking.sightings import index_of
from referee.judge.tracking.targets import targets
from referee.rules import Side
from vision.arrays import Array

_EXTENDED = 3  # of the best rivals, in each search
_ANY_CONTENT = np.arange(len(CONTENTS))[:, None]


@dataclass(frozen=True, eq=False)
class Rival:
    history: History
    were: Array  # what it says that each cell held in its reference
    banked: float = 0  # the evidence of older references
    score: float = 0


def search(rivals: list[Rival], likelihood: Likelihood, explainer: Explainer) -> list[Rival]:
    """Scored afresh and extended to the boards that now seem likely, the best first."""
    given = explainer.given
    rivals = ranked(rivals, likelihood, given)
    as_given = [rival for rival in rivals if rival.history.events == given.events][:1]
    near = _in_beam(rivals)[:_EXTENDED]
    sources = near + [rival for rival in as_given if rival not in near]
    children = [child for source in sources for child in _children(source, likelihood, explainer)]
    children = [child for child in children if _is_testable(child.history, given)]
    # Of two that have come to the same board and turn, the worse can never catch up.
    best: dict[tuple[Board, Side | None], Rival] = {}
    for rival in ranked(rivals + children, likelihood, given) if children else rivals:
        if rival.history.events or not children:
            best.setdefault((rival.history.board, rival.history.turn), rival)
    kept = _in_beam(list(best.values()))
    return kept + [rival for rival in as_given if all(rival.history is not each.history for each in kept)]


def ranked(rivals: list[Rival], likelihood: Likelihood, given: History) -> list[Rival]:
    scored = []
    for rival, fit in zip(rivals, _fits(rivals, likelihood).sum(axis=1).tolist(), strict=True):
        score = rival.banked + fit - rival.history.cost - rival.history.price_of_denying(given)
        scored.append(Rival(rival.history, rival.were, rival.banked, score))
    return sorted(scored, key=lambda rival: -rival.score)


def renewed(rivals: list[Rival], likelihood: Likelihood, which: Array, changed_t: Array) -> list[Rival]:
    """These cells have new references. What the old ones said is banked."""
    before = _fits(rivals, likelihood)
    fresh = likelihood.renew(which, changed_t, codes(rivals[0].history.board) != rivals[0].were)
    rivals = [replace(rival, were=np.where(which, codes(rival.history.board), rival.were)) for rival in rivals]
    gained = likelihood.reference[EACH, np.array([rival.were for rival in rivals])] * fresh
    banked = ((before - _fits(rivals, likelihood) + gained) * which).sum(axis=1)
    return [replace(rival, banked=rival.banked + more - banked[0]) for rival, more in zip(rivals, banked, strict=True)]


def _is_testable(history: History, given: History) -> bool:
    """Once discs have gone, nothing can show that they were other than was said, or that there was one more.

    Nor can anything show that a disc has gone and come back.
    """
    shared = history.shared_length(given)
    said_t = max((event.before_t for event in given.events[shared:]), default=np.inf)
    guessed, board = False, history.up_to(shared).board
    passed = {board}
    for event in history.events[shared:]:
        swept = event.kind in (Kind.EMPTIED, Kind.SHIFTED) and event.before_t > said_t
        board = board.after(event)
        if swept or (event.kind in DEPARTURES and guessed) or (board in passed and event.kind not in FRESH_STARTS):
            return False
        passed.add(board)
        guessed |= event.kind in ARRIVALS and event.after_t == event.before_t
    return True


def _in_beam(rivals: list[Rival]) -> list[Rival]:
    """One that trails far must go. Else it could foretell a change, and never pay for the time that it was wrong."""
    return [rival for rival in rivals[: tuning.RIVALS] if rival.score > rivals[0].score - tuning.BEAM]


def _fits(rivals: list[Rival], likelihood: Likelihood) -> Array:
    return likelihood.of(np.array([codes(r.history.board) for r in rivals]), np.array([r.were for r in rivals]))


def _children(rival: Rival, likelihood: Likelihood, explainer: Explainer) -> Iterator[Rival]:
    history = rival.history
    if not history.events:
        for board in dict.fromkeys([Board(), *targets(Board(), likelihood.look)]):
            yield from (Rival(way, codes(board)) for way in explainer.ways(history, board))
        return
    # A cell may have changed since its reference, or have been taken for something else all along.
    changed, misread = likelihood.of(_ANY_CONTENT, rival.were).T, likelihood.look + likelihood.reference
    falls = explainer.falls(history)[:, None] * (_ANY_CONTENT.T > 0)
    fits = np.maximum(changed, misread - tuning.TAKE_BACK) + falls
    boards = targets(history.board, fits)
    if len(history.board.changes_to(boards[0])) > 1:
        boards += targets(history.board, changed + falls)[:1]
    if len(history.board.mirrored().changes_to(boards[0])) < len(history.board.changes_to(boards[0])):
        boards += targets(history.board.mirrored(), fits)[:1]
    boards = [board for board in dict.fromkeys(boards) if board != history.board]
    for target in boards:
        late = _caught_up(rival, target, likelihood)
        yield from (replace(late, history=way) for way in explainer.ways(history, target))
    for target, amendments in _second_thoughts(history, boards, likelihood, explainer):
        amended = _caught_up(_amended(rival, amendments, target, likelihood, explainer.given), target, likelihood)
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


def _amended(rival: Rival, amendments: Changes, target: Board, likelihood: Likelihood, given: History) -> Rival:
    """Each amended cell's reference is taken for the new content, unless it is likelier that it misled."""
    history, contents, were = rival.history.amended(amendments), codes(target), rival.were.copy()
    cells = [index_of(cell) for cell, _ in amendments]
    were[cells] = codes(history.board)[cells]
    misread = tuning.MISREAD - tuning.FIRST_LOOK_DOUBT * (~likelihood.has_changed & (likelihood.look.max(axis=1) > 0))
    misled = misread * (rival.were == codes(rival.history.board))
    keep = likelihood.of(contents, rival.were) - misled > likelihood.of(contents, were)
    were, regret = np.where(keep, rival.were, were), float(misled[keep].sum())
    for index, (cell, content) in zip(cells, amendments, strict=True):
        regret += tuning.MISREAD * rival.history.is_past_checking(cell)
        # A disc that has been called was there for a while, even if too short a one to leave a reference.
        brief = given.board[cell] != EMPTY and not rival.were[index] and rival.history.last_word(cell).fall > 0
        regret += tuning.MISREAD / 2 * brief
        older = likelihood.older[index]
        if _missed_a_change(rival.history, index, likelihood):
            regret += max(
                0, older[CONTENTS.index(rival.history.board.contents[index])] - older[CONTENTS.index(content)]
            )
        elif bool(were[index]) != bool(rival.were[index]):
            regret += likelihood.older_change[index]
    return Rival(history, were, rival.banked - regret)


def _caught_up(rival: Rival, target: Board, likelihood: Likelihood) -> Rival:
    """A cell may have come to hold its new content at an earlier change, which the history had passed over."""
    contents, were, banked = codes(target), rival.were.copy(), rival.banked
    gains = likelihood.of(contents, contents) + likelihood.older_change - likelihood.of(contents, were)
    for index in np.flatnonzero((contents != codes(rival.history.board)) & (contents != were) & (gains > 0)).tolist():
        if _missed_a_change(rival.history, index, likelihood):
            were[index], banked = contents[index], banked + likelihood.older_change[index]
    return Rival(rival.history, were, banked)


def _missed_a_change(history: History, index: int, likelihood: Likelihood) -> bool:
    return bool(history.last_word(PLACES[index]).before_t + tuning.FALL_S < likelihood.older_until_t[index])
