"""`referee matches` lists, shows, corrects, exports, imports and deletes matches, and prints the standings."""

from __future__ import annotations

import itertools
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.text import Text

from referee.analysis.review import review
from referee.analysis.solver import Solver
from referee.cli.printing import drawing
from referee.cli.printing.files import write_new
from referee.cli.printing.json_lines import print_line
from referee.cli.printing.tables import print_table
from referee.cli.printing.text import as_clause, complain, printable
from referee.home import home
from referee.records.archive import PAGE, Archive
from referee.records.database import RecordsError
from referee.records.exports import FORMATS
from referee.records.record import LogStep, MatchSummary
from referee.records.standings import Standing
from referee.rules import Side
from referee.settings import SettingsError, load_settings
from referee.sheet import ColoursSeen, Decide, MatchStart, RefusedError, Rename, RoundStart, SwapSides, read_teams
from referee.sheet.corrections import Afterthought
from referee.sheet.headlines import VARIANT_WORDS, say_missing_colour
from referee.sheet.lineup import Colours
from referee.sheet.typed_names import read_team_names
from referee.words import Listed

_MOST_NAMED = 5
_NONE_YET = "No match has been recorded yet. Try: referee watch 0"


def run(args: Namespace) -> int:
    action = {
        "list": _list,
        "show": _show,
        "export": _export,
        "import": import_files,
        "delete": _delete,
        "respell": _respell,
    }
    action |= dict.fromkeys(("rename", "swap", "result"), _amend)
    archive = open_archive()
    if title := getattr(args, "event", None):
        archive = archive.within(archive.events.named(title).uid)
    action.get(args.action, _standings)(archive, args)
    archive.keep_good_copy()
    return 0


def open_archive() -> Archive:
    archive = Archive(home(), load_settings(home()).evidence_mb)
    archive.tidy()
    return archive


def _list(archive: Archive, args: Namespace) -> None:
    if args.json:
        for match in itertools.islice(archive.summaries(), args.limit):
            print_line(match.to_json())
        return
    limit = args.limit or PAGE
    matches = list(itertools.islice(archive.summaries(), limit + 1))
    rows = [
        (match.id, _when(match), _score(match), _game(match), len(match.rounds), _where(match))
        for match in matches[:limit]
    ]
    print_table(("ID", "Started", "Score", "Game", "Rounds", "Source"), rows, _NONE_YET)
    for match in (match for match in matches[:limit] if match.unsure):
        number = match.unsure[0]
        print(f"Match {match.id} wants checking. Then run: referee matches result {match.id} {number} A|B|draw|void")
    if matches[limit:]:
        print(f"Older matches are not shown. Try: referee matches list --limit {10 * limit}")


def _show(archive: Archive, args: Namespace) -> None:
    if args.round:
        stored = archive.round(args.id, args.round)
        match = stored.match
        record = stored.record
        steps = stored.steps()
    else:
        match, record = archive.summary(args.id), archive.load(args.id)
        steps = archive.steps(record)
    names = {side: Listed(match.names(side)) for side in Side}
    with closing(Solver()) as solver:
        reviews = (review(each, match.variant, names, solver) for each in match.rounds)
        if args.json:
            log = [record.lines[step.number - record.skipped - 1].to_stored_json() for step in steps]  # as it was said
            print_line(match.to_json() | {"log": log, "analysis": [asdict(each) for each in reviews]})
            return
        console = Console(highlight=False)
        console.print(Text(printable(f"Match {match.id}, {_when(match)}: {_score(match)}"), "bold"))
        rounds = itertools.groupby(steps, lambda step: len(step.sheet.earlier))
        for number, each, (_, own) in zip(itertools.count(args.round or 1), reviews, rounds):
            console.rule(f"Round {number}", align="left")
            boards = _boards(own, match.colours, ascii_only=console.options.ascii_only)
            console.print(Columns(boards, padding=(1, 2), width=24))
            console.print(Text("\n".join(["", *map(printable, each.sentences), ""])))
    if (folder := archive.evidence.folder_of(record.uid)).is_dir():
        print(printable(f"The pictures of each call, by its number, are in {folder}"))


def _boards(steps: Iterable[LogStep], colours: Colours, *, ascii_only: bool) -> Iterable[RenderableType]:
    for number, line, sheet in steps:
        if not isinstance(line.entry, MatchStart | ColoursSeen | RoundStart):
            board = drawing.board(sheet.position.grid, colours, sheet.marked, ascii_only=ascii_only)
            yield Group(board, Text.assemble((f"#{number} ", "dim"), printable(line.text)))


def _amend(archive: Archive, args: Namespace) -> None:
    try:
        record = archive.amend(args.id, _afterthought(args))
    except RefusedError as refusal:
        raise RecordsError(f"{refusal} See: referee matches show {args.id}") from None
    if warning := say_missing_colour(record.sheet.lineup):
        complain(warning)
    if args.action == "result" and (flight := archive.flights.run_with(record.uid)):
        from referee.flight.packing import keep_report  # noqa: PLC0415 (it is slow to load)

        with suppress(SettingsError):
            keep_report(home(), flight, load_settings(home()))
    match = archive.summary(args.id)
    if args.json:
        print_line(match.to_json())
    else:
        print(printable(f"{record.lines[-1].text} Match {match.id} is now: {_score(match)}"))


def _afterthought(args: Namespace) -> Afterthought:
    if args.action != "rename":
        return SwapSides() if args.action == "swap" else Decide.as_typed(args.round, args.result)
    try:
        return Rename(read_teams(read_team_names(args.names)), afresh=True)
    except ValueError as error:
        raise args.usage_error(as_clause(error)) from None


def _respell(archive: Archive, args: Namespace) -> None:
    try:
        archive.roster.respell(args.name, args.to)
    except ValueError as error:
        raise args.usage_error(as_clause(error)) from None
    name = archive.roster.named(args.to).name
    if args.json:
        print_line({"name": name})
    else:
        print(printable(f"{args.name} is now {name}, in every match."))


def _export(archive: Archive, args: Namespace) -> None:
    path = Path(args.output) if args.output else None
    by_suffix = {each.suffix: name for name, each in FORMATS.items()}
    name = args.format or (by_suffix.get(path.suffix.lower()) if path else "json")
    if name is None:
        raise args.usage_error(f"give --format, or a file that ends in {', '.join(by_suffix)}")
    if name == "gif" and not path and sys.stdout.isatty():
        raise args.usage_error("a GIF needs a file: add -o match.gif")
    ids = [archive.summary(each).id for each in args.ids] or archive.match_ids()
    if args.event and any(archive.event_of(each) != archive.event for each in args.ids):
        raise RecordsError(f"Not all of those matches are in {args.event}. Leave out the numbers, or --event.")
    if not (ids or (args.event and name == "json")):
        raise RecordsError(_NONE_YET)
    write_new(path, FORMATS[name].write(archive, ids))


def import_files(archive: Archive, args: Namespace) -> None:
    from referee.records import importing  # noqa: PLC0415 (it needs the judge, which a listing does not)

    imported = importing.import_files(archive, [Path(name) for name in args.files])
    added, conflicts = imported.added, imported.conflicts
    told = f"Matches imported: {len(added)}. Here already: {imported.known}."
    if args.json:
        print_line({"imported": added, "known": imported.known} | ({"conflicts": conflicts} if conflicts else {}))
    if conflicts:
        ours = [
            f"match {match.id} ({_score(match)}, {_when(match)})"
            for match in map(archive.summary, conflicts[:_MOST_NAMED])
        ]
        if len(conflicts) > _MOST_NAMED:
            ours.append(f"{len(conflicts) - _MOST_NAMED} more")
        raise RecordsError(
            f"{told} Left out, since it is here with another log: {Listed(ours)}. "
            "To take the file's, delete yours and import again."
        )
    if not args.json:
        print(told)


def _delete(archive: Archive, args: Namespace) -> None:
    matches = [archive.summary(each) for each in dict.fromkeys(args.ids)]
    archive.delete(*(match.id for match in matches))
    for match in matches:
        if args.json:
            print_line({"deleted": match.id})
        else:
            print(printable(f"Deleted match {match.id}: {_score(match)}"))


def _standings(archive: Archive, args: Namespace) -> None:
    standings = archive.standings()
    if args.json:
        for standing in standings:
            print_line(standing.to_json())
        return
    if not standings:
        print("No named player has played yet. Try: referee watch 0 --players Ann Ben")
    titles = dict.fromkeys(each.event for each in standings)
    for title in titles:
        if title or len(titles) > 1:
            print(printable(title or "In no event"))
        _print_standings([each for each in standings if each.event == title])


def _print_standings(standings: Sequence[Standing]) -> None:
    rows = [(each.name, each.wins, each.draws, each.losses, each.matches_won) for each in standings]
    print_table(("Player", "Wins", "Draws", "Losses", "Matches won"), rows, "")
    rank = {standing.name: place for place, standing in enumerate(standings)}
    pairs = [(own, rival) for own in standings for rival in own.against if rank[own.name] < rank[rival.name]]
    rivalries = [(own.name, f"{rival.wins} - {rival.losses}", rival.name, rival.draws) for own, rival in pairs]
    print_table(("Head to head", "", "", "Draws"), rivalries, "")


def _game(match: MatchSummary) -> str:
    hints = match.hints and f"{match.hints} {'hint' if match.hints == 1 else 'hints'}"
    return ", ".join(filter(None, (VARIANT_WORDS[match.variant.name], match.against, hints or None)))


def _where(match: MatchSummary) -> str:
    return f"{match.event}: {match.source}" if match.event else match.source


def _when(match: MatchSummary) -> str:
    return f"{match.started_at.astimezone():%Y-%m-%d %H:%M}"


def _score(match: MatchSummary) -> str:
    return f"{Listed(match.names(Side.A))} {match.score[Side.A]} - {match.score[Side.B]} {Listed(match.names(Side.B))}"
