"""How a rehearsal stands: as it is stored, with no words, and as a page gets it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from referee.rehearsal import Readiness, Rehearsal, RehearsalStep
from referee.rehearsal.advice import advice_for, say_unseen
from referee.rehearsal.troubles import Troubles
from referee.rules import Side
from referee.words import Words
from vision import Colour


@dataclass(frozen=True)
class StepRecord:
    name: RehearsalStep
    done: bool


@dataclass(frozen=True)
class RehearsalRecord:
    """What a rehearsal has seen. Once it is over, this is kept in `setup.json`."""

    number: int  # of its run's rehearsals
    steps: list[StepRecord]
    columns: list[list[Side]]  # the sides whose discs have been seen in each
    colours: dict[Side, Colour | None]
    verdict: Readiness | None = None
    ended_at: str | None = None  # in ISO 8601
    troubles: Troubles = field(default_factory=Troubles)
    advice: list[str] = field(default_factory=list)  # in English, which earlier versions stored instead of troubles

    @classmethod
    def of(cls, rehearsal: Rehearsal, number: int) -> RehearsalRecord:
        """Notes what has been seen so far, with no verdict."""
        return cls(
            number=number,
            steps=[StepRecord(step, step in rehearsal.steps.done) for step in RehearsalStep],
            columns=[sorted(sides) for sides in rehearsal.steps.sides_by_column],
            colours=dict(zip(Side, rehearsal.colours, strict=True)),
        )

    @cached_property
    def worded_advice(self) -> list[Words | str]:
        if self.advice or self.verdict is None:
            return [*self.advice]
        done = [step.name for step in self.steps if step.done]
        return [*advice_for(self.troubles).values(), *say_unseen(done).values()]


@dataclass(frozen=True)
class StepState:
    name: RehearsalStep
    text: Words
    done: bool


@dataclass(frozen=True)
class RehearsalState:
    number: int  # of its run's rehearsals
    steps: list[StepState]
    columns: list[list[Side]]  # the sides whose discs have been seen in each
    colours: dict[Side, Colour | None]
    asked: Words | None  # until it is over
    verdict: Readiness | None
    verdict_text: Words | None
    advice: list[Words | str]
    has_picture: bool
    ended_at: str | None  # in ISO 8601

    @classmethod
    def of(
        cls, record: RehearsalRecord, asked: RehearsalStep | None = None, *, has_picture: bool = False
    ) -> RehearsalState:
        return cls(
            number=record.number,
            steps=[StepState(step.name, step.name.words, step.done) for step in record.steps],
            columns=record.columns,
            colours=record.colours,
            asked=asked.words if asked else None,
            verdict=record.verdict,
            verdict_text=record.verdict.words if record.verdict else None,
            advice=record.worded_advice,
            has_picture=has_picture,
            ended_at=record.ended_at,
        )
