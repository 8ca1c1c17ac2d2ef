"""A data folder with something of every kind in it, and ways to see what it holds."""

import json
import re
import sqlite3
import zipfile
from contextlib import closing, contextmanager

from referee.lists.log import Begin, Meeting
from referee.records.archive import Archive
from referee.records.evidence import Moment
from referee.records.flights import part_path
from referee.records.transfer import export_json
from referee.sheet import MatchStart, Player, make_teams
from tests.support.matches import enter, record, recording

PAGE_BYTES = 4096
SECRETS = re.compile(b"Zelda|Yuri|Secret")


def play_in_event(home, title, names, matches=2):
    """Record a league's matches, each with pictures, a clip and a part of a flight that have the title in them."""
    recorder, playing = recording(home, names=names, first_to=1)
    event, players = recorder.archive.events.start(title), tuple(map(Player.named, names))
    recorder.enter(event.uid)
    recorder.add_to_list(Begin("league", players))
    archive, content = recorder.archive, b"\xff\xd8" + title.encode()
    (run := home / "flights/00000001").mkdir(parents=True, exist_ok=True)
    for _ in range(matches):
        playing.correct(MatchStart(first_to=1, teams=make_teams(names)))
        recorder.add_to_list(Meeting(uid := recorder.record.uid, players))
        enter(playing, "1212121")
        for moment in Moment:
            archive.evidence.save(uid, 3, moment, content)
        archive.clips.put(archive.clips.path(uid, 3), content)
        part_path(run, recorder.match_id, [uid], [event.uid]).write_bytes(content)
    recorder.close(finished=True)
    return event


def stock(home, matches=2):
    """Record a match in no event, then the Fete, and then the event that is Secret."""
    record(home, "1122334")
    play_in_event(home, "Fete", ["Cat", "Dan"], matches)
    return play_in_event(home, "Secret", ["Zelda", "Yuri"], matches)


def exported(home, without=""):
    """Give the matches with their pictures, and the events with their lists, but for the event with that uid."""
    archive = Archive(home)
    export = json.loads(b"".join(export_json(archive, archive.match_ids())))
    events = [event for event in export["events"] if event["uid"] != without]
    return events, [match for match in export["matches"] if not without or match["origin"]["event"] != without]


def files_in(home):
    """Give the names of all but the locks and the log, with no date in them."""
    paths = (path.relative_to(home) for path in home.rglob("*") if path.is_file())
    kept = (path.as_posix() for path in paths if not re.fullmatch(r"claims/\..*|referee.log", path.as_posix()))
    return sorted(re.sub("damaged-[0-9-]+", "damaged", path) for path in kept)


def files_with(pattern, home):
    return [path.name for path in home.rglob("*") if path.is_file() and pattern.search(_unpacked(path))]


def _unpacked(path):
    if not zipfile.is_zipfile(path):
        return path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def root_page(home, name):
    with closing(sqlite3.connect(home / "matches.sqlite")) as db:
        return db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()[0]


def zero_pages(home, *numbers):
    with (home / "matches.sqlite").open("r+b") as file:
        for number in numbers:
            file.seek((number - 1) * PAGE_BYTES)
            file.write(bytes(PAGE_BYTES))


@contextmanager
def locked(home):
    with closing(sqlite3.connect(home / "matches.sqlite", isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield
