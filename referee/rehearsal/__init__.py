"""A short trial of a set-up, which ends with a verdict on whether it can be left alone."""

from referee.rehearsal.rehearsal import Assessment, Readiness, Rehearsal
from referee.rehearsal.steps import RehearsalStep

__all__ = ["Assessment", "Readiness", "Rehearsal", "RehearsalStep"]
