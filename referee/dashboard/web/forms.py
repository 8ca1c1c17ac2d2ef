"""What the requests have in common: names, and refusals that say which field is at fault."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict, Field

from referee.rules import Side
from referee.sheet import RefusedError, Team, make_teams
from referee.sheet.parsing import MOST_WINS
from referee.sheet.players import BadNameError
from referee.words import Message, Words, reason

Names = Annotated[list[str], Field(description="None, two, or four for Team Play, in the order of play.")]
FirstSide = Annotated[Side | None, Field(description="The first name's, if that is not left to the first disc.")]
VariantName = Literal["classic", "five", "pop-out"]
Wins = Annotated[int, Field(ge=1, le=MOST_WINS)]

_WHOLE_NUMBER = Message("Give a whole number.")
_TYPING_MISTAKES = {  # by pydantic's names for them
    "greater_than_equal": Message("Give a number of {limit} or more."),
    "less_than_equal": Message("Give a number of {limit} or less."),
    "int_from_float": _WHOLE_NUMBER,
    "int_parsing": _WHOLE_NUMBER,
    "int_type": _WHOLE_NUMBER,
    "string_too_long": Message("That is too long. Give {limit} characters at most."),
    "string_pattern_mismatch": Message("That has characters in it that can't be used here."),
}


class RequestBody(BaseModel):
    model_config = ConfigDict(extra="forbid")


class TapRequest(RequestBody):
    revision: int | None = Field(
        None, description="That of the state on which it was made. It is then refused if it has been done since."
    )


class FieldError(Exception):
    """What was typed into one field of a form can't be used."""

    def __init__(self, objection: Words, field: str) -> None:
        super().__init__(objection)
        self.field = field


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Turns a `ValueError` into a refusal that says which field is at fault."""
    try:
        yield
    except RefusedError:
        raise
    except ValueError as error:
        raise FieldError(
            reason(error), f"{field}.{error.index}" if isinstance(error, BadNameError) else field
        ) from None


def typing_mistake_in(error: RequestValidationError) -> FieldError | None:
    """Words the first fault of a request, if a person could have typed it. Any other is a program's."""
    fault = error.errors()[0]
    objection = _TYPING_MISTAKES.get(fault["type"])
    if objection is None or fault["loc"][0] == "path":
        return None
    limit = next(iter(fault.get("ctx", {}).values()), None)
    return FieldError(objection.format(limit=limit), str(fault["loc"][-1]))


def teams_of(names: list[str], colours: tuple[str | None, str | None] = (None, None)) -> tuple[Team, ...]:
    with blaming("players"):
        make_teams(names)
    with blaming("colours"):
        return make_teams(names, colours)
