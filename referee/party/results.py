"""What a list needs from the records, kept at hand: its players as they are now spelt, and its matches' results."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from referee.party.situation import Situation
from referee.party.turns import with_each_player
from referee.records.archive import Archive
from referee.records.database import RecordsError
from referee.records.list_log import Bout, ListLog, Meeting, read_bouts
from referee.sheet import Player, Scoresheet


@dataclass(frozen=True)
class Results:
    """A copy, which serves while the database is out of reach."""

    revision: int | None = field(default=None, compare=False)  # the archive's, when they were read
    present: Mapping[Player, Player] = field(default_factory=dict)
    bouts: Mapping[str, Bout] = field(default_factory=dict)

    def as_now(self, player: Player) -> Player:
        return self.present.get(player, player)

    def read_again(self, archive: Archive, log: ListLog, others: Iterable[Player]) -> Results:
        """They may have been corrected, by another process too."""
        players = [*others, *(player for line in log for player in line.players if player)]
        revision, uids = archive.revision, {line.match for line in log if isinstance(line, Meeting)}
        with suppress(RecordsError):
            present = archive.roster.present(players) if players else {}
            return Results(revision, present, archive.database.read(partial(read_bouts, uids=uids)) if uids else {})
        return self

    def with_match(self, uid: str, sheet: Scoresheet) -> Results:
        """One of the referee's own, of which it knows more than the database."""
        players, winner, begun = Bout.of(sheet)
        bout = Bout(tuple(map(self.as_now, players)), winner and self.as_now(winner), begun)
        return replace(self, bouts={**self.bouts, uid: bout})

    def situation(self, log: ListLog, match: str, *, to_a_win: bool) -> Situation | None:
        lines = tuple(with_each_player(line, self.as_now) for line in log)
        return Situation.of(lines, self.bouts, match, to_a_win=to_a_win)
