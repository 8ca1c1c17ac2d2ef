"""The kinds of list, a file each. The page offers them in this order."""

from referee.lists.kinds.knockout import Knockout
from referee.lists.kinds.league import League
from referee.lists.kinds.walk_up import WalkUp
from referee.lists.kinds.winner_stays import WinnerStays
from referee.lists.protocol import PlayerList

KINDS: dict[str, type[PlayerList]] = {kind.traits.name: kind for kind in (WinnerStays, Knockout, League, WalkUp)}
