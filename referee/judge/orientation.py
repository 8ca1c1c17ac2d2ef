"""How what the camera sees maps to the match: which column is the first, and which colour is side A."""

from __future__ import annotations

import math
from dataclasses import dataclass

from referee.judge.view import View
from referee.rules import Position
from referee.sheet.players import Colours
from vision.colours import ALIKE

_MOST_HIDDEN_FOR_MIRROR = 4
_MOST_ADDED_FOR_MIRROR = 2
_PLAINLY_MIRRORED = 3


@dataclass(frozen=True)
class Orientation:
    mirrored: bool = False
    swapped: bool = False

    def view(self, seen: View) -> View:
        view = seen.mirrored() if self.mirrored else seen
        return view.swapped() if self.swapped else view

    def colours(self, seen: Colours) -> Colours:
        return (seen[1], seen[0]) if self.swapped else seen

    def refitted(self, seen: View, seen_colours: Colours, position: Position, colours: Colours) -> Orientation:
        """After a restart the reader may name the sides the other way. The discs tell, or else their colours."""

        def misfit(orientation: Orientation) -> tuple[bool, float, bool]:
            pairs = zip(orientation.colours(seen_colours), colours, strict=True)
            gaps = (math.dist(now.rgb, then.rgb) if then else ALIKE for now, then in pairs if now)
            return bool(orientation.view(seen).lost(position)), sum(gaps), orientation.mirrored != self.mirrored

        # On a tie the first stays.
        return min((self, *(Orientation(m, s) for m in (False, True) for s in (False, True))), key=misfit)


def is_mirrored(view: View, position: Position) -> bool:
    """Whether the camera has been carried round to the other side."""
    if len(view.hidden()) > _MOST_HIDDEN_FOR_MIRROR or not view.lost(position):
        return False
    mirrored = view.mirrored()
    all_there = len(view.discs) >= position.count() and not mirrored.lost(position)
    if all_there and len(mirrored.added(position)) <= _MOST_ADDED_FOR_MIRROR:
        return True
    # A new backdrop may hide a disc or two. No knock puts this many discs in their mirrored places.
    added, still_added = len(view.added(position)), len(mirrored.added(position))
    return len(mirrored.lost(position)) <= 1 and added - still_added >= _PLAINLY_MIRRORED
