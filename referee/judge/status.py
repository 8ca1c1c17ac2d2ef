"""How things stand between calls."""

from enum import StrEnum


class Status(StrEnum):
    SEARCHING = "searching"
    WATCHING = "watching"
    BLOCKED = "blocked"
    TOO_DARK = "too_dark"
    CAMERA_LOST = "camera_lost"
    HELD = "held"
    UNEXPLAINED = "unexplained"
    PLEASE_EMPTY = "please_empty"
    ROUND_OVER = "round_over"
