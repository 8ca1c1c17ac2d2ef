"""Tells the referee what follows from the list and the records: who is due, who is next, and their names."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from referee.lists.log import AllLists, Bout, Dispute, Edit, EditKind, Leaving, LoggedList, Meeting
from referee.lists.places import open_disputes
from referee.lists.situation import Situation
from referee.lists.standing import ListStanding
from referee.lists.waits import Wait, waits_in
from referee.records.database import RecordsError
from referee.records.events import Event
from referee.records.list_results import Results
from referee.records.recorder import CALL_WAITS_S, Recorder
from referee.records.roster import Roster
from referee.sheet import CallPair, MatchStart, NextPair, Player, RefusedError, Respelt, Scoresheet, Team
from referee.sheet.players import player_key, players_of, uids_of, with_players
from referee.watching import Referee
from referee.words import Message, Words


@dataclass(frozen=True, eq=False)
class ListView:
    """The lists of the event or the run, beside the match at the board."""

    results: Results = field(default_factory=Results)
    all_lists: AllLists = field(default_factory=lambda: AllLists.of(()))
    situation: Situation | None = None  # of the list that is running
    disputes: tuple[Dispute, ...] = ()

    @property
    def event(self) -> Event | None:
        return self.results.event

    @property
    def results_revision(self) -> int:
        """A number that changes whenever a result of a list does."""
        return hash(frozenset(each for each in self.results.bouts.items() if each[1].winner)) % 2**32

    @property
    def allows_hints(self) -> bool:
        return not (self.situation and self.situation.playing and self.situation.traits.is_contest)

    @property
    def can_go_back(self) -> bool:
        """Whether a list is waiting to be gone back to. One that was only started again at once is not."""
        is_in_one = self.situation is not None and self.situation.traits.lasts
        return any(not is_in_one or self.has_results(logged) for logged in self.all_lists.aside)

    def has_results(self, logged: LoggedList) -> bool:
        return any(
            self.results.bouts.get(line.match, Bout()).winner for line in logged.lines if isinstance(line, Meeting)
        )

    def running(self) -> Situation:
        if self.situation is None:
            raise RefusedError(Message("There is no list of players. Start one first."))
        return self.situation


class Matchmaker:
    """Keeps the referee in step with the running list, and carries out the edits to it.

    All that it tells the referee is an input, as a correction is, so a replay is told it too and needs no list.
    """

    def __init__(self, referee: Referee, recorder: Recorder) -> None:
        self._referee = referee
        self._recorder = recorder
        self._results = Results()
        self._revision = -1
        self._has_failed = False
        self._view = ListView()
        self._grounds = tuple[object, ...]()
        self._cut_short = Scoresheet()  # the latest game that the list has ended
        self._waiting_since_t: dict[Wait, float] = {}
        self.has_news = False  # the outputs are to be told, even if the same pair is next
        self._read_results()

    @property
    def view(self) -> ListView:
        """How the lists stand. None runs without the recorder, which keeps their log."""
        log, record = self._recorder.list_log, self._recorder.record
        if self._has_failed or self._recorder not in self._referee.outputs:
            log = ()
        match, sheet = (record.uid, record.sheet) if record else ("", self._referee.report.sheet)
        results = self._results.with_match(match, sheet)
        grounds = (log, results, match, sheet.match.winner, sheet.lineup.against)
        if grounds != self._grounds:
            log = results.spelt_as_now(log)
            all_lists = AllLists.of(log)
            known = self._view.situation
            situation = Situation.of(all_lists, results.bouts, match, sheet, known.trail if known else ())
            self._view = ListView(results, all_lists, situation, open_disputes(log, results.bouts))
        self._grounds = grounds
        return self._view

    @property
    def roster(self) -> Roster:
        return self._recorder.archive.waiting(CALL_WAITS_S).roster

    def say_next(self) -> Words | None:
        return situation.say_next() if (situation := self.view.situation) else None

    def named(self, name: str) -> Player:
        """Gives the player who has that name, or else a new one."""
        with suppress(RecordsError):  # the recorder tells of that
            return self.roster.named(name)
        return with_name(self._results.present.values(), name) or Player.named(name)

    def known(self, typed: tuple[Team, ...]) -> tuple[Team, ...]:
        return with_players(typed, lambda each: self.named(each.name))

    def follow(self) -> None:
        """Catches up with the latest picture or command. A fault switches the list off, and the game goes on."""
        report = self._referee.report
        recorder = self._recorder
        is_behind = (report.revision, recorder.archive.revision) != (self._revision, self._results.revision)
        try:
            if not self._has_failed and (is_behind or self.has_news or recorder.has_list_news):
                self.catch_up()
            self._keep_time()
        except BrokenPipeError:
            raise
        except Exception:
            self._has_failed = True
            self._referee.note_failure(Message("The list of players"))

    def catch_up(self) -> None:
        """Reads the results afresh, and tells the referee of any respelt name, any pair that is due, and the next."""
        referee = self._referee
        self._read_results()
        teams = referee.report.sheet.lineup.teams
        if (present := with_players(teams, self._results.as_now)) != teams:
            referee.correct(Respelt(present))
        if (situation := self._noted()) and (start := situation.start_wanted(referee.report.sheet)):
            self.call(start)
        next_pair = now.next_pair(referee.report.sheet) if (now := self.view.situation) else NextPair()
        if self.has_news or next_pair != referee.report.next_pair or self._recorder.has_list_news:
            referee.correct(next_pair)
        self._revision = referee.report.revision
        self.has_news = False

    def edit(self, kind: EditKind | Leaving, *players: Player, guest: str = "") -> None:
        """Adds an edit to the list. Raises `RefusedError`."""
        situation = self.view.running()
        standing, playing = situation.standing, situation.playing
        edit = Edit(
            kind, players, after_win=not playing, was_waiting=bool(playing) and players[0] not in playing, guest=guest
        )
        if objection := standing.objection_to(edit):
            raise RefusedError(objection)
        if self._recorder.record is None:  # a list is stored with its match
            self.call_due(standing)
        self._recorder.add_to_list(edit)
        self.catch_up()

    def call_due(self, standing: ListStanding) -> None:
        self.call(standing.start_for(standing.due))

    def call(self, start: MatchStart) -> None:
        """Calls a pair to the frame. One that is called back to the very discs that it left may play on from them."""
        report = self._referee.report
        sheet, loose = report.sheet, report.loose_discs
        game = sheet if sheet.under_way or not loose else self._cut_short
        same_discs = game.under_way and (not loose or loose.position.stacks == game.position.stacks)
        goes_on = same_discs and bool(start.teams) and uids_of(game.lineup.teams) == uids_of(start.teams)
        if goes_on:
            start = replace(start, first=game.lineup.seating.side_kept_by(start.teams))
        self._referee.correct(CallPair(start, goes_on))
        self._cut_short = game
        self._noted()

    def _keep_time(self) -> None:
        """Acts on a wait that is over. The clocks go by the source, and start again after a pause or a lost view."""
        situation, report = self.view.situation, self._referee.report
        t = report.frame.t
        is_stopped = report.paused or report.status.cant_see
        waits = waits_in(situation, report.sheet) if situation and not is_stopped else ()
        self._waiting_since_t = {wait: self._waiting_since_t.get(wait, t) for wait in waits}
        overdue = next((wait for wait, since_t in self._waiting_since_t.items() if t - since_t >= wait.limit_s), None)
        if not (situation and overdue):
            return
        if overdue.then == "go_on":
            self.call_due(situation.standing)
            self.catch_up()
        else:
            self.edit(overdue.then, *overdue.players)

    def _noted(self) -> Situation | None:
        """Adds to the list's log what that has yet to say of the matches, and gives the situation."""
        if (situation := self.view.situation) and self._recorder.record:
            self._recorder.add_to_list(*situation.news)
        return self.view.situation

    def _read_results(self) -> None:
        recorder = self._recorder
        seated = players_of(self._referee.report.sheet.lineup.teams)
        film = None if recorder.origin.live else recorder.origin
        results = self._results.read_again(recorder.archive.waiting(0), recorder.list_log, seated, film)
        for record in filter(None, (*recorder.unwritten, recorder.record)):
            results = results.with_match(record.uid, record.sheet)
        self._results = results


def with_name(players: Iterable[Player], name: str) -> Player | None:
    return next((player for player in players if player_key(player.name) == player_key(name)), None)
