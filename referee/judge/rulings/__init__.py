"""What do the rules say of that? A total function from physical events to calls, with no timer and no threshold."""

from referee.judge.rulings.after import ruling_after
from referee.judge.rulings.retraction import retraction
from referee.judge.rulings.ruling import Hold, Ruling, Waiting

__all__ = ["Hold", "Ruling", "Waiting", "retraction", "ruling_after"]
