"""What a list needs from the records, kept at hand: its players as they are now spelt, and its matches' results."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from sqlite3 import Connection

from referee.lists.log import Bout, ListLine, ListLog, Meeting
from referee.lists.turns import with_each_player
from referee.records.archive import Archive
from referee.records.database import RecordsError
from referee.records.events import NO_EVENT, Event, read_events
from referee.records.list_log import read_bouts
from referee.records.record import Origin
from referee.records.roster import as_now
from referee.sheet import Player, Scoresheet


@dataclass(frozen=True)
class Results:
    """A copy of those players and results, which serves while the database is out of reach."""

    revision: int | None = field(default=None, compare=False)  # the archive's, when they were read
    present: Mapping[Player, Player] = field(default_factory=dict)
    bouts: Mapping[str, Bout] = field(default_factory=dict)
    event: Event | None = None

    def as_now(self, player: Player) -> Player:
        return self.present.get(player, player)

    def read_again(
        self, archive: Archive, log: ListLog, others: Iterable[Player] = (), film: Origin | None = None
    ) -> Results:
        """Reads the players and results afresh, since they may have been corrected, by another process too."""
        players = {*others, *(player for line in log for player in line.players if player)}
        revision = archive.revision
        uids = {line.match for line in log if isinstance(line, Meeting)}

        def read(db: Connection) -> Results:
            present = {player: as_now(db, archive.event or NO_EVENT, player) for player in players}
            event = next((each for each in read_events(db) if each.uid == archive.event), None)
            return Results(revision, present, read_bouts(db, uids, film), event)

        with suppress(RecordsError):
            return archive.database.read(read) if players or uids or archive.event else Results(revision)
        return self

    def with_match(self, uid: str, sheet: Scoresheet) -> Results:
        """Adds one of the referee's own matches, of which it knows more than the database."""
        players, winner, begun = Bout.of(sheet)
        bout = Bout(tuple(map(self.as_now, players)), winner and self.as_now(winner), begun)
        return self if self.bouts.get(uid) == bout else replace(self, bouts={**self.bouts, uid: bout})

    def spelt_as_now(self, log: Iterable[ListLine]) -> ListLog:
        respelt = {was for was, now in self.present.items() if was != now}
        return tuple(
            with_each_player(each, self.as_now) if respelt and respelt & {*each.players} else each for each in log
        )
