"""Keeps what the host sets on the page, from run to run. A choice that can't be kept takes effect all the same."""

from __future__ import annotations

import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from referee.files import write_whole
from referee.live.rehearsal_state import RehearsalRecord
from referee.log_file import Nameless
from referee.settings import SettingsError, load_settings, save_settings
from referee.validation import validated
from referee.words import Message, Words

log = logging.getLogger(__name__)

_FORGOTTEN = Message(
    "The settings can't be saved, so the last change holds only until the referee stops. Try: referee doctor"
)


@dataclass(frozen=True)
class Setup:
    """What is remembered that nobody would type, and so is no setting."""

    last_camera: str | None = None  # the one to go back to, as the `source` setting would have it
    rehearsals: dict[str, RehearsalRecord] = field(default_factory=dict)  # the last of each camera, by its identity
    version: Literal[1] = 1


class ChoiceStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._setup_path = folder / "setup.json"
        self._unsaved: dict[str, str | int | None] = {}
        self._setup_is_saved = True

    @property
    def trouble(self) -> Words | None:
        return _FORGOTTEN if self._unsaved or not self._setup_is_saved else None

    @cached_property
    def setup(self) -> Setup:
        """What `setup.json` holds. A file that can't be read is as good as none: the page then asks for a rehearsal."""
        with suppress(OSError, ValueError, RecursionError):
            return validated(Setup, json.loads(self._setup_path.read_bytes()))
        return Setup()

    def keep_setup(self, setup: Setup) -> None:
        self.setup = setup
        self._setup_is_saved = False
        try:
            write_whole(self._setup_path, json.dumps(asdict(setup)).encode(), mode=0o600)  # for a camera's password
            self._setup_is_saved = True
        except OSError as error:
            log.warning("The set-up can't be saved: %s", error)

    def keep(self, changes: Mapping[str, str | int | None]) -> None:
        """Writes settings into `settings.toml`. None takes one out."""
        try:
            save_settings(self._folder, self._unsaved | dict(changes))
            self._unsaved = {}
        except SettingsError as error:
            log.warning("%s", Nameless(error))
            self._unsaved |= changes

    def keep_unless_set(self, key: str, value: str) -> None:
        with suppress(SettingsError):  # `keep` tells of a file that can't be used
            if getattr(load_settings(self._folder), key) is None:
                self.keep({key: value})
