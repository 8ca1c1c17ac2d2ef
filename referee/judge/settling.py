"""Smooths observations over time, so that one bad picture changes nothing."""

from __future__ import annotations

import math

import numpy as np

from referee.judge.view import RIM, Change, View
from referee.rules import COLUMNS, Cell, Side
from vision import Content, Observation

# How fast belief follows the pictures. However slow the camera, no one picture gets more than the given share.
_FOLLOW_S, _MOST_SHARE = 0.085, 0.6
# A cell takes a content when belief in it passes the first, and keeps it until belief falls under the second.
_TAKE, _KEEP = 0.7, 0.4

_CELLS = [Cell(column, row) for row in range(RIM, 0, -1) for column in COLUMNS]
_INDEXES = np.arange(len(_CELLS))
_SIDES = (None, Side.A, Side.B)


class Settling:
    def __init__(self) -> None:
        self._belief = np.tile(np.eye(len(Content))[Content.HIDDEN], (len(_CELLS), 1))
        self._contents = np.full(len(_CELLS), int(Content.HIDDEN))
        self._last_seen = self._contents.copy()
        self._seen_t = np.full(len(_CELLS), -np.inf)
        self._changes: dict[Cell, Change] = {}
        self._t = -math.inf
        self.view = View(self._t, {}, {}, dict.fromkeys(_CELLS, self._t))

    def view_after(self, observation: Observation) -> View:
        """The same object for as long as nothing changes."""
        t, chances = observation.t, observation.chances.reshape(self._belief.shape)
        share = 1 if observation.settled else min(_MOST_SHARE, 1 - math.exp(min(0, self._t - t) / _FOLLOW_S))
        self._belief += share * (chances - self._belief)
        self._t = t
        taken = np.where(self._belief.max(axis=1) > _TAKE, self._belief.argmax(axis=1), int(Content.HIDDEN))
        kept = (self._belief[_INDEXES, self._contents] > _KEEP) & (not observation.settled)
        contents = np.where(kept, self._contents, taken)
        seen = contents != int(Content.HIDDEN)
        if (contents != self._contents).any():
            for index in np.flatnonzero(seen & (contents != self._last_seen)):
                self._changes[_CELLS[index]] = Change(float(self._seen_t[index]), t)
            self._contents, self._last_seen = contents, np.where(seen, contents, self._last_seen)
            self.view = self._snapshot()
        self._seen_t[seen] = t
        return self.view

    def _snapshot(self) -> View:
        contents, hidden_since = {}, {}
        for cell, content, seen_t in zip(_CELLS, self._contents.tolist(), self._seen_t.tolist(), strict=True):
            if content < len(_SIDES):
                contents[cell] = _SIDES[content]
            else:
                hidden_since[cell] = seen_t
        return View(self._t, contents, dict(self._changes), hidden_since)
