"""Reads `lists/*.json`, in which a list was kept until version 4 of the database, as a log."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from referee.lists.log import Begin, Edit, ListLine, ListLog, Meeting, Order
from referee.records.folder import list_stem
from referee.rules import CLASSIC, VARIANTS, Variant
from referee.sheet import Player
from referee.validation import validated

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Bout:
    pair: tuple[str, str]
    uid: str
    winner: str | None


@dataclass(frozen=True)
class _Players:
    kind: Literal["winner_stays", "knockout"]
    names: tuple[str, ...] = ()  # a line, as it stood after the first `counted` bouts
    counted: int = 0
    slots: tuple[str, ...] = ()  # a bracket's first stage, with "" for a bye
    gone: tuple[str, ...] = ()
    late: tuple[str, ...] = ()


@dataclass(frozen=True)
class _File:
    version: Literal[1]
    players: _Players | None = None
    variant: Variant = CLASSIC
    first_to: int = 1
    past: tuple[_Bout, ...] = ()
    current: _Bout | None = None
    paused: bool = False


def read_old_list(folder: Path, run: str, named: Callable[[str], Player]) -> ListLog:
    path = folder / "lists" / f"{list_stem(run)}.json"
    try:
        old = validated(_File, json.loads(path.read_bytes()))
        lines = _lines_of(old, old.players, named) if old.players else ()
        return (*lines, Order("pause")) if old.paused else tuple(lines)
    except (FileNotFoundError, NotADirectoryError):
        return ()
    except (OSError, ValueError, KeyError):
        log.warning("The list of players in %s can't be read. The match goes on; start the list again.", path)
        return ()


def _lines_of(old: _File, players: _Players, named: Callable[[str], Player]) -> Iterator[ListLine]:
    bouts = (*old.past, old.current) if old.current else old.past
    order = tuple(named(name) if name else None for name in players.names or players.slots)
    yield Begin(players.kind, order, VARIANTS[old.variant.name].name, old.first_to)
    for count in range(len(bouts) + 1):
        so_far, to_come = ({name for bout in part for name in bout.pair} for part in (bouts[:count], bouts[count:]))
        # Whoever has left a bracket may as well have done so after their last bout.
        dropped = [name for name in players.gone if name not in to_come]
        skipped = [] if to_come else [*players.late]
        if players.names and count == players.counted:
            dropped = sorted(so_far - {*players.names})
            skipped = [*players.names]
        yield from (Edit("drop", (named(name),), after_win=True) for name in dropped)
        yield from (Edit("skip", (named(name),), after_win=True) for name in skipped)
        yield from (Meeting(bout.uid, tuple(map(named, bout.pair))) for bout in bouts[count : count + 1])
