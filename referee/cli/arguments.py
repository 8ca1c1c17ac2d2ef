"""The commands and their flags. A flag that is not given is None, so that its setting stands."""

from __future__ import annotations

import argparse
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NoReturn, TypeAlias

from hardware.layouts import Corner, Shape
from referee.cli.printing.text import as_clause
from referee.rules import VARIANTS
from referee.settings import TYPES, OneOf
from referee.validation import Between, validated
from referee.words import languages

Commands: TypeAlias = "argparse._SubParsersAction[_Parser]"

USAGE_STATUS = 2
_SOURCE = "a camera's number or name, phone, pi, a stream's URL, a film, or a folder of photos"
_SIDES = "A is the side that `matches list` names first"
_LED_PORT = "auto, a serial port, a pyserial URL, or ddp://HOST for WLED"
_NAMES = "two names, or four for Team Play, in the order of play; Ann:red ties a name to a colour"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(USAGE_STATUS, f"{self.prog}: {message}. See: {self.prog} --help\n")


class _Version(argparse.Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version  # noqa: PLC0415 (start-up is much of a short film)

        print(version("giant-four-referee"))
        parser.exit()


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(prog="referee", description="A camera referee for giant Four in a Row.", allow_abbrev=False)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True, title="commands")
    _watch(_command(commands, "watch", "referee a game"))
    _demo(_command(commands, "demo", "referee a game in a simulated garden, with no camera"))
    _dashboard(_command(commands, "dashboard", "open the dashboard, with no camera needed to start"))
    _rehearse(_command(commands, "rehearse", "watch a short trial, and say whether the referee can be left alone"))
    _read(_command(commands, "read", "say what the frame in each photo holds"))
    _matches(_group(commands, "matches", "list, show, put right, export, import and delete matches; standings"))
    _events(_group(commands, "events", "list, finish, rename, export and delete events; make a keepsake"))
    _analyse(_command(commands, "analyse", "score each column of a classic position, with perfect play"))
    _calibrate(_command(commands, "calibrate", "check a camera's view, and save what is learnt about it"))
    _leds(_group(commands, "leds", "check the wiring of an LED strip"))
    _command(commands, "doctor", "check cameras, ports, the disk and the data folder")
    _report(_command(commands, "report", "pack the last minutes of the latest live run into a file"))
    _replay(_command(commands, "replay", "judge a report afresh"))
    _backup(_command(commands, "backup", "pack the records, pictures, settings and the host's key into one file"))
    _restore(_command(commands, "restore", "fill the data folder from a backup, and keep one of what it had"))
    return parser.parse_args(argv)


def _watch(watch: ArgumentParser) -> None:
    watch.add_argument("source", nargs="?", metavar="SOURCE", help=_SOURCE)
    watch.add_argument("chapters", nargs="*", metavar="FILM", help="more chapters of the same film, in order")
    _setting(watch, "--variant", "|".join(VARIANTS), "the rules (default: classic)")
    _setting(watch, "--first-to", "N", "end the match when a side has won N rounds")
    watch.add_argument("--new", action="store_true", help="don't take up a match that a power cut left unfinished")
    watch.add_argument(
        "--no-evidence", dest="evidence_mb", action="store_const", const=0, help="keep no pictures of the calls"
    )
    names = _game(watch)
    names.add_argument(
        "--no-players", dest="players", action="store_const", const=[], help="leave out the names in the settings"
    )
    _people(watch, names)


def _dashboard(dashboard: ArgumentParser) -> None:
    _outputs(dashboard)
    dashboard.add_argument(
        "--kiosk", action="store_true", help="for a computer with a TV and no keyboard: a phone becomes its host"
    )
    dashboard.add_argument(
        "--single", action="store_true", help="if one is running that was started so, only open its page"
    )
    _people(dashboard, dashboard.add_mutually_exclusive_group())


def _people(command: ArgumentParser, names: argparse._MutuallyExclusiveGroup) -> None:
    """Adds the flags for an event, a game against the referee, and each kind of list."""
    event = command.add_mutually_exclusive_group()
    event.add_argument("--event", type=_title, metavar="NAME", help="start that event, or go on with it")
    event.add_argument("--event-uid", metavar="UID", help="go on with that event, whatever it is called by now")
    level = _for_argparse(Annotated[str, OneOf(("easy", "medium", "hard"))])
    command.add_argument(
        "--against", type=level, metavar="easy|medium|hard", help="play the referee, and drop its discs for it"
    )
    names.add_argument("--winner-stays", nargs="+", metavar="NAME", help="the first two play, and the winner stays on")
    names.add_argument("--knockout", nargs="+", metavar="NAME", help="a bracket in this order; the first get the byes")
    names.add_argument("--league", nargs="+", metavar="NAME", help="everyone meets everyone; it lasts with its --event")
    names.add_argument("--walk-up", action="store_const", const=[], help="a line that guests join from their phones")


def _demo(demo: ArgumentParser) -> None:
    demo.add_argument("--seed", type=_number(0), metavar="N", help="play random game number N instead")
    _switch(demo, "--loop", "play game after game until Ctrl-C (default: at a terminal)")
    _game(demo)


def _game(game: ArgumentParser) -> argparse._MutuallyExclusiveGroup:
    """Adds the flags of any command that referees a game, and gives the group of those that say who plays."""
    names = game.add_mutually_exclusive_group()
    names.add_argument("--players", nargs="+", metavar="NAME", help=_NAMES)
    game.add_argument("--progress", action="store_true", help="with --json, also say how far a film has got")
    _switch(game, "--dashboard", "serve the dashboard (default: for a camera and the demo)")
    _outputs(game)
    return names


def _outputs(command: ArgumentParser) -> None:
    """Adds the flags for the dashboard, clips, speech, LEDs and the webhook."""
    _setting(command, "--port", "N", "serve the dashboard on this port (default: 8044, or the next that is free)")
    _switch(command, "--lan", "let phones and TVs on the same network open the dashboard")
    _setting(command, "--address", "IP", "this computer's address, for the links and QR codes (default: the likeliest)")
    _switch(command, "--browser", "open the dashboard in a browser (default: where there is a screen)")
    _switch(command, "--clips", "keep a short film of each win and foul, for the TV and for guests; it shows people")
    _language(command, "the TV, the voice and the keepsake")
    _switch(command, "--speak", "say fouls, wins, who is next and a lost view through this computer's speaker")
    _switch(command, "--speak-drops", "say all that, and each drop too")
    _setting(command, "--leds", "PORT", f"announce on an LED strip: {_LED_PORT}")
    _setting(command, "--webhook", "URL", "send each call there as a POST, with the line that --json prints")


def _rehearse(rehearse: ArgumentParser) -> None:
    rehearse.add_argument("source", metavar="SOURCE", help=_SOURCE.replace(" phone,", ""))
    rehearse.add_argument("--overlay", metavar="PATH", help="draw the frame with its weak holes marked, into this file")
    _switch(rehearse, "--speak", "say each step aloud (default: with a camera)")


def _report(report: ArgumentParser) -> None:
    report.add_argument("-o", "--output", metavar="FILE", help="a new file (default: referee-report-DATE.zip)")
    report.add_argument("--previous", action="store_true", help="the run before the latest, as after a restart")
    report.add_argument("--note", default="", metavar="TEXT", help="what really happened")
    report.add_argument("--pictures", action="store_true", help="with the camera's pictures, which may show people")
    report.add_argument("--names", action="store_true", help="with the players' names")


def _backup(backup: ArgumentParser) -> None:
    backup.add_argument("-o", "--output", metavar="FILE", help="a new file (default: referee-DATE.backup)")
    backup.add_argument("--progress", action="store_true", help="with --json, also say how far it has got")


def _restore(restore: ArgumentParser) -> None:
    restore.add_argument("file", metavar="FILE", help="a backup")
    restore.add_argument("--progress", action="store_true", help="with --json, also say how far it has got")


def _replay(replay: ArgumentParser) -> None:
    replay.add_argument("file", metavar="FILE", help="a report")
    replay.add_argument("--pictures", action="store_true", help="read its pictures again, and not its trace")


def _read(read: ArgumentParser) -> None:
    read.add_argument("images", nargs="+", metavar="IMAGE")
    read.add_argument(
        "--overlay",
        nargs="?",
        const=".",
        metavar="PATH",
        help="also draw what was seen: into a .png or .jpg file, or into a folder (default: this one)",
    )


def _matches(actions: Commands) -> None:
    listing = _command(actions, "list", "list the recorded matches, newest first")
    listing.add_argument("--limit", type=_number(1), metavar="N", help="only the newest N (default: 20; all in JSON)")
    show = _on_a_match(actions, "show", "go through a match, board by board")
    show.add_argument("--round", type=_number(1), metavar="N", help="only this round, counted from 1")
    rename = _on_a_match(actions, "rename", "name a match's players; the first name goes to its first disc")
    rename.add_argument("names", nargs="+", metavar="NAME", help=_NAMES)
    _on_a_match(actions, "swap", "give each of a match's names the other colour, and so the other's results")
    result = _on_a_match(actions, "result", "give a round to a side, or make it a draw or void")
    result.add_argument("round", type=_number(1), metavar="ROUND", help="counted from 1")
    word = _for_argparse(Annotated[str, OneOf(("a", "b", "draw", "void"))])
    result.add_argument("result", type=word, metavar="A|B|draw|void", help=_SIDES)
    respell = _command(actions, "respell", "put a player's name right in every match; two spellings become one player")
    respell.add_argument("name", metavar="NAME")
    respell.add_argument("to", metavar="NEW_NAME")
    export = _command(actions, "export", "write matches as JSON, CSV, moves or an animated GIF")
    export.add_argument("ids", nargs="*", type=_number(1), metavar="ID", help="(default: all)")
    export.add_argument("--format", choices=("json", "csv", "moves", "gif"), help="(default: by the file's ending)")
    export.add_argument("-o", "--output", metavar="FILE", help="a new file (default: standard output)")
    _command(actions, "import", "add the matches of a JSON export").add_argument("files", nargs="+", metavar="FILE")
    delete = _command(actions, "delete", "delete matches and their pictures for good")
    delete.add_argument("ids", nargs="+", type=_number(1), metavar="ID")
    standings = _command(actions, "standings", "wins, draws and losses by player, and head to head")
    for action in (listing, export, standings, respell):
        action.add_argument("--event", metavar="NAME", help="within that event")


def _events(actions: Commands) -> None:
    _command(actions, "list", "list the events, newest first")
    _on_an_event(actions, "open", "start an event, or open it again: it gets what is played before a camera")
    _on_an_event(actions, "finish", "finish an event: later matches are in none")
    _on_an_event(actions, "rename", "give an event another title").add_argument("to", type=_title, metavar="NEW_NAME")
    _on_an_event(actions, "delete", "delete an event for good, with its players, matches and pictures")
    export = _on_an_event(actions, "export", "write an event as JSON, with its list and pictures")
    export.add_argument("-o", "--output", metavar="FILE", help="a new file (default: standard output)")
    _command(actions, "import", "add the events of a JSON export").add_argument("files", nargs="+", metavar="FILE")
    keepsake = _on_an_event(actions, "keepsake", "write one page to print and keep")
    keepsake.add_argument("-o", "--output", metavar="FILE", help="a new file (default: the title, with .html)")
    keepsake.add_argument("--pictures", action="store_true", help="with the camera's pictures of the winning drops")
    _language(keepsake, "the page")


def _on_an_event(actions: Commands, name: str, summary: str) -> ArgumentParser:
    action = _command(actions, name, summary)
    action.add_argument("event", type=_title, metavar="NAME")
    return action


def _on_a_match(actions: Commands, name: str, summary: str) -> ArgumentParser:
    action = _command(actions, name, summary)
    action.add_argument("id", type=_number(1), metavar="ID")
    return action


def _analyse(analyse: ArgumentParser) -> None:
    analyse.add_argument("moves", nargs="+", metavar="MOVES", help="columns, as 4453; - reads a position a line")


def _calibrate(calibrate: ArgumentParser) -> None:
    calibrate.add_argument("source", metavar="SOURCE", help=_SOURCE.replace(" phone,", ""))
    calibrate.add_argument(
        "--corners",
        nargs="+",
        metavar="X,Y",
        help="the centres of the four corner holes, in pixels, if the frame is not found or the wrong one is",
    )
    calibrate.add_argument("--overlay", metavar="PATH", help="draw the grid on the picture, into this file")
    _switch(calibrate, "--mirror", "show the board as the players on the far side see it")
    calibrate.add_argument("--forget", action="store_true", help="delete what is saved for this camera")


def _leds(actions: Commands) -> None:
    test = _command(actions, "test", "light the LEDs in order, and save the layout")
    test.add_argument("led_port", nargs="?", metavar="PORT", help=f"{_LED_PORT} (default: auto)")
    _setting(test, "--leds", "PORT", "the same as PORT")
    _setting(test, "--layout", "|".join(Shape), "how the LEDs lie (default: rows)", prefix="led_")
    _setting(test, "--start", "CORNER", f"where the first is: {', '.join(Corner)}", prefix="led_")
    _switch(test, "--serpentine", "every second row or column runs back the other way", prefix="led_")
    _setting(test, "--count", "N", "how many a ring has (default: 60)", prefix="led_")
    _setting(test, "--baud", "N", "(default: 115200)", prefix="led_")
    _setting(test, "--milliamps", "N", "the most that the strip may draw (default: 400, safe on USB)", prefix="led_")


def _command(commands: Commands, name: str, summary: str) -> ArgumentParser:
    added = commands.add_parser(name, help=summary, description=_sentence(summary), allow_abbrev=False)
    added.add_argument("--json", action="store_true", help="print JSON Lines, for programs")
    added.set_defaults(usage_error=added.error)
    return added


def _group(commands: Commands, name: str, summary: str) -> Commands:
    group = commands.add_parser(name, help=summary, description=_sentence(summary), allow_abbrev=False)
    return group.add_subparsers(dest="action", required=True, title="actions")


def _setting(parser: ArgumentParser, flag: str, metavar: str, summary: str, prefix: str = "") -> None:
    """Adds a flag that overrides a setting, and is checked by that setting's type."""
    key = prefix + _key(flag)
    parser.add_argument(flag, dest=key, type=_for_argparse(TYPES[key]), metavar=metavar, help=summary)


def _language(parser: ArgumentParser, of_what: str) -> None:
    _setting(parser, "--language", "|".join(languages()), f"the language of {of_what} (default: en)")


def _switch(parser: ArgumentParser, flag: str, summary: str, prefix: str = "") -> None:
    """Adds `--flag` and `--no-flag` for a setting that is on or off."""
    parser.add_argument(flag, dest=prefix + _key(flag), action=argparse.BooleanOptionalAction, help=summary)


def _key(flag: str) -> str:
    return flag.removeprefix("--").replace("-", "_")


def _number(least: int) -> Callable[[str], object]:
    return _for_argparse(Annotated[int, Between(least, 10**18)])


def _title(typed: str) -> str:
    from referee.records.events import tidy_title  # noqa: PLC0415 (so that --help is instant)

    try:
        return tidy_title(typed)
    except ValueError as error:
        raise argparse.ArgumentTypeError(as_clause(error)) from None


def _for_argparse(kind: Any) -> Callable[[str], object]:  # noqa: ANN401 (a type)
    """Gives a function with which argparse checks a value against this type."""

    def checked(text: str) -> object:
        try:
            return validated(kind, text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"{error}, not {text!r}") from None

    return checked


def _sentence(summary: str) -> str:
    return f"{summary[0].upper()}{summary[1:]}."
