"""Calls each pair of the list to the board, and keeps up with the results. It runs on the referee's thread."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from referee.party.bouts import MOST_PLAYERS, Bout, Pair
from referee.party.schedule import PlayerList, Schedule, load_schedule, save_schedule
from referee.records.database import RecordsError
from referee.records.record import MatchSummary
from referee.records.recorder import Recorder
from referee.sheet import MatchStart, RefusedError, Scoresheet
from referee.sheet.players import keys_of, player_key, tidy_names
from referee.watching import Referee, Report

Edit = Literal["add", "drop", "skip", "raise"]


class Scheduler:
    """An output, which must come after the recorder. Any thread may read `schedule`."""

    def __init__(self, referee: Referee, recorder: Recorder, fresh: Schedule) -> None:
        """`fresh` is for when there is no list to take up with the match."""
        self._referee, self._recorder = referee, recorder
        name = hashlib.sha256(recorder.origin.run.encode(errors="replace")).hexdigest()[:16]
        self._path = recorder.archive.path.parent / "lists" / f"{name}.json"
        self.schedule = load_schedule(self._path) or fresh
        self._saved, self._revision = Schedule(), 0
        referee.choose_matches_by(self._next_match)
        if self.schedule.paused:
            referee.pause(paused=True)
        self._follow(referee.report.sheet)

    def show(self, report: Report) -> None:
        if report.lines:
            self._follow(report.sheet)
        if self.schedule.past and self._revision != (revision := self._recorder.archive.revision):
            self._revision = revision
            self._read_results()
        if self.schedule.paused != report.paused:
            self.schedule = replace(self.schedule, paused=report.paused)
        if self.schedule != self._saved and self._recorder.origin.live:
            save_schedule(self._path, self.schedule)
            self._saved = self.schedule

    def begin(self, schedule: Schedule) -> None:
        self.schedule = schedule
        self._referee.pause(paused=False)
        self._seat(self.schedule.next_pair)

    def end(self) -> None:
        """The match at the board goes on."""
        self.schedule = Schedule(paused=self.schedule.paused)

    def go_on(self) -> None:
        """After a match that was not one of the list's."""
        if self.schedule.current or not self.schedule.next_pair:
            raise RefusedError("Nobody on the list is waiting for the frame.")
        self._seat(self.schedule.next_pair)

    def edit(self, edit: Edit, name: str) -> None:
        """Raises `RefusedError`, or `ValueError` for a name that can't be added."""
        schedule = self.schedule
        if schedule.players is None:
            raise RefusedError("There is no list of players. Start one first.")
        players = _edited(schedule.players, edit, name, schedule.bouts)
        self.schedule = replace(schedule, players=players)
        if edit == "skip" and player_key(name) in map(player_key, schedule.playing):
            self._seat(next(iter(players.ready(schedule.bouts)), None))
        else:
            self._reseat(even_in_play=True)

    def _next_match(self, won: Scoresheet) -> MatchStart:
        self._note_result(won)
        schedule = self.schedule
        return schedule.start_for(schedule.next_pair, won) if schedule.current else won.rematch()

    def _follow(self, sheet: Scoresheet) -> None:
        """A new match is one of the list's if its two names are due to meet."""
        schedule, record = self.schedule, self._recorder.record
        if schedule.players is None or record is None:
            return
        if not schedule.current or schedule.current.uid != record.uid:
            past, names = schedule.bouts, keys_of(sheet.lineup.teams)
            due = (
                pair for pair in schedule.players.ready(past) if {*map(player_key, pair)} == names and sheet.first_to
            )
            self.schedule = replace(schedule, past=past, current=next((Bout(pair, record.uid) for pair in due), None))
        self._note_result(sheet)

    def _note_result(self, sheet: Scoresheet) -> None:
        if current := self.schedule.current:
            self.schedule = replace(self.schedule, current=current.won_by(sheet.match.winner, sheet.lineup.players))

    def _read_results(self) -> None:
        """They may have been corrected, by another process too. One that is not on record stands as it was."""
        with suppress(RecordsError):
            matches = self._recorder.archive.summaries_of(bout.uid for bout in self.schedule.past)
            past = tuple(_as_recorded(bout, matches.get(bout.uid)) for bout in self.schedule.past)
            if past != self.schedule.past:
                self.schedule = replace(self.schedule, past=past)
                self._referee.ask(self._reseat)

    def _reseat(self, *, even_in_play: bool = False) -> None:
        """If the pair at the board is no longer due. A match that the host began, with names, is left alone."""
        schedule, sheet, current = self.schedule, self._referee.report.sheet, self.schedule.current
        if schedule.players is None or sheet.match.winner or (sheet.rounds and not (even_in_play and current)):
            return
        ready = schedule.players.ready(schedule.bouts if sheet.rounds or even_in_play else schedule.past)
        stays = set(current.pair) in map(set, ready) if current else bool(sheet.lineup.teams) or not ready
        if not stays:
            if not (sheet.rounds or even_in_play):
                self.schedule = replace(schedule, current=None)
            self._seat(next(iter(ready), None))

    def _seat(self, pair: Pair | None) -> None:
        self._referee.correct(self.schedule.start_for(pair, self._referee.report.sheet))


def _as_recorded(bout: Bout, match: MatchSummary | None) -> Bout:
    return bout.won_by(match.winner, lambda side: match.players[side]) if match else bout


def _edited(players: PlayerList, edit: Edit, typed: str, bouts: tuple[Bout, ...]) -> PlayerList:
    if edit == "add":
        if len(players.names) >= MOST_PLAYERS:
            raise ValueError(f"a list has at most {MOST_PLAYERS} players")
        return players.added(tidy_names([*players.names, typed])[-1], bouts)
    name = next((each for each in players.still_in(bouts) if player_key(each) == player_key(typed)), None)
    if name is None:
        raise RefusedError("Nobody of that name is still in the list.")
    if edit != "raise":
        return players.dropped(name, bouts) if edit == "drop" else players.skipped(name, bouts)
    if name not in (waiting := players.waiting(bouts))[1:]:
        raise RefusedError(f"{name} can't move up: nobody is waiting ahead.")
    return players.exchanged(name, waiting[waiting.index(name) - 1], bouts)
