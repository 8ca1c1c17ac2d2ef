"""How a run begins: in which event, with which list, and with a new match or the one that was cut off."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial

from referee import clock
from referee.lists.log import AllLists, Begin, Edit, Order
from referee.lists.standing import ListStanding
from referee.lists.turns import reseatings, with_each_player
from referee.live.pauses import ends_of_pauses
from referee.records.database import RecordsError
from referee.records.list_results import Results
from referee.records.old_lists import read_old_list
from referee.records.recorder import Recorder
from referee.sheet import MatchStart, Player, Scoresheet, Team
from referee.sheet.headlines import say_score
from referee.sheet.players import player_key, players_of, with_players

_LINE_KEPT = timedelta(hours=1)  # after that, whoever was waiting has gone home


@dataclass(frozen=True)
class Plan:
    """What the flags and the settings say about who is to play, and what."""

    start: MatchStart = field(default_factory=MatchStart)
    flags: dict[str, object] = field(default_factory=dict)  # those that were given. Settings are only defaults.
    new: bool = False
    player_list: Begin | None = None
    event: str | None = None  # its title
    event_uid: str | None = None  # instead, for a film that has waited while its event may have been renamed

    @property
    def gives_names(self) -> bool:
        return bool(self.flags.get("players") or self.flags.get("against") or self.player_list)

    def suits(self, sheet: Scoresheet) -> bool:
        """Whether a match that another command left unfinished is the one that these flags ask for."""
        rules = {"variant": sheet.variant.name, "first_to": sheet.first_to, "against": sheet.lineup.against}
        same_names = not self.gives_names or _keys_of(self.start.teams) == _keys_of(sheet.lineup.teams)
        return (
            not self.player_list and same_names and all(self.flags.get(key, own) == own for key, own in rules.items())
        )


def open_records(recorder: Recorder, plan: Plan, tell: Callable[[str], None]) -> Scoresheet | MatchStart:
    """Enters the event and opens the list. Gives the match that is taken up, or else the one to start."""
    recorder.archive.tidy()
    _enter_event(recorder, plan, tell)
    taken_up = recorder.take_up(plan.suits, new=plan.new) if recorder.origin.live else None
    due = open_list(recorder, plan.player_list, afresh=not taken_up)
    if taken_up:
        tell(f"Taking up the unfinished match: {say_score(taken_up)}. For a new one, use New match or --new.")
        return taken_up
    if plan.player_list and (names := [player.name for player in plan.player_list.players if player]):
        tell(f"The list has {len(names)} players: {' | '.join(names)}")
    if due and (plan.player_list or not plan.gives_names):
        return due
    return replace(plan.start, teams=with_players(plan.start.teams, lambda typed: _named(recorder, typed.name)))


def open_list(recorder: Recorder, asked: Begin | None, *, afresh: bool) -> MatchStart | None:
    """Gives the match that the list wants first, if there is a list. Unless `afresh`, a match has been taken up."""
    named = partial(_named, recorder)
    if not afresh and not recorder.list_log:
        recorder.add_to_list(*read_old_list(recorder.archive.path.parent, recorder.origin.run, named))
    if afresh:  # these were for discs that are long gone
        recorder.add_to_list(*ends_of_pauses(recorder.list_log))
    if asked and (afresh or not recorder.list_log):
        _ask_for(with_each_player(asked, lambda typed: named(typed.name)), recorder)
    standing = _standing(recorder, notes_renames=afresh)
    if afresh and standing and standing.begin.traits.takes_guests and _has_stood_idle(recorder):
        recorder.add_to_list(*(Edit("lapse", (player,)) for player in standing.players.still_in))
        standing = _standing(recorder)
    return standing.start_for(standing.due) if standing else None


def go_on_with(asked: Begin, recorder: Recorder) -> None:
    """Goes on with the latest list of a kind that lasts. Anyone in `asked` who has never been on it comes late."""
    while (logged := AllLists.of(recorder.list_log).running) is None or logged.begin.kind != asked.kind:
        recorder.add_to_list(Order("back_to_league"))
    as_now = recorder.archive.roster.present(
        each for line in (logged.begin, *logged.lines) for each in line.players if each
    )
    known = {player_key(each.name) for each in (*as_now, *as_now.values())}  # a flag may have an old spelling
    late = [each for each in asked.players if each and player_key(each.name) not in known]
    recorder.add_to_list(*(Edit("add", (player,), after_win=True) for player in late))


def _enter_event(recorder: Recorder, plan: Plan, tell: Callable[[str], None]) -> None:
    """Enters the event that is named, or for a camera the one that is open. A film is only filed in it."""
    events, live = recorder.archive.events, recorder.origin.live
    if event := events.with_uid(plan.event_uid) if plan.event_uid else plan.event and events.start(plan.event):
        if live:
            events.open(event.uid)
        recorder.enter(event.uid, with_list=live or bool(plan.player_list))
    elif live:
        with suppress(RecordsError):  # the first call will tell of it
            if current := events.current():
                recorder.enter(current.uid)
                tell(f"Going on with {current.name}. If that is over, finish it on the History page.")


def _ask_for(begin: Begin, recorder: Recorder) -> None:
    """Begins the list of a flag, unless that goes on with the one that it began before."""
    all_lists = AllLists.of(recorder.list_log)
    standing = _standing(recorder)
    has_more_to_play = standing and (standing.due or begin.traits.takes_guests)
    if begin.traits.lasts and all_lists.latest(begin.kind):
        go_on_with(begin, recorder)
    elif not (all_lists.running and all_lists.running.begin == begin and has_more_to_play):
        recorder.add_to_list(begin)


def _has_stood_idle(recorder: Recorder) -> bool:
    with suppress(RecordsError):
        return any(clock.now() - match.started_at > _LINE_KEPT for match in recorder.archive.page(count=1))
    return False


def _standing(recorder: Recorder, *, notes_renames: bool = False) -> ListStanding | None:
    """Works out how the running list stands, and may add to its log the renames that were made while none ran."""
    log, origin = recorder.list_log, recorder.origin
    results = Results().read_again(recorder.archive, log, film=None if origin.live else origin)
    if (logged := AllLists.of(results.spelt_as_now(log)).running) is None:
        return None
    if notes_renames:
        recorder.add_to_list(*reseatings(logged.lines, results.bouts, None))
    return ListStanding.of(logged, results.bouts)


def _named(recorder: Recorder, name: str) -> Player:
    with suppress(RecordsError):  # the first call will tell of it
        return recorder.archive.roster.named(name)
    return Player.named(name)


def _keys_of(teams: tuple[Team, ...]) -> set[str]:
    return {player_key(player.name) for player in players_of(teams)}
