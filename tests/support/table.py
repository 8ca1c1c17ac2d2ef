"""Shows the judge boards as a person would draw them, with the evidence that a camera would give of them."""

from functools import cache

import numpy as np

from referee.judge import Judge, fitted
from referee.rules import CLASSIC, Round, Side, read_plies
from referee.sheet import ColoursSeen, MatchStart, RoundStart
from referee.watching import Report
from vision import Frame, Observation, Sight
from vision.colours import TYPICAL
from vision.evidence import STILL, Evidence, Readings
from vision.reading.palette import EMBEDDING_LENGTH

STEP_S = 1 / 15
MISREAD = 0.9  # the log odds with which a cell is misread that has once been read rightly
DRAWN_GAME = "234427723233712234434151475555751161666766"
# For each symbol, the calibrated log odds of a disc, and of what colour. `a` and `o` are faint, `f` and `m` more so.
# `d` is fairly surely a disc, and `g` fairly surely none. `x` is a tray.
SYMBOLS = {
    ".": (-12, "grey"),
    "A": (12, "red"),
    "B": (12, "yellow"),
    "C": (12, "blue"),
    "a": (3, "red"),
    "d": (4.5, "red"),
    "g": (-4.5, "grey"),
    "f": (1.4, "red"),
    "m": (-0.25, "grey"),
    "o": (-5, "grey"),
    "x": (3, "black"),
}


def rows_of(drawing):
    """Seven rows, the rim first. Empty rows at the top may be left out."""
    rows = drawing.split() if isinstance(drawing, str) else list(drawing)
    return ["......."] * (7 - len(rows)) + rows


@cache
def embedding_of(symbol):
    colours, colour = sorted({colour for _, colour in SYMBOLS.values()}), SYMBOLS[symbol][1]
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
        self._symbols, self._trusted = np.full(49, "?"), np.zeros(49, bool)
        self._shown = self._readings = None

    def observe(self, t, drawing, misread=None, settled=False):
        """`misread` has cells that seem to hold something else. Memory weakens that, in one that has shown rightly."""
        symbols = np.array([*"".join(rows_of(drawing))])
        in_view = (symbols != "?") & (symbols != "v")
        self._symbols[in_view] = symbols[in_view]
        seeming = self._symbols.copy()
        for (column, row), symbol in (misread or {}).items():
            seeming[(7 - row) * 7 + column - 1] = symbol
        self._trusted |= in_view & (seeming == self._symbols)
        weakened = self._trusted & (seeming != self._symbols)
        if self._shown != (shown := ("".join(seeming), weakened.tobytes())):
            disc = np.array([SYMBOLS.get(symbol, [0])[0] for symbol in seeming], float)
            embeddings = np.array([embedding_of("." if symbol == "?" else symbol) for symbol in seeming])
            disc[weakened] = disc[weakened].clip(-MISREAD, MISREAD)
            self._shown, self._readings = shown, Readings(disc / fitted.TRUST, embeddings)
        evidence = Evidence(self._readings, in_view, np.where(symbols == "v", 4.0, STILL))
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
