"""Reads the notes of a report of version 1 as those of version 2."""

from __future__ import annotations

from dataclasses import asdict

from referee.sheet import Lineup, Seating
from referee.sheet.lines import Json
from referee.validation import validated

_JUST_BEFORE_S = 0.4  # a replay may call the emptying a picture or two sooner than the live run did


def upgraded(notes: Json) -> Json:
    """Gives the notes as version 2 has them. Raises `ValueError`, `LookupError` or `TypeError`."""
    opening = notes.get("opening", {})
    lineup = {"lineup": _lineup(opening["lineup"])} if "lineup" in opening else {}
    actions = sorted(map(_action, notes.get("actions", ())), key=lambda action: action["t"])
    return {**notes, "version": 2, "opening": {**opening, **lineup}, "actions": actions}


def _lineup(old: Json) -> Json:
    """Works the sides out from an old line-up, which said only how that was to be done."""
    stated, swapped = old["stated"], old["swapped"]
    seating = validated(Seating, {"teams": old["teams"], "first": stated, "stated": stated is not None})
    return asdict(validated(Lineup, old).seated(seating.turned_round() if swapped else seating))


def _action(old: Json) -> Json:
    """Moves an old note of a list's next pair to just before its time, since it was noted only as it was called."""
    if old["kind"] != "next":
        return old
    return {"t": old["t"] - _JUST_BEFORE_S, "kind": "next_pair", "fields": {"starts": [old["fields"]] * 2}}
