"""Shows the judge boards as a person would draw them."""

import numpy as np

from referee.judge import Judge
from referee.rules import CLASSIC, Round, Side, read_plies
from referee.sheet import ColoursSeen, MatchStart, RoundStart
from vision import Observation, Sight

STEP_S = 1 / 15
DRAWN_GAME = "234427723233712234434151475555751161666766"


def rows_of(drawing):
    """Seven rows, the rim first. Empty rows at the top may be left out."""
    rows = drawing.split() if isinstance(drawing, str) else list(drawing)
    return ["......."] * (7 - len(rows)) + rows


def chances_of(drawing):
    return np.eye(4)[[[".AB?".index(symbol) for symbol in row] for row in rows_of(drawing)]]


def round_after(moves, variant=CLASSIC):
    return Round(variant).play(*read_plies(moves))


def play_in(entries):
    return [entry for entry in entries if not isinstance(entry, MatchStart | RoundStart | ColoursSeen)]


class Table:
    def __init__(self, variant=CLASSIC, first_to=None, teams=()):
        self.judge, self.t = Judge(MatchStart(variant, first_to, teams)), 0.0
        self.entries, self.colours = [], (None, None)

    @classmethod
    def after(cls, moves, variant=CLASSIC, first_to=None, teams=()):
        table = cls(variant, first_to, teams)
        table.empty()
        table.play(moves)
        return table

    @property
    def status(self):
        return self.judge.status

    def show(self, drawing, seconds=5.0, sight=Sight.FRAME):
        chances, calls = chances_of(drawing), []
        for _ in range(round(seconds / STEP_S)):
            self.t += STEP_S
            calls += self._noted(self.judge.consider(Observation(self.t, sight, chances, self.colours)))
        return calls

    def photo(self, drawing):
        self.t += 1
        return self._noted(self.judge.consider(Observation(self.t, Sight.FRAME, chances_of(drawing), settled=True)))

    def correct(self, correction):
        return self._noted(self.judge.correct(correction))

    def _noted(self, entries):
        self.entries += entries
        return play_in(entries)

    def hide(self, seconds=5.0, sight=Sight.FRAME):
        return self.show(["???????"] * 7, seconds, sight)

    def empty(self):
        return self.show("", 1)

    def play(self, moves, starter="A"):
        calls, position = [], self.judge.sheet.position
        for ply in read_plies(moves, position.turn or Side(starter)):
            position = position.after(ply)
            calls += self.show(position.grid, 0.7)
        return calls
