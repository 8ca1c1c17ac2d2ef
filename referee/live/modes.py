"""How a run differs from the usual one, and what may follow it in the same command."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from referee.words import Words

if TYPE_CHECKING:
    from referee.records.restoring import Backup

# What the host wants once the run is over. After a backup has been restored, the dashboard follows.
Sequel: TypeAlias = "Literal['stop', 'demo', 'dashboard'] | Backup"


@dataclass(frozen=True)
class Mode:
    is_demo: bool = False
    is_kiosk: bool = False  # the computer has a TV, and no keyboard
    news: Words | None = None  # for the host: how the restore went that came before this run
