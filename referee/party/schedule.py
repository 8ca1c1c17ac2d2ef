"""How the afternoon stands beside the match, and the file that carries that over a power cut."""

from __future__ import annotations

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from calibration.files import write_whole
from referee.party.bouts import MOST_PLAYERS, Bout, Pair
from referee.party.knockout import Knockout
from referee.party.winner_stays import WinnerStays
from referee.rules import CLASSIC, Side, Variant
from referee.sheet import MatchStart, Scoresheet, make_teams
from referee.sheet.players import tidy_names

log = logging.getLogger(__name__)

PlayerList = WinnerStays | Knockout
_KEPT_S = 7 * 24 * 3600


@dataclass(frozen=True)
class Schedule:
    players: PlayerList | None = None
    variant: Variant = CLASSIC
    first_to: int = 1
    past: tuple[Bout, ...] = ()
    current: Bout | None = None  # unless the match at the board is not one of the list's
    paused: bool = False
    version: Literal[1] = 1

    @property
    def bouts(self) -> tuple[Bout, ...]:
        return (*self.past, self.current) if self.current else self.past

    @property
    def playing(self) -> tuple[str, ...]:
        """The list's pair at the board, until one of them has won."""
        return self.current.pair if self.current and not self.current.winner else ()

    @property
    def next_pair(self) -> Pair | None:
        """Who plays when the match at the board is over, if that is known already."""
        ready = self.players.ready(self.bouts) if self.players else []
        return next((pair for pair in ready if set(pair) != set(self.playing)), None)

    def say_next(self) -> str | None:
        players, bouts = self.players, self.bouts
        if isinstance(players, Knockout) and (champion := players.champion(bouts)):
            return f"{champion} wins the knockout!"
        if pair := self.next_pair:
            return f"Next: {pair[0]} against {pair[1]}"
        playing = self.current.pair if self.current else ()
        others = [name for name in players.still_in(bouts) if name not in playing] if players else []
        if others and playing:
            return f"Next: {others[0]} plays the winner"
        return "This is the final" if playing and isinstance(players, Knockout) else None

    def start_for(self, pair: Pair | None, last: Scoresheet) -> MatchStart:
        """Whoever stays on keeps their colour. With no pair, it is a match without names."""
        lineup = last.lineup
        sides = {name: side for side in Side for name in lineup.players(side)}
        kept = (sides[name].other if seat else sides[name] for seat, name in enumerate(pair or ()) if name in sides)
        first = next(kept, Side.A if pair and all(lineup.colours) else None)
        return MatchStart(self.variant, self.first_to, make_teams(pair or ()), first)


def list_of(kind: str, names: Sequence[str]) -> PlayerList:
    """Raises `ValueError`."""
    if not 2 <= len(names) <= MOST_PLAYERS:
        raise ValueError(f"give 2 to {MOST_PLAYERS} names, not {len(names)}")
    return Knockout.of(tidy_names(names)) if kind == "knockout" else WinnerStays(tidy_names(names))


_FILE = TypeAdapter(Schedule)


def load_schedule(path: Path) -> Schedule | None:
    try:
        return _FILE.validate_json(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValidationError):
        log.warning("The list of players in %s can't be read. The match goes on; start the list again.", path)
        return None


def save_schedule(path: Path, schedule: Schedule) -> None:
    """If the disk is full, the recorder says so. Those of long ago are cleared away."""
    with suppress(OSError):
        write_whole(path, _FILE.dump_json(schedule))
        for other in path.parent.iterdir():
            if time.time() - other.stat().st_mtime > _KEPT_S:
                other.unlink()
