"""Shows how far a long piece of work has got."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress

from referee.cli.printing.json_lines import print_line


@contextmanager
def progress(title: str, *, as_json: bool) -> Iterator[Callable[[float], None]]:
    """Gives a function that takes the share which is done. It draws a bar, where standard error is a terminal."""
    console = Console(stderr=True)
    told = 0.0

    def show(share: float) -> None:
        nonlocal told
        bar.update(task, completed=share)
        if as_json and round(share, 2) > told:
            told = round(share, 2)
            print_line({"type": "progress", "share": told})

    with Progress(console=console, transient=True, redirect_stdout=False, disable=not console.is_interactive) as bar:
        task = bar.add_task(title, total=1)
        yield show
