"""Shows the judge boards as a person would draw them, with the evidence that a camera would give of them."""

from functools import cache

import numpy as np

from referee.judge import Judge
from referee.rules import CLASSIC, Round, Side, read_plies
from referee.sheet import ColoursSeen, MatchStart, RoundStart
from referee.watching import Report
from vision import Frame, Observation, Sight
from vision.colours import TYPICAL
from vision.evidence import Evidence, Readings
from vision.reading.palette import EMBEDDING_LENGTH
from vision.tuning import SETTLED_S

STEP_S = 1 / 15
DRAWN_GAME = "234427723233712234434151475555751161666766"
# For each symbol, how much it looks like a disc, and of what colour. `a` and `o` are faint, `f` and `m` more so.
# `x` is a tray.
SYMBOLS = {
    ".": (-9, "grey"),
    "A": (9, "red"),
    "B": (9, "yellow"),
    "C": (9, "blue"),
    "a": (2, "red"),
    "f": (1, "red"),
    "m": (-0.25, "grey"),
    "o": (-5, "grey"),
    "x": (4.5, "black"),
}


def rows_of(drawing):
    """Seven rows, the rim first. Empty rows at the top may be left out."""
    rows = drawing.split() if isinstance(drawing, str) else list(drawing)
    return ["......."] * (7 - len(rows)) + rows


@cache
def embedding_of(symbol):
    colours, colour = [colour for _, colour in SYMBOLS.values()], SYMBOLS[symbol][1]
    return [*3 * np.eye(EMBEDDING_LENGTH - 3)[colours.index(colour)], *TYPICAL[colour][::-1]]


def round_after(moves, variant=CLASSIC):
    return Round(variant).play(*read_plies(moves))


def kinds(calls):
    return [type(call) for call in calls]


def play_in(entries):
    return [entry for entry in entries if not isinstance(entry, MatchStart | RoundStart | ColoursSeen)]


class Eye:
    """Stands in for `vision`. `?` is a hidden cell, and `v` one that a disc is falling through."""

    def __init__(self):
        self.sureness = 1  # of whether a cell has changed; leaf shade lowers it
        self._symbols, self._references = np.full(49, "?"), np.full(49, "?")
        self._unchanged_t, self._shown, self._readings = np.zeros(49), None, None

    def observe(self, t, drawing, misread=None, settled=False):
        """`misread` has cells that seem to hold something else, although nothing about them has changed."""
        symbols = np.array([*"".join(rows_of(drawing))])
        in_view = (symbols != "?") & (symbols != "v")
        self._symbols[in_view] = symbols[in_view]
        known = self._references != "?"
        changed = known & (self._symbols != self._references)
        seeming = self._symbols.tolist()
        for (column, row), symbol in (misread or {}).items():
            seeming[(7 - row) * 7 + column - 1] = symbol
        if self._shown != (shown := ("".join(seeming), changed.tobytes(), known.tobytes())):
            disc = [SYMBOLS.get(symbol, [0])[0] for symbol in seeming]
            embeddings = [embedding_of("." if symbol == "?" else symbol) for symbol in seeming]
            sameness = np.where(np.equal(seeming, "m"), 7.0, 10.0)
            self._shown, self._readings = (
                shown,
                Readings(np.array(disc), np.array(embeddings), known * (18 * changed - sameness) * self.sureness),
            )
        self._unchanged_t[~changed | ~in_view] = t
        renewed = in_view & (settled | ~known | (t - self._unchanged_t > SETTLED_S))
        self._references[renewed] = symbols[renewed]
        evidence = Evidence(self._readings, in_view, np.where(symbols == "v", 4.0, -8.0), renewed)
        return Observation(t, Sight.FRAME, settled=settled, evidence=evidence)


class Table:
    def __init__(self, variant=CLASSIC, first_to=None, teams=(), sees_falls=True):
        self.judge, self.eye, self.t = Judge(MatchStart(variant, first_to, teams)), Eye(), 0.0
        self.entries, self.rows, self.misread, self.sees_falls = [], rows_of(["???????"] * 7), {}, sees_falls

    @classmethod
    def after(cls, moves, *args, **options):
        table = cls(*args, **options)
        table.empty()
        table.play(moves)
        return table

    @property
    def status(self):
        return self.judge.status

    def show(self, drawing, seconds=5.0):
        """Each disc that comes or goes in view is first seen on its way, through the empty holes above it."""
        old, new, calls = np.array([*map(list, self.rows)]), np.array([*map(list, rows_of(drawing))]), []
        changed = (old != new) & (old != "?") & (new != "?")
        way = (changed[::-1].cumsum(axis=0)[::-1] > 0) & (old == ".") & (new == ".") & self.sees_falls
        for row in np.flatnonzero(way.any(axis=1)):
            passing = np.where(way & (np.arange(7) == row)[:, None], "v", old)
            calls += self.appear(map("".join, passing), STEP_S)
        return calls + self.appear(drawing, seconds)

    def appear(self, drawing, seconds=5.0):
        """The discs are just there, with no fall."""
        calls, self.rows = [], rows_of(drawing)
        for _ in range(max(1, round(seconds / STEP_S))):
            self.t += STEP_S
            calls += self._noted(self.judge.consider(self.eye.observe(self.t, self.rows, self.misread)))
        return calls

    def fall(self, column, to_row, seconds=5.0):
        """A disc is seen on its way down, but nothing looks otherwise for it."""
        rows, calls = self.rows, []
        for row in range(7, to_row, -1):
            calls += self.appear(with_cell(rows, column, row, "v"), STEP_S)
        return calls + self.appear(rows, seconds)

    def drop(self, symbol, column, seconds=2.0):
        """On top of whatever rests there."""
        stack = "".join(row[column - 1] for row in reversed(self.rows)) + "."
        row = min(stack.replace("x", ".").index("."), 6) + 1
        return self.show(with_cell(self.rows, column, row, symbol), seconds)

    def photo(self, drawing):
        self.t, self.rows = self.t + 1, rows_of(drawing)
        return self._noted(self.judge.consider(self.eye.observe(self.t, drawing, settled=True)))

    def correct(self, correction, made_on=None):
        return self._noted(self.judge.correct(correction, made_on))

    def _noted(self, entries):
        self.entries += entries
        return play_in(entries)

    def hide(self, seconds=5.0, sight=Sight.FRAME):
        if sight is Sight.FRAME:
            return self.appear(["???????"] * 7, seconds)
        self.t, self.rows = self.t + seconds, ["???????"] * 7
        return self._noted(self.judge.consider(Observation(self.t, sight)))

    def empty(self):
        return self.show("", 2)

    def play(self, moves, starter="A"):
        calls = []
        for ply in read_plies(moves, self.judge.sheet.position.turn or Side(starter)):
            calls += self.show(self.judge.sheet.position.after(ply).grid, 1.5)
        return calls


def report_of(table, later_s=0, status=None):
    """As the outputs would get it some time later, with no call."""
    t = table.t + later_s
    return Report(Frame(t, None), Observation(t, Sight.FRAME), (), table.judge.sheet, status or table.status)


def with_cell(rows, column, row, symbol):
    rows = rows_of(rows)
    return [each[: column - 1] + symbol + each[column:] if 7 - n == row else each for n, each in enumerate(rows)]
