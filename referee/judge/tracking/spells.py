"""The evidence, kept: for each cell, the latest spells in which it looked the same, and how each began.

A spell counts once, however many pictures repeat it. One that is over before it has settled leaves no mark.
"""

from __future__ import annotations

import numpy as np

from referee.judge import tuning
from referee.judge.board import PLACES, RIM
from referee.judge.tracking.falls import Falls, Passage
from referee.judge.tracking.places import FROM_CAMERA, whole_columns
from referee.judge.tracking.sightings import Sightings
from vision.arrays import Array
from vision.evidence import Evidence
from vision.reading.cells import EMBEDDING_SIZE
from vision.tuning import NEWS, PLAIN, SETTLED_S, STRANGER

KEPT_SPELLS = 6
_AGES_S = np.array([0.2, 0.5, 1, 2, 4])
_ALWAYS, _NEVER = np.inf, -np.inf
# Each field, and what it is before a cell has been seen. Log odds are the nets' own.
_FIELDS = {
    "after_t": _NEVER,  # it began between these two times
    "before_t": _NEVER,
    "seen_t": _NEVER,  # when it was last seen
    "seen_s": 0.0,  # for how long in all
    "look": 0.0,  # the log odds of a disc, by the latest picture alone
    "mean_look": 0.0,
    "least_look": _ALWAYS,
    "most_look": _NEVER,
    "embedding": (0.0,) * EMBEDDING_SIZE,  # the mean of what a disc there is like
    "gaps": (0.0, 0.0),  # from each side's colour
    "mean_gaps": (0.0, 0.0),
    "known": (False, False),  # whether that colour had been learnt from other discs
    "change": 0.0,  # the log odds that it holds something else than the spell before
    "mean_change": 0.0,
    "comparing": 0.0,  # the sign with which the change net's word bears on that; 0 if it does not
    "passage": tuple(map(float, Passage())),
    "glimpses_due": 0.0,  # how often a disc on its way would have been seen
    "neighbours": 0.0,  # how many of the cells round it changed too
    "others": 0.0,  # how many of all
    "restless": 0.0,  # how many spells the cell has had of late
    "differs": False,  # from the cell's reference
    "settled": True,
    "overruled": False,  # by a person, so that its look says nothing
}
_DTYPE = np.dtype([(name, np.asarray(blank).dtype, np.shape(blank)) for name, blank in _FIELDS.items()])
_BLANK = np.array(tuple(_FIELDS.values()), _DTYPE)
_COLUMN, _ROW = np.array(PLACES).T
_NEXT_TO = (np.maximum(abs(_COLUMN - _COLUMN[:, None]), abs(_ROW - _ROW[:, None])) == 1) * 1.0
_HOLES_ABOVE = ((_COLUMN[:, None] == _COLUMN) & (_ROW[:, None] < _ROW) & (_ROW < RIM)) * 1.0


class Spells:
    def __init__(self, sightings: Sightings) -> None:
        self.all = np.full((len(PLACES), KEPT_SPELLS), _BLANK)  # the latest first
        self.latest, self._previous = self.all[:, 0], self.all[:, 1]
        self._sightings, self._falls = sightings, Falls()
        self._restless = np.zeros(len(PLACES))
        self._fall_rate = 0.5  # the share of recent discs that were seen to fall. None is, in a film of stills.

    @property
    def have_changed(self) -> Array:
        return np.asarray((self.all["mean_change"] > 0).any(axis=1))

    @property
    def young(self) -> Array:
        return np.asarray(self._sightings.t - self.latest["before_t"] < SETTLED_S)

    def note(self, evidence: Evidence) -> None:
        """All but the colours, which depend on it."""
        sightings, latest = self._sightings, self.latest
        look, changed = evidence.readings.disc[FROM_CAMERA], evidence.readings.changed[FROM_CAMERA]
        look, in_view = look.clip(-2 * PLAIN, 2 * PLAIN), sightings.in_view
        self._falls.note(sightings.t, evidence.moving[FROM_CAMERA])
        self._restless *= np.exp(-sightings.passed_s / (3 * tuning.FLICKER_S))
        embeddings = evidence.readings.embeddings[FROM_CAMERA, :EMBEDDING_SIZE]
        if (ended := in_view & self._are_over(look, changed, embeddings)).any():
            self._drop(ended & ~latest["settled"])
            self._begin(ended & self._are_over(look, changed, embeddings), changed > 0)
        if self._falls.just_over.any():
            self._begin(self._fallen_towards(), latest["differs"].copy())
        self._add(look, changed, embeddings)
        if (renewed := evidence.renewed[FROM_CAMERA]).any():
            self._note_drops(renewed & latest["differs"])
            latest["settled"][renewed], latest["differs"][renewed], latest["comparing"][renewed] = True, False, 0

    def note_colours(self, gaps: Array, known: Array) -> None:
        latest, in_view, was_known = self.latest, self._sightings.in_view, self.latest["known"].copy()
        share = np.where(latest["settled"], self._share(), in_view)  # at first, the palette is still being fitted
        latest["gaps"][in_view], latest["known"][in_view] = gaps[in_view], known[in_view]
        share = np.where(in_view & (latest["known"] != was_known).any(axis=1), 1, share)
        latest["mean_gaps"] += (gaps - latest["mean_gaps"]) * share[:, None]

    def gist(self) -> bytes:
        """Roughly what the latest spells say. It stays the same through a wobble."""
        latest = self.latest
        odds = (latest["look"], latest["mean_look"], latest["change"], latest["passage"][:, 0])
        colour = np.subtract(*latest["gaps"].T) * (latest["look"] > 0) / 2
        rough = (np.array([*odds, colour]).clip(-PLAIN, PLAIN) / 2).round()
        return (
            (rough + 0).tobytes() + np.searchsorted(_AGES_S, latest["seen_s"]).tobytes() + latest["before_t"].tobytes()
        )

    def keep(self, cells: Array) -> None:
        """Something has been called on these cells' latest spells, so they stay, however soon they are over."""
        self.latest["settled"] |= cells

    def forget(self, pending: Array, overruled: Array) -> None:
        """All but how each cell looks now, and how it came to where that is `pending`."""
        kept = 1 + ((pending | ~self.latest["settled"]) & ~overruled & (self._previous["seen_s"] > 0))
        self.all[np.arange(KEPT_SPELLS) >= kept[:, None]] = _BLANK
        self.all[pending & ~overruled & (kept == 1)] = _BLANK  # it is to be seen afresh
        oldest = np.arange(KEPT_SPELLS) == kept[:, None] - 1
        for name in ("after_t", "before_t", "change", "mean_change", "comparing", "passage", "settled"):
            self.all[name][oldest] = _BLANK[name]
        self.latest["overruled"] = overruled
        self._falls.forget(overruled)
        self._sightings.forget()

    def _are_over(self, look: Array, changed: Array, embeddings: Array) -> Array:
        latest, most = self.latest, 1.5 * PLAIN
        jumped = abs(look.clip(-most, most) - latest["mean_look"].clip(-most, most)) > PLAIN
        moved = np.square(embeddings - latest["embedding"]).sum(axis=1) > STRANGER * 2 / 3
        jumped |= moved & (np.minimum(look, latest["mean_look"]) > 0)
        return np.asarray((latest["differs"] != (changed > 0)) | jumped | (latest["seen_t"] == _NEVER))

    def _drop(self, cells: Array) -> None:
        self.all[cells, :-1], self.all[cells, -1] = self.all[cells, 1:], _BLANK

    def _begin(self, cells: Array, differs: Array) -> None:
        sightings, latest, previous = self._sightings, self.latest, self._previous
        self.all[cells, 1:], latest[cells] = self.all[cells, :-1], _BLANK
        self._restless += cells
        after_t = np.minimum(previous["seen_t"], sightings.whole_t)
        unchanged = differs == previous["differs"]
        overruled = previous["overruled"] & (unchanged | (previous["seen_t"] == _NEVER))
        glimpses = _HOLES_ABOVE @ sightings.in_view * tuning.PASSING_S / (sightings.t - after_t).clip(tuning.PASSING_S)
        values = {
            "after_t": after_t,
            "before_t": sightings.t,
            "seen_t": sightings.t,
            "mean_look": previous["mean_look"],
            "embedding": previous["embedding"],
            "comparing": np.where(previous["differs"], unchanged - 1.0, 1)
            * (~overruled & (previous["seen_t"] > _NEVER)),
            "glimpses_due": self._fall_rate * glimpses.clip(0, tuning.MOST_FOR_NO_FALL),
            "restless": self._restless,
            "differs": differs,
            "settled": False,
            "overruled": overruled,
        }
        for name, value in values.items():
            latest[name][cells] = value[cells] if np.ndim(value) else value
        self._follow_falls(cells)

    def _fallen_towards(self) -> Array:
        """Where a disc that was seen on its way may lie, if nothing has shown it."""
        latest, t = self.latest, self._sightings.t
        recent = t - latest["before_t"] < tuning.FALL_S
        shown = recent & (latest["change"] > 0) & (latest["look"] * self._previous["mean_look"] < 0)
        under_a_disc = np.roll(latest["look"] > 0, -1) & (_ROW < RIM)
        cells = self._falls.just_over & ~whole_columns(shown) & ~recent & ~under_a_disc & (latest["seen_t"] > _NEVER)
        for index in np.flatnonzero(cells).tolist():
            passage = self._falls.passage(index, (max(t - 4 / 3 * tuning.FALL_S, self._quiet_t(index, 0)), t))
            cells[index] = passage.down > NEWS and passage.beyond <= tuning.FAINT_FALL
        return np.asarray(cells)

    def _add(self, look: Array, changed: Array, embeddings: Array) -> None:
        sightings, latest, in_view = self._sightings, self.latest, self._sightings.in_view
        latest["seen_s"] += in_view * sightings.passed_s
        share = self._share()
        np.copyto(latest["seen_t"], sightings.t, where=in_view)
        np.copyto(latest["look"], look, where=in_view)
        latest["mean_look"] += (look - latest["mean_look"]) * share
        latest["embedding"] += (embeddings - latest["embedding"]) * share[:, None]
        np.minimum(latest["least_look"], look, out=latest["least_look"], where=in_view)
        np.maximum(latest["most_look"], look, out=latest["most_look"], where=in_view)
        young = latest["seen_s"] < SETTLED_S
        latest["settled"] |= ~young & ~latest["differs"]
        if (
            comparing := in_view & (latest["comparing"] != 0) & (young | (latest["differs"] & ~latest["settled"]))
        ).any():
            change = (changed * latest["comparing"]).clip(-2 * PLAIN, 2 * PLAIN)
            np.copyto(latest["change"], change, where=comparing)
            latest["mean_change"] += (change - latest["mean_change"]) * share * comparing
            recent = self.young & (latest["mean_change"] > 0)
            np.maximum(latest["neighbours"], _NEXT_TO @ recent, out=latest["neighbours"], where=comparing)
            np.maximum(latest["others"], recent.sum() - recent, out=latest["others"], where=comparing)
        if self._falls.stirring.any():
            self._follow_falls(self._falls.stirring & (sightings.t - latest["before_t"] < tuning.FALL_S))

    def _share(self) -> Array:
        """That of the latest picture, in each cell's latest spell."""
        sightings = self._sightings
        return np.asarray(sightings.in_view * sightings.passed_s / (self.latest["seen_s"] + 1e-9)).clip(0, 1)

    def _follow_falls(self, cells: Array) -> None:
        latest = self.latest
        for index in np.flatnonzero(cells).tolist():
            from_t = max(latest["after_t"][index] - 4 / 3 * tuning.FALL_S, self._quiet_t(index, 1))
            latest["passage"][index] = self._falls.passage(index, (from_t, self._sightings.t))

    def _quiet_t(self, index: int, earlier: int) -> float:
        """What moved before this time belongs to an earlier change: in the cell itself, or in the one below."""
        spells = [self.all[index, earlier], *self.latest[index - 1 : index][: PLACES[index].row > 1]]
        times = (max(s["before_t"], s["passage"][-1]) for s in spells if s["mean_change"] > 0)
        return float(max((t for t in times if t < self._sightings.t), default=_NEVER))

    def _note_drops(self, cells: Array) -> None:
        came = cells & (self.latest["look"] > 0) & (self._previous["mean_look"] < 0)
        for spell in self.latest[came]:
            if (seen := spell["passage"][0] > 0) or spell["glimpses_due"] > self._fall_rate:
                self._fall_rate += (seen - self._fall_rate) / 3
