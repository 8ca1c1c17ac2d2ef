"""`referee events` lists, opens, finishes, renames, exports and deletes events, and makes their keepsakes."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from referee.cli.commands.matches import import_files, open_archive
from referee.cli.printing.files import write_new
from referee.cli.printing.json_lines import print_line
from referee.cli.printing.tables import print_table
from referee.cli.printing.text import as_clause, printable
from referee.home import home
from referee.keepsake import file_name, keepsake
from referee.records.archive import Archive
from referee.records.events import NO_EVENT, Event, in_use
from referee.records.transfer import export_json
from referee.settings import load_settings


def run(args: Namespace) -> int:
    actions = {
        "list": _list,
        "open": _open,
        "finish": _finish,
        "rename": _rename,
        "delete": _delete,
        "export": _export,
        "import": import_files,
        "keepsake": _keepsake,
    }
    archive = open_archive()
    actions[args.action](archive, args)
    archive.keep_good_copy()
    return 0


def _list(archive: Archive, args: Namespace) -> None:
    counts = {event: len(archive.within(event.uid).match_ids()) for event in archive.events.all()}
    if args.json:
        for event, count in counts.items():
            print_line(event.to_json() | {"matches": count})
        return
    rows = [
        (event.name, f"{event.started_at.astimezone():%Y-%m-%d}", count, "open" if event.is_open else "")
        for event, count in counts.items()
    ]
    print_table(
        ("Event", "Started", "Matches", ""), rows, 'No event has been started. Try: referee watch 0 --event "Fete"'
    )


def _open(archive: Archive, args: Namespace) -> None:
    if (current := archive.events.current()) and archive.claims.is_taken(current.uid):
        raise in_use(current)
    event = archive.events.start(args.event)
    archive.events.open(event.uid)
    _tell(args, archive.events.with_uid(event.uid), "is open, and gets what is played before a camera")


def _finish(archive: Archive, args: Namespace) -> None:
    event = archive.events.named(args.event)
    if archive.claims.is_taken(event.uid):
        raise in_use(event)
    if event.is_open:
        archive.events.open(NO_EVENT)
    _tell(args, archive.events.with_uid(event.uid), "is finished")


def _rename(archive: Archive, args: Namespace) -> None:
    event = archive.events.named(args.event)
    try:
        archive.events.rename(event.uid, args.to)
    except ValueError as error:
        raise args.usage_error(as_clause(error)) from None
    _tell(args, archive.events.with_uid(event.uid), f"is the new title of {event.name}")


def _delete(archive: Archive, args: Namespace) -> None:
    event = archive.events.named(args.event)
    archive.delete_event(event)
    _tell(args, event, "is deleted, with its players, matches and pictures")


def _export(archive: Archive, args: Namespace) -> None:
    own = archive.within(archive.events.named(args.event).uid)
    write_new(Path(args.output) if args.output else None, export_json(own, own.match_ids()))


def _keepsake(archive: Archive, args: Namespace) -> None:
    event = archive.events.named(args.event)
    path = Path(args.output or file_name(event, ".html"))
    language = load_settings(home()).overridden(vars(args)).language
    write_new(path, [keepsake(archive, event, language, pictures=args.pictures).encode()])
    if args.json:
        print_line({"file": str(path)})


def _tell(args: Namespace, event: Event, news: str) -> None:
    if args.json:
        print_line(event.to_json())
    else:
        print(printable(f"{event.name} {news}."))
