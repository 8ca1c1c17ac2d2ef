"""What is set once, in `settings.toml`, instead of on every command line. A flag overrides its setting."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any

from calibration.files import write_whole
from hardware.layouts import MOST_LEDS, Corner, Shape
from referee.errors import RefereeError
from referee.rules import VARIANTS

MOST_BYTES = 100_000
_SITE = re.compile(r"(http(s)?://[\w.:\[\]-]+)(/\S*)?")
Check = Callable[[object], Any]


class SettingsError(RefereeError):
    pass


def whole_number(least: int, most: int) -> Check:
    def check(value: object) -> int:
        text = str(value).strip().removesuffix(".0")
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise ValueError(f"give a whole number from {least} to {most}")
        return int(text)

    return check


def one_of(choices: Collection[str]) -> Check:
    def check(value: object) -> str:
        choice = str(value).strip().lower().replace("_", "-").replace(" ", "-")
        if choice not in choices:
            raise ValueError(f"give one of {', '.join(choices)}")
        return choice

    return check


def _switch(value: object) -> bool:
    return one_of(("true", "false", "yes", "no", "on", "off"))(value) in ("true", "yes", "on")


def _text(value: object) -> str:
    if type(value) not in (str, int) or re.search(r"[\x00-\x1f\x7f-\x9f]", str(value)):
        raise ValueError("give a text; put a Windows path in 'single quotes'")
    return str(value).strip()


def _names(value: object) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise ValueError('give a list, such as ["Ann", "Ben"]')
    return tuple(map(_text, value))


def _address(value: object) -> str:
    try:
        return str(IPv4Address(str(value).strip()))
    except ValueError:
        raise ValueError("give one of this computer's addresses, such as 192.168.1.9") from None


def _origins(value: object) -> tuple[str, ...]:
    """As browsers send them: with no path, and no port if it is the usual one."""
    sites = [_SITE.fullmatch(_text(each).lower()) for each in (value if isinstance(value, list) else [value])]
    if not all(sites):
        raise ValueError('give a list of sites, such as ["http://localhost:3000"]')
    return tuple(site[1].removesuffix(":443" if site[2] else ":80") for site in sites if site)


def _setting(default: object, check: Check) -> Any:  # noqa: ANN401 (as `field` itself)
    return field(default=default, metadata={"check": check})


@dataclass(frozen=True)
class Settings:
    source: str | None = _setting(None, _text)
    variant: str = _setting("classic", one_of(VARIANTS))
    first_to: int | None = _setting(None, whole_number(1, 1000))
    players: tuple[str, ...] = _setting((), _names)
    evidence_mb: int = _setting(200, whole_number(0, 10**6))
    port: int | None = _setting(None, whole_number(0, 65534))
    lan: bool = _setting(False, _switch)
    address: str | None = _setting(None, _address)
    origins: tuple[str, ...] = _setting((), _origins)
    dashboard: bool = _setting(True, _switch)
    browser: bool = _setting(True, _switch)
    speak: bool = _setting(False, _switch)
    speak_drops: bool = _setting(False, _switch)
    leds: str | None = _setting(None, _text)
    led_device: str | None = _setting(None, _text)
    led_layout: str = _setting(Shape.ROWS, one_of(tuple(Shape)))
    led_start: str = _setting(Corner.TOP_LEFT, one_of(tuple(Corner)))
    led_serpentine: bool = _setting(False, _switch)
    led_count: int = _setting(60, whole_number(8, MOST_LEDS))
    led_baud: int = _setting(115200, whole_number(9600, 2_000_000))
    led_milliamps: int = _setting(400, whole_number(20, 50_000))

    def overridden(self, flags: Mapping[str, Any]) -> Settings:
        """A flag that was not given is None."""
        given = {key: flags[key] for key in CHECKS if flags.get(key) is not None}
        if given.get("speak_drops"):
            given.setdefault("speak", True)
        return replace(self, **given)


CHECKS: dict[str, Check] = {each.name: each.metadata["check"] for each in fields(Settings)}


def settings_path(folder: Path) -> Path:
    """Notepad adds `.txt` unless it is stopped."""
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
    """Raises `ValueError`."""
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
        if (key := _key(name)) not in CHECKS:
            nearest = difflib.get_close_matches(key, CHECKS, n=1, cutoff=0)[0]
            raise ValueError(f"there is no setting {name!r}; the nearest is {nearest!r}")
        if key in values:
            raise ValueError(f"{key} is set twice; keep one")
        try:
            values[key] = CHECKS[key](value)
        except ValueError as error:
            raise ValueError(f"{name} can't be {str(value)[:40]!r}; {error}") from None
    return Settings(**values)


def save_settings(folder: Path, changes: Mapping[str, str | int | bool]) -> Path:
    """The rest of the file stays as it was typed, comments too."""
    import tomlkit  # noqa: PLC0415

    path = settings_path(folder)
    try:
        document = tomlkit.parse(decode_text(path.read_bytes()) if path.exists() else "")
        spellings = {_key(name): name for name in document}
        document.update({spellings.get(key, key): value for key, value in changes.items()})
        write_whole(path, tomlkit.dumps(document).encode())
    except OSError as error:
        raise SettingsError(f"{path} can't be written: {error.strerror}. Check its permissions.") from None
    return path


def decode_text(content: bytes) -> str:
    """In any of the encodings that Notepad and PowerShell save in."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", errors="replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def _key(name: str) -> str:
    return name.lower().replace("-", "_")
