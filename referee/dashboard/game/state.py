"""How things stand, as the pages and `GET /api/state` get it."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from referee.dashboard.game.disc_colour import DiscColour, disc_colour
from referee.dashboard.history.exporter import clip_route
from referee.dashboard.people.list_state import ListState, list_state
from referee.dashboard.services import Services
from referee.dashboard.setup.setup_state import SetupState, setup_state
from referee.dashboard.web.links import NO_NETWORK, Links
from referee.judge import Status
from referee.live.camera_words import say_source
from referee.live.cameras import Cameras
from referee.live.commands import Command
from referee.live.rehearsal_state import RehearsalState
from referee.live.snapshot import Snapshot, Switch
from referee.records.archive import Archive
from referee.records.evidence import Moment
from referee.records.recorder import public_name
from referee.rules import CELLS, Cell, Result, Side
from referee.rules.round import DISCS_PER_SIDE
from referee.sheet import Foul, FoulKind, Move, Pop, Resumed, Scoresheet
from referee.sheet.commentary import say, say_reason_of, say_undoable
from referee.sheet.foul_words import say_foul_briefly
from referee.sheet.headlines import VARIANT_WORDS, say_doubted, say_match_won, say_outcome, say_turn, say_wish
from referee.sheet.players import Level, players_of
from referee.watching import Report
from referee.words import Message, Sentences, Words

_NO_CAMERA = Message("No camera has been chosen yet.")


class BoardCell(BaseModel):
    column: int
    row: int


class SideState(BaseModel):
    names: tuple[Words | str, ...]
    named: bool  # else `names` is the colour's
    colour: DiscColour | None
    wins: int
    discs_left: int


class PlyState(BaseModel):
    player: Side
    column: int
    pop: bool


class FoulState(BaseModel):
    kind: FoulKind
    cells: list[BoardCell]
    player: Side | None
    text: Words
    brief: Words  # the same in one short sentence
    pictures: list[Moment]  # those that `/api/foul` has


class Switches(BaseModel):
    lan: Switch
    speak: Switch
    lights: Switch
    clips: Switch
    trouble: Words | None  # why they, or the camera, will not be remembered


class AwaitedCamera(BaseModel):
    name: Words | str
    is_phone: bool
    remembered: bool  # from the last run


class CurrentEvent(BaseModel):
    uid: str
    name: str


class HintState(BaseModel):
    column: int
    reason: Words | str


class State(BaseModel):
    grid: list[str]
    turn: Side | None
    status: Status
    status_text: Words
    headline: Words
    variant: str
    variant_text: Words
    first_to: int | None
    round: int
    irregular: bool
    sides: dict[Side, SideState]
    players: list[str]  # in the order of play
    plies: list[PlyState]
    settled_plies: list[PlyState]  # those before the discs were let stand, which can no longer be changed
    due: Side | None  # to start the round
    marked: list[BoardCell]  # a foul's cells, else the winning lines', else the last disc's
    lines: list[list[BoardCell]]
    result: Result | None
    winner: Side | None
    match_winner: Side | None
    foul: FoulState | None
    undo: Words | None  # what an undo would take back
    undo_name: Words | None  # the same, in a few words for a button
    undo_is_a_move: bool
    revision: int  # for a correction to say which state it was made on
    overruled: list[BoardCell]  # where a person's word stands against the camera's
    barred: list[Side]  # those for whom a foul has made a line, which the host may award
    may_declare_draw: bool
    frame_holds: Literal["nothing", "discs", "unknown"]
    mirrored: bool
    match_id: int | None
    camera: Words | str
    has_picture: bool
    leds: Literal["none", "connected", "disconnected"]
    warnings: list[Words | str]  # about the equipment and the records. A guest gets none.
    paused: bool
    first: Side | None  # the side of the first of `players`, once that is known
    opener: Side | None  # who dropped the first disc of the match
    results: int  # how many rounds of this match have one
    source: Literal["none", "phone", "other"]
    player_list: ListState | None
    records_revision: int  # it changes whenever the records do
    live: bool  # else it is a film, of which no report can be made
    unsure_round: int | None  # the match's latest whose result wants checking
    address: str  # the one in the QR codes
    switches: Switches
    awaited_camera: AwaitedCamera | None  # it takes over with its first picture
    last_camera: Words | str | None  # the one to go back to
    poor_view: bool  # calls may go wrong
    rehearsal: RehearsalState | None  # the one under way, or else this camera's last
    wants_rehearsal: bool  # nothing has been played or rehearsed yet
    guest_has_come: bool  # a page has been opened without the key
    event: CurrentEvent | None
    disputes: int  # how many results guests have said are not theirs
    league_aside: bool  # there is one to go back to
    wifi: str | None  # the network's name, if the settings have it
    results_revision: int  # it changes whenever a result of the list does
    clip: str | None  # the route of the round's end or of the foul, under /api, once it can be watched
    against: Level | None  # the referee's, if it is playing
    referee_side: Side | None  # once a disc has tied it to one
    wanted_column: int | None  # where it would like its disc
    wanted_pop: bool  # or rather, taken out
    misplaced: Words | None  # what it says if its disc has gone elsewhere
    hint: HintState | None  # for this turn
    may_hint: bool
    language: str  # of the TV, the voice and the keepsake
    setup: SetupState


def state_after(services: Services, command: Command) -> State:
    """Has the run carry a command of the host's out, and says how things stood just after it."""
    return state_of(services, services.run.do(command), host=True)


def state_of(services: Services, snapshot: Snapshot, *, host: bool = False) -> State:
    """Words one snapshot. All that it adds is the dashboard's own addresses, and which pictures are on the disk."""
    report = snapshot.report
    lists = snapshot.lists
    cameras = snapshot.cameras
    rehearsal = snapshot.rehearsal
    sheet = report.sheet
    seen = set("".join(report.observation.grid))
    links = services.links
    position = sheet.position
    outcome = sheet.outcome
    teams = sheet.lineup.teams
    loose = report.loose_discs
    no_camera = Message("Waiting for {camera}.", camera=cameras.awaited.name) if cameras.awaited else _NO_CAMERA
    wish = report.wish
    hint = snapshot.record.hint if snapshot.record else None
    status_text = (
        Sentences(Message("Rehearsal."), rehearsal.asked) if rehearsal and rehearsal.asked else report.status_text
    )
    return State(
        grid=(loose.position if loose else position).grid,
        turn=None if outcome else position.turn,
        status=report.status,
        status_text=no_camera if snapshot.source == "none" else status_text,
        headline=say_wish(wish.ply) if wish else _headline(sheet),
        variant=sheet.variant.name,
        variant_text=VARIANT_WORDS[sheet.variant.name],
        first_to=sheet.first_to,
        round=len(sheet.earlier) + 1,
        irregular=sheet.irregular,
        sides={side: _side(report, side) for side in Side},
        players=[player.name for player in players_of(teams)],
        plies=_plies(sheet),
        settled_plies=_settled_plies(sheet),
        due=sheet.due_to_start,
        marked=places(sheet.marked),
        lines=[places(line) for line in outcome.lines] if outcome else [],
        result=outcome.result if outcome else None,
        winner=outcome.winner if outcome else None,
        match_winner=sheet.match.winner,
        foul=_foul(sheet.foul, snapshot, services.archive) if sheet.foul else None,
        undo=say(sheet.last, sheet) if sheet.last else None,
        undo_name=say_undoable(sheet.last, sheet.lineup) if sheet.last else None,
        undo_is_a_move=isinstance(sheet.last, Move | Pop),
        revision=report.revision,
        overruled=places(report.overruled),
        barred=sorted(sheet.round.barred) if sheet.round else [],
        may_declare_draw=not outcome and position.count() == len(CELLS),
        frame_holds=_frame_holds(seen),
        mirrored=snapshot.profile.mirrored,
        match_id=snapshot.match_id,
        camera=say_source(public_name(snapshot.origin.name)),
        has_picture=report.frame.image_bgr is not None,
        leds=_leds(snapshot),
        warnings=[*snapshot.warnings] if host else [],
        paused=report.paused,
        first=sheet.lineup.first if teams else None,
        opener=sheet.lineup.opener,
        results=len(sheet.match.outcomes),
        source=snapshot.source,
        player_list=list_state(lists.situation, sheet),
        records_revision=snapshot.records_revision,
        live=snapshot.origin.live,
        unsure_round=_unsure_round(sheet),
        address=links.address,
        switches=switches_of(links, snapshot, host=host),
        awaited_camera=_awaited(cameras),
        last_camera=cameras.last.name if cameras.last else None,
        poor_view=report.warns_of_the_view,
        rehearsal=rehearsal,
        wants_rehearsal=snapshot.wants_rehearsal,
        guest_has_come=links.guest_has_come,
        event=CurrentEvent(uid=event.uid, name=event.name) if (event := lists.event) else None,
        disputes=len(lists.disputes),
        league_aside=lists.can_go_back,
        wifi=links.wifi_name,
        results_revision=lists.results_revision,
        clip=_clip(snapshot, services.archive),
        against=sheet.lineup.against,
        referee_side=sheet.lineup.referee_side,
        wanted_column=wish.ply.column if wish else None,
        wanted_pop=bool(wish and wish.ply.pop),
        misplaced=report.misplaced,
        hint=HintState(column=hint.column, reason=say_reason_of(hint, sheet)) if hint else None,
        may_hint=bool(sheet.to_play) and lists.allows_hints and not (sheet.referees_turn or report.paused or hint),
        language=snapshot.language,
        setup=setup_state(services, snapshot, host=host),
    )


def switches_of(links: Links, snapshot: Snapshot, *, host: bool) -> Switches:
    lan = Switch(bool(links.join), NO_NETWORK if links.join and not links.found else None)
    lights = snapshot.lights if host else Switch(snapshot.lights.on)
    return Switches(
        lan=lan, speak=snapshot.speak, lights=lights, clips=snapshot.clips, trouble=snapshot.choices_trouble
    )


def _frame_holds(symbols: set[str]) -> Literal["nothing", "discs", "unknown"]:
    if symbols & set(Side):
        return "discs"
    return "unknown" if "?" in symbols else "nothing"


def _leds(snapshot: Snapshot) -> Literal["none", "connected", "disconnected"]:
    if not snapshot.lights.on:
        return "none"
    return "connected" if snapshot.leds_connected else "disconnected"


def _awaited(cameras: Cameras) -> AwaitedCamera | None:
    if (chosen := cameras.awaited) is None:
        return None
    return AwaitedCamera(name=chosen.name, is_phone=chosen.is_phone, remembered=chosen is cameras.remembered)


def _headline(sheet: Scoresheet) -> Words:
    if sheet.match.winner:
        return say_match_won(sheet.match.winner, sheet)
    if sheet.outcome and sheet.doubt:
        return say_doubted(sheet.outcome, sheet.lineup)
    return say_outcome(replace(sheet.outcome, lines=()), sheet.lineup) if sheet.outcome else say_turn(sheet)


def _unsure_round(sheet: Scoresheet) -> int | None:
    """Gives the latest round in doubt, but only of the last two, since a match may have thousands."""
    latest = [*enumerate(sheet.rounds[-2:], max(1, len(sheet.rounds) - 1))]
    return next((number for number, each in reversed(latest) if each.result and not each.sure), None)


def _plies(sheet: Scoresheet) -> list[PlyState]:
    return [PlyState(player=p.side, column=p.column, pop=p.pop) for p in (sheet.round.plies if sheet.round else ())]


def _settled_plies(sheet: Scoresheet) -> list[PlyState]:
    befores = [link.before for link in sheet.undo_chain() if link.before and isinstance(link.last, Resumed)]
    return [ply for before in reversed(befores) for ply in _plies(before)]


def _foul(foul: Foul, snapshot: Snapshot, archive: Archive) -> FoulState:
    record = snapshot.record
    sheet = snapshot.report.sheet
    pictures = archive.evidence.moments(record.uid, record.shown_line or 0) if record else []
    return FoulState(
        kind=foul.kind,
        cells=places(foul.cells),
        player=foul.player,
        text=say(foul, sheet),
        brief=say_foul_briefly(foul, sheet.lineup),
        pictures=pictures,
    )


def _clip(snapshot: Snapshot, archive: Archive) -> str | None:
    record, match_id = snapshot.record, snapshot.match_id
    line = record and record.shown_line
    return clip_route(archive, match_id, record.uid, line) if record and match_id and line else None


def _side(report: Report, side: Side) -> SideState:
    """Describes one side. Until a disc ties the names to the sides, the first is shown as A, with no colour by it."""
    sheet = report.sheet
    lineup = sheet.lineup if sheet.lineup.first else sheet.lineup.opened_by(Side.A)
    lineup = replace(lineup, colours=report.loose_discs.colours) if report.loose_discs else lineup
    return SideState(
        names=lineup.names(side),
        named=bool(lineup.teams),
        colour=disc_colour(lineup.colour(side)),
        wins=sheet.match.wins(side),
        discs_left=max(0, DISCS_PER_SIDE - sheet.position.count(side)),
    )


def places(cells: tuple[Cell, ...]) -> list[BoardCell]:
    return [BoardCell(column=cell.column, row=cell.row) for cell in cells]
