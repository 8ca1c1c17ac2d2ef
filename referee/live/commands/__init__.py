"""All that can be asked of a run, as values. Each is carried out on the run's own thread, between two pictures.

A `Command` says how things are to be, so a second changes nothing. Any other is a `Tap`, whose repeat is refused.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from referee.live.run import Run


class Command(ABC):
    @abstractmethod
    def carry_out(self, run: Run) -> None:
        """Does it, or raises `RefusedError`; or `ValueError`, for a bad name. The list then catches up by itself."""


@dataclass(frozen=True)
class Tap(Command):
    """A command that would act again if it were repeated, and so says which state it was made on."""

    revision: int | None = field(default=None, kw_only=True, compare=False)  # of the state on which it was made

    @property
    def subject(self) -> object:
        """What two taps have in common if the second is a repeat of the first."""
        return self
