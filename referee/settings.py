"""What is set once, in `settings.toml`, instead of on every command line. A flag overrides its setting."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Self

from annotated_types import GroupedMetadata, MinLen, Predicate

from hardware.layouts import MOST_LEDS, Corner, Shape
from referee.errors import RefereeError
from referee.files import write_whole
from referee.rules import VARIANTS
from referee.validation import Between, FailureText, Tidied, validated
from referee.words import ENGLISH, languages

MOST_BYTES = 100_000
_SITE = re.compile(r"(http(s)?://[\w.:\[\]-]+)(/\S*)?")
_WEB_ADDRESS = re.compile(r"https?://([^\s/]*@)?([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?([/?]\S*)?", re.IGNORECASE)
_NO_CONTROLS = re.compile(r"[^\x00-\x1f\x7f-\x9f]*")


class SettingsError(RefereeError):
    pass


def _as_word(value: object) -> str:
    return str(value).strip().lower().replace("_", "-").replace(" ", "-")


def _as_text(value: object) -> object:
    return str(value).strip() if type(value) in (str, int) else value


def _as_origin(site: object) -> str:
    """Writes a site as browsers send it: with no path, and no port if it is the usual one."""
    found = _SITE.fullmatch(str(site).strip().lower())
    return found[1].removesuffix(":443" if found[2] else ":80") if found else ""


@dataclass(frozen=True)
class OneOf(GroupedMetadata):
    choices: tuple[str, ...]

    def __iter__(self) -> Iterator[object]:
        yield Predicate(lambda word: word in self.choices)
        yield Tidied(_as_word)
        yield FailureText(f"give one of {', '.join(self.choices)}")


_Switch = Annotated[bool, Tidied(_as_word), FailureText("give one of true, false, yes, no, on, off")]
_Text = Annotated[
    str,
    Predicate(_NO_CONTROLS.fullmatch),
    Tidied(_as_text),
    FailureText("give a text; put a Windows path in 'single quotes'"),
]
_Names = Annotated[tuple[_Text, ...], FailureText('give a list, such as ["Ann", "Ben"]')]
_Address = Annotated[
    str,
    Tidied(lambda typed: str(ip_address(str(typed).strip()))),
    FailureText("give one of this computer's addresses, such as 192.168.1.9"),
]
WebAddress = Annotated[
    _Text,
    Predicate(_WEB_ADDRESS.fullmatch),
    FailureText("give a whole address, such as http://192.168.1.9:8123/api/webhook/four"),
]
_Language = Annotated[
    str,
    Predicate(lambda code: code in languages()),
    Tidied(lambda typed: _as_word(typed).partition("-")[0]),  # de-AT is German
    FailureText(f"give one of {', '.join(languages())}"),
]
_Origins = Annotated[
    tuple[Annotated[str, MinLen(1), Tidied(_as_origin)], ...],
    Tidied(lambda sites: sites if isinstance(sites, list) else [sites]),
    FailureText('give a list of sites, such as ["http://localhost:3000"]'),
]


@dataclass(frozen=True)
class Settings:
    source: _Text | None = None
    variant: Annotated[str, OneOf(tuple(VARIANTS))] = "classic"
    first_to: Annotated[int, Between(1, 1000)] | None = None
    players: _Names = ()
    evidence_mb: Annotated[int, Between(0, 10**6)] = 200
    clips: _Switch = False
    clips_mb: Annotated[int, Between(10, 10**6)] = 1000
    reports_mb: Annotated[int, Between(0, 10**6)] = 50
    port: Annotated[int, Between(0, 65534)] | None = None
    lan: _Switch = False
    address: _Address | None = None
    origins: _Origins = ()
    wifi_name: _Text | None = None
    wifi_password: _Text | None = None
    dashboard: _Switch = True
    browser: _Switch = True
    language: _Language = ENGLISH  # of the TV, the voice and the keepsake
    speak: _Switch = False
    speak_drops: _Switch = False
    webhook: WebAddress | None = None
    leds: _Text | None = None
    lights: _Switch = True  # without them, `leds` is kept for another day
    led_device: _Text | None = None
    led_layout: Annotated[str, OneOf(tuple(Shape))] = Shape.ROWS
    led_start: Annotated[str, OneOf(tuple(Corner))] = Corner.TOP_LEFT
    led_serpentine: _Switch = False
    led_count: Annotated[int, Between(8, MOST_LEDS)] = 60
    led_baud: Annotated[int, Between(9600, 2_000_000)] = 115200
    led_milliamps: Annotated[int, Between(20, 50_000)] = 400

    def overridden(self, flags: Mapping[str, Any]) -> Self:
        """Gives the settings with these flags applied. A flag that was not given is None."""
        given = {key: flags[key] for key in TYPES if flags.get(key) is not None}
        if given.get("speak_drops"):
            given.setdefault("speak", True)
        if given.get("leds"):
            given["lights"] = True
        return replace(self, **given)


TYPES: dict[str, Any] = {each.name: each.type for each in fields(Settings)}


def settings_path(folder: Path) -> Path:
    """Gives the settings' file, which may end in `.txt`, since Notepad adds that unless it is stopped."""
    path, from_notepad = folder / "settings.toml", folder / "settings.toml.txt"
    return from_notepad if from_notepad.is_file() and not path.exists() else path


def load_settings(folder: Path) -> Settings:
    try:
        path = settings_path(folder)
        with path.open("rb") as file:
            return parse_settings(file.read(MOST_BYTES + 1))
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as error:
        raise SettingsError(f"The settings in {folder} can't be read: {error.strerror}. Check permissions.") from None
    except ValueError as error:
        raise SettingsError(f"{path}: {error}.") from None


def parse_settings(content: bytes) -> Settings:
    """Reads the settings from their file's content. Raises `ValueError`."""
    import difflib  # noqa: PLC0415 (most people have no settings, and start-up is much of a short film)
    import tomllib  # noqa: PLC0415

    if len(content) > MOST_BYTES:
        raise ValueError(f"it is over {MOST_BYTES // 1000} kB, so it can't be settings; move it away")
    try:
        written = tomllib.loads(decode_text(content))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ValueError(f"{error}; write key = \"value\" with straight quotes, and a path in 'single' ones") from None
    values = {}
    for name, value in written.items():
        if (key := _key(name)) not in TYPES:
            nearest = difflib.get_close_matches(key, TYPES, n=1, cutoff=0)[0]
            raise ValueError(f"there is no setting {name!r}; the nearest is {nearest!r}")
        if key in values:
            raise ValueError(f"{key} is set twice; keep one")
        try:
            values[key] = validated(TYPES[key], value)
        except ValueError as error:
            raise ValueError(f"{name} can't be {str(value)[:40]!r}; {error}") from None
    return Settings(**values)


def save_settings(folder: Path, changes: Mapping[str, str | int | bool | None]) -> Path:
    """Writes changes into the file, where None takes a setting out. The rest stays as it was typed, comments too."""
    import tomlkit  # noqa: PLC0415

    path = settings_path(folder)
    try:
        document = tomlkit.parse(decode_text(path.read_bytes()) if path.exists() else "")
        spellings = {_key(name): name for name in document}
        for key, value in changes.items():
            if value is None:
                document.pop(spellings.get(key, key), None)
            else:
                document[spellings.get(key, key)] = value
        write_whole(path, tomlkit.dumps(document).encode(), mode=0o600)  # it may hold a camera's password
    except OSError as error:
        raise SettingsError(f"{path} can't be written: {error.strerror}. Check its permissions.") from None
    except (tomlkit.exceptions.TOMLKitError, ValueError):
        raise SettingsError(f"{path} has a mistake in it, so it is left as it is. Try: referee doctor") from None
    return path


def decode_text(content: bytes) -> str:
    """Decodes text as Notepad and PowerShell save it: UTF-16 with a byte order mark, else UTF-8, else Windows-1252."""
    from bs4 import UnicodeDammit  # noqa: PLC0415

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def _key(name: str) -> str:
    return name.lower().replace("-", "_")
