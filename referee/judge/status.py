"""How things stand between calls."""

from dataclasses import dataclass
from enum import StrEnum

from referee.rules import Position
from referee.sheet.lineup import Colours
from referee.words import Message, Words


@dataclass(frozen=True)
class LooseDiscs:
    """The discs in the board that belong to no round, while the status is `please_empty`."""

    position: Position
    colours: Colours
    playable: bool  # they are joined as a game if play goes on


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

    @property
    def cant_see(self) -> bool:
        return self in (Status.SEARCHING, Status.BLOCKED, Status.TOO_DARK, Status.CAMERA_LOST)

    @property
    def words(self) -> Words:
        return _WORDS[self]


_WORDS = {
    Status.SEARCHING: Message("Looking for the frame. Point the camera so that all 42 holes are in the picture."),
    Status.WATCHING: Message("Watching."),
    Status.BLOCKED: (
        Message(
            "Part of the frame can't be seen. Any moves will be called when it shows again. "
            "If nothing is in the way, wipe the lens."
        )
    ),
    Status.TOO_DARK: Message("Too dark to tell the discs apart. Put a light on the frame."),
    Status.CAMERA_LOST: Message("No picture comes from the camera. Check it; the game goes on when it is back."),
    Status.HELD: Message("Play is held until the foul is put right."),
    Status.UNEXPLAINED: (
        Message(
            "The discs don't follow from the last position. Step away from the frame and put them right, "
            "play on to let them stand, or empty the frame to restart."
        )
    ),
    Status.PLEASE_EMPTY: Message("These discs are not a game under way. Empty the frame to start."),
    Status.ROUND_OVER: Message("The round is over. Empty the frame to play again."),
}
