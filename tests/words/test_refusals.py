"""No English is left in a refusal or a warning."""

import ast
import errno
import sqlite3

import pytest

from referee.dashboard.app import _STATUSES
from referee.records.database import RecordsError, _error_for
from referee.sheet.players import BadNameError
from referee.words import Message, reason
from tests.support.afternoon import Afternoon, Wedding
from tests.support.made_up import english_in, made_up
from tests.support.paths import ROOT
from tests.support.served import until

NAMES = ["Ann", "Ben", "Cat", "Fete", "WLED"]
# These are in the way of nothing that a page asks for.
FOR_THE_TERMINAL = ("referee/cli/", "referee/settings.py", "referee/flight/recording.py")
LIGHTS = {"wled": None, "layout": "ring", "start": "top-left", "serpentine": False, "count": 60, "milliamps": 400}
REFUSED = [
    ("POST", "matches", {"players": ["Ann"]}),
    ("POST", "matches", {"players": ["Ann", "Ann"]}),
    ("POST", "matches", {"players": ["Ann", ""]}),
    ("POST", "matches", {"players": ["Ann", "Referee"]}),
    ("POST", "matches", {"players": ["Ann", "Ben"], "colours": ["red", "red"]}),
    ("POST", "matches", {"players": ["x" * 20_000, "Ben"]}),
    ("POST", "matches", {"first_to": 0}),
    ("POST", "matches", {"first_to": 1.5}),
    ("POST", "corrections", {"kind": "draw"}),
    ("POST", "corrections", {"kind": "enter", "column": 1, "pop": True}),
    ("POST", "corrections", {"kind": "undo", "revision": 1}),
    ("GET", "matches/99", None),
    ("GET", "matches/1/rounds/9", None),
    ("GET", "matches/1/clips/1", None),
    ("DELETE", "matches/1", None),
    ("GET", "foul/before", None),
    ("PUT", "list", {"kind": "knockout", "players": ["Ann"]}),
    ("POST", "list/edits", {"kind": "add", "name": "Ben"}),
    ("POST", "list/edits", {"kind": "drop", "name": "Zoe"}),
    ("POST", "list/edits", {"kind": "raise", "name": "Ann"}),
    ("POST", "list/edits", {"kind": "undo"}),
    ("POST", "list/next", None),
    ("POST", "list/league", None),
    ("POST", "names/respell", {"name": "Ann", "to": "Ben"}),
    ("POST", "queue", {"name": "Ann"}),
    ("POST", "occasions", {"name": " "}),
    ("DELETE", "occasions/0", None),
    ("POST", "rehearsal", None),
    ("GET", "rehearsal/picture", None),
    ("PUT", "calibration/corners", {"corners": [[0, 0]] * 4}),
    ("POST", "cameras/back", None),
    ("POST", "cameras/network", {"address": "camera"}),
    ("POST", "phone/frames", None),
    ("PUT", "lights", LIGHTS | {"wled": "?"}),
    ("PUT", "lights", LIGHTS | {"count": 9999}),
    ("PUT", "wifi", {"name": "x" * 33}),
    ("PUT", "wifi", {"name": "\a"}),
    ("PUT", "switches", {"lan": False}),
    ("POST", "pairing", {"code": "x" * 41}),
    ("POST", "demo", None),
    ("POST", "restore", {}),
    ("GET", "uploads/9", None),
    ("POST", "uploads?name=a.txt", {}),
    ("POST", "uploads?name=a.DLL", "MZ_ftyp"),
    ("GET", "qr/wifi", None),
]


def test_no_refusal_of_a_host_has_english_in_it(home, language):
    host = Afternoon(home, "winner_stays", "Ann Ben Cat")
    host.play("44")
    host.language = language
    for method, path, body in REFUSED:
        answer = host.send(method, path, body)
        assert (path, answer.is_client_error, english_in(answer.json()["detail"], NAMES)) == (path, True, [])


def test_no_refusal_of_a_guest_has_english_in_it(home, language):
    party = Wedding(home, "Ann Ben")
    party.language = language
    party.join("Cat", phone="Ann").raise_for_status()
    answers = [party.join("Dan", phone="Ann"), party.join("Ben", phone="Dan"), party.join("", phone="Dan")]
    answers.append(party.send("POST", "queue/disputes", {"name": "Ann", "match": "0"}, phone="Ann"))
    party.ask("PATCH", "list", open=False)
    answers.append(party.join("Eve"))
    details = {answer.json()["detail"] for answer in answers}
    assert (len(details), english_in(" ".join(details), NAMES)) == (5, [])


def test_a_camera_that_has_gone_is_named_and_refused_with_no_command_to_type(home, language, monkeypatch):
    monkeypatch.setattr("vision.sources.cameras.list_cameras", list)
    (home / "setup.json").write_text('{"last_camera": "123"}')
    host = Afternoon(home)
    host.language = language
    assert host.ask("GET", "state")["last_camera"] == made_up("camera 123")
    refusal = host.send("POST", "cameras/back").json()["detail"]
    assert refusal == made_up("That camera can't be found. Check its lead, or choose another.")


def test_no_warning_has_english_in_it(home, language, monkeypatch):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "28")

    monkeypatch.setattr("hardware.ports.usb_ports", list)
    monkeypatch.setattr("referee.settings.write_whole", no_room)
    host = Afternoon(home)
    host.language = language
    host.ask("PUT", "lights", **LIGHTS)
    host.run.jobs.lane(Message("The voice")).start(no_room).result()
    until(lambda: host.look() or host.state["switches"]["lights"]["trouble"])
    host.play("4")
    with host.run.archive.database.alone():
        host.play("4")
        state = host.ask("GET", "state")
    host.stop()
    troubles = [state["switches"]["trouble"], state["switches"]["lights"]["trouble"]]
    assert (len(state["warnings"]), set(troubles) <= set(state["warnings"])) == (4, True)
    assert english_in(" ".join(state["warnings"]), [str(home)]) == []


@pytest.mark.parametrize("write", [False, True])
@pytest.mark.parametrize("code", ["FULL", "BUSY", "IOERR", "CORRUPT", "READONLY"])
def test_only_what_sqlite_itself_says_stays_english(home, language, code, write):
    fault = sqlite3.Error("SQLite's own")
    fault.sqlite_errorcode = getattr(sqlite3, f"SQLITE_{code}")
    words = reason(_error_for(fault, home / "1", write=write)).worded(language)
    assert english_in(words, [str(home), "SQLite's own"]) == []


def test_only_the_terminal_is_told_what_to_type():
    error = RecordsError(Message("There is none."), at_terminal="See: referee matches list")
    assert (str(error), reason(error)) == ("There is none. See: referee matches list", "There is none.")


def test_nothing_that_a_route_answers_with_is_raised_with_a_plain_string():
    errors = {"HTTPException", BadNameError.__name__}
    kinds = [kind for kind in _STATUSES if kind.__module__.startswith("referee")]
    for kind in kinds:
        errors.add(kind.__name__)
        kinds += kind.__subclasses__()
    plain = [
        f"{path}:{call.lineno}"
        for path in (each.relative_to(ROOT).as_posix() for each in ROOT.glob("referee/**/*.py"))
        if not path.startswith(FOR_THE_TERMINAL)
        for call in ast.walk(ast.parse((ROOT / path).read_bytes()))
        if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] in errors
        if ast.unparse(call.args[ast.unparse(call.func) == "HTTPException"]).startswith(("'", '"', "f'", 'f"', "str("))
    ]
    assert plain == []
