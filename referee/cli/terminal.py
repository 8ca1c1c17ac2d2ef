"""Output for people: each call in words, and below them the board, whose turn it is, and a film's progress."""

from __future__ import annotations

import time
from typing import Self

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from referee.cli import drawing
from referee.cli.text import printable
from referee.commentary import STATUS_WORDS, say_score
from referee.judge import Foul, Judge, MatchEnd, RoundEnd, Status
from referee.players import Lineup
from referee.rules import Cell, Round, Side
from referee.watching import Report
from vision import Observation
from vision.sources.source import Source

_REDRAW_S = 0.12
_CALL_STYLES: dict[type, str] = {Foul: "bold red", RoundEnd: "bold green", MatchEnd: "bold green"}
# A call has said these already.
_TOLD_BY_CALLS = (Status.WATCHING, Status.HELD, Status.ROUND_OVER)


class Terminal:
    """Redraws in place on a terminal. Into a file or a pipe it writes a plain log."""

    def __init__(self, source: Source, judge: Judge, lineup: Lineup, *, preview: bool) -> None:
        self._source, self._judge, self._lineup = source, judge, lineup
        self._console = console = Console(highlight=False)
        self._ascii_only = console.options.ascii_only
        self._preview = preview and console.color_system in ("256", "truecolor") and not self._ascii_only
        self._live = Live(console=console, auto_refresh=False, transient=True) if console.is_interactive else None
        self._status, self._drawn_at = Status.SEARCHING, 0.0
        self._logged: Round | None = None

    def __enter__(self) -> Self:
        if self._live:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._live.stop()
        if self._judge.round and self._judge.round.position.count() and self._judge.round is not self._logged:
            self._log_board()

    def show(self, report: Report) -> None:
        for announcement in report.announcements:
            self._log(report.frame.t, announcement.text, _CALL_STYLES.get(type(announcement.call), ""))
        if any(isinstance(each.call, RoundEnd) for each in report.announcements) and report.status is Status.ROUND_OVER:
            self._log_board()
        if not self._live and report.status is not self._status and report.status not in _TOLD_BY_CALLS:
            self._log(report.frame.t, STATUS_WORDS[report.status], "yellow")
        self._status = report.status
        if self._live and time.monotonic() - self._drawn_at > _REDRAW_S:
            self._live.update(self._screen(report), refresh=True)
            self._drawn_at = time.monotonic()

    def _log(self, t: float, words: str, style: str) -> None:
        self._console.print(Text.assemble((f"{_clock(t):>6}  ", "dim"), (words, style)), soft_wrap=True)

    def _log_board(self) -> None:
        self._logged = self._judge.round
        self._console.print(Group("", self._standing(), ""))

    def _screen(self, report: Report) -> RenderableType:
        panels = Table.grid(padding=(0, 3))
        image_bgr = report.frame.image_bgr
        panels.add_row(self._standing(), drawing.preview(image_bgr) if self._preview and image_bgr is not None else "")
        status = Text(STATUS_WORDS[report.status], "dim" if report.status is Status.WATCHING else "yellow")
        progress = Table.grid(padding=(0, 2))
        if duration_s := self._source.duration_s:
            times = f"{_clock(report.frame.t)} of {_clock(duration_s)}"
            progress.add_row(ProgressBar(duration_s, report.frame.t, width=40), times)
        return Group("", panels, status, progress)

    def _standing(self) -> RenderableType:
        judge, lineup = self._judge, self._lineup
        if judge.round is None:
            return drawing.board(["???????"] * 6, lineup.colours, ascii_only=self._ascii_only)
        position = judge.round.position
        lines = [drawing.board(position.grid, lineup.colours, self._marked(judge.round), ascii_only=self._ascii_only)]
        if position.turn and not judge.round.outcome:
            disc = drawing.disc(position.turn, lineup.colours, ascii_only=self._ascii_only)
            lines.append(Text.assemble(disc, (f" {lineup.to_play(position.turn)} to play", "bold")))
        elif not judge.round.outcome:
            lines.append(Text("Either side may play", "bold"))
        if judge.match.outcomes:
            lines.append(Text(say_score(judge.match, lineup)))
        return Group(*lines)

    def _marked(self, round_: Round) -> list[Cell]:
        if self._judge.foul:
            return list(self._judge.foul.cells)
        if round_.outcome:
            return [cell for line in round_.outcome.lines for cell in line]
        return [Cell(ply.column, round_.position.height(ply.column)) for ply in round_.plies[-1:] if not ply.pop]


def print_photo(name: str, observation: Observation) -> None:
    console, colours = Console(highlight=False), observation.colours
    ascii_only = console.options.ascii_only
    key = [
        Text.assemble(
            drawing.disc(side, colours, ascii_only=ascii_only),
            f" {colour.name}: {''.join(observation.grid).count(side)}",
        )
        for side, colour in zip(Side, colours, strict=True)
        if colour
    ]
    console.print(Text(printable(name), "bold"), soft_wrap=True)
    console.print(Group(drawing.board(observation.grid, colours, ascii_only=ascii_only), Text("   ").join(key), ""))


def _clock(t: float) -> str:
    return f"{int(t // 60)}:{int(t % 60):02}"
