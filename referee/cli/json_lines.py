"""Output for programs. docs/commands.md lists the fields."""

from __future__ import annotations

import json

from referee.commentary import STATUS_WORDS
from referee.judge import Foul, Joined, MatchEnd, Move, Pop, Resumed, RoundEnd, Status
from referee.rules import Side
from referee.watching import Announcement, Report
from vision import Observation

Fields = dict[str, object]


class CallLines:
    def __init__(self) -> None:
        self._status = Status.SEARCHING

    def show(self, report: Report) -> None:
        t = round(report.frame.t, 3)
        for announcement in report.announcements:
            print_line({"t": t, **_fields(announcement), "text": announcement.text})
        if report.status is not self._status:
            self._status = report.status
            print_line({"t": t, "type": "status", "status": report.status, "text": STATUS_WORDS[report.status]})


def print_photo(name: str, observation: Observation) -> None:
    colours = {side: colour.name for side, colour in zip(Side, observation.colours, strict=True) if colour}
    confidence = observation.confidence.astype(float).round(2).tolist()
    print_line({"file": name, "grid": observation.grid, "colours": colours, "confidence": confidence})


def print_line(fields: Fields) -> None:
    print(json.dumps(fields), flush=True)


def _fields(announcement: Announcement) -> Fields:
    match call := announcement.call:
        case Joined(position):
            return {"type": "joined", "grid": position.grid, "turn": position.turn}
        case Move(player, column, inferred) | Pop(player, column, inferred):
            kind = "move" if isinstance(call, Move) else "pop"
            return {"type": kind, "player": player, "column": column, "name": announcement.name, "inferred": inferred}
        case Foul(kind, cells, player):
            return {"type": "foul", "kind": kind, "cells": [cell._asdict() for cell in cells], "player": player}
        case Resumed(agreed):
            return {"type": "resumed", "irregular": call.irregular} | ({"grid": agreed.grid} if agreed else {})
        case RoundEnd(outcome, irregular):
            fields: Fields = {"type": "round_end", "result": outcome.result, "irregular": irregular}
            lines = [[cell._asdict() for cell in line] for line in outcome.lines]
            return fields | ({"winner": outcome.winner, "lines": lines} if outcome.winner else {})
        case MatchEnd(winner):
            return {"type": "match_end", "winner": winner}
