"""Takes people's names out of a recording and a log, in such a way that the recording replays as before."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from referee.flight.notes import Notes
from referee.sheet import RefusedError, Scoresheet
from referee.sheet.lines import Json, Line
from referee.sheet.parsing import read_line
from referee.sheet.players import uid_for

_NOTES = TypeAdapter(Notes)
_WORDED = ("text", "name", "names")  # the fields of a line that follow from its entry and the players
_ANY_TIME = datetime(2000, 1, 1, tzinfo=UTC).isoformat()
# A Mac lists a phone that can be its camera under the phone's own name.
_OWNER = re.compile(r"[\w-]+(?: [\w-]+)?['\N{RIGHT SINGLE QUOTATION MARK}]s(?= (?:iPhone|iPad|Mac|Desk View))")


class Aliases:
    """Calls each player by a number, the same all through a report. A uid goes too, since it is made from a name."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._uids: dict[str, str] = {}

    def in_notes(self, notes: Notes) -> Notes:
        """Gives the notes with aliases. Each call is worded afresh, since a name may be any word of its sentence."""
        renamed = _NOTES.validate_python(self._renamed(_NOTES.dump_python(notes, mode="json")))
        lines = [*_worded_afresh([*renamed.opening.lines, *renamed.calls], renamed.opening.sheet())]
        before = len(renamed.opening.lines)
        opening = replace(renamed.opening, lines=tuple(lines[:before]))
        return replace(renamed, opening=opening, calls=tuple(lines[before:]))

    def _renamed(self, part: Any) -> Any:  # noqa: ANN401 (any JSON)
        if isinstance(part, list):
            return [*map(self._renamed, part)]
        if not isinstance(part, dict):
            return without_owners(part) if isinstance(part, str) else part
        return {
            key: [*map(self._team, value)] if key == "teams" else self._renamed(value) for key, value in part.items()
        }

    def _team(self, team: Json) -> Json:
        if team.get("level"):  # the referee itself
            return team
        names = [self._names.setdefault(name, f"Player {len(self._names) + 1}") for name in team["names"]]
        uids = team.get("uids") or map(uid_for, team["names"])
        uids = [self._uids.setdefault(uid, uid_for(f"Player {len(self._uids) + 1}")) for uid in uids]
        return team | {"names": names, "uids": uids}


def without_owners(text: str) -> str:
    """Takes out whose computer or phone it is: the home folder is called after its user."""
    home = str(Path.home())
    for spelling in (repr(home)[1:-1], home) if Path.home().name else ():
        text = re.sub(re.escape(spelling) + r"(?![\w-])", "~", text, flags=re.IGNORECASE)
    return _OWNER.sub("Someone's", text)


def _worded_afresh(lines: Iterable[Json], sheet: Scoresheet) -> Iterator[Json]:
    """Gives each line in the words that this sheet has for it. One that it can't take has only its type for words."""
    for fields in lines:
        bare = {key: value for key, value in fields.items() if key not in _WORDED} | {"text": fields["type"]}
        with suppress(RefusedError, ValueError, LookupError):
            line = read_line({"at": _ANY_TIME} | fields)
            sheet = sheet.after(line.entry)
            worded = Line.of(line.entry, sheet, line.t, line.at).to_json()
            bare |= {key: worded[key] for key in _WORDED if key in worded}
        yield bare
