"""What the requests have in common: names, and refusals that say which field is at fault."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from referee.rules import Side
from referee.sheet import RefusedError, Team, make_teams
from referee.sheet.parsing import MOST_WINS
from referee.sheet.players import BadNameError

Names = Annotated[list[str], Field(description="None, two, or four for Team Play, in the order of play.")]
FirstSide = Annotated[Side | None, Field(description="The first name's, if that is not left to the first disc.")]
VariantName = Literal["classic", "five", "pop-out"]
Wins = Annotated[int, Field(ge=1, le=MOST_WINS)]


class RequestBody(BaseModel):
    model_config = ConfigDict(extra="forbid")


class TapRequest(RequestBody):
    revision: int | None = Field(
        None, description="That of the state on which it was made. It is then refused if it has been done since."
    )


class FieldError(Exception):
    def __init__(self, objection: str, field: str) -> None:
        super().__init__(f"{objection[0].upper()}{objection[1:]}.")
        self.field = field


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except RefusedError:
        raise
    except ValueError as error:
        raise FieldError(str(error), f"{field}.{error.index}" if isinstance(error, BadNameError) else field) from None


def teams_of(names: list[str], colours: tuple[str | None, str | None] = (None, None)) -> tuple[Team, ...]:
    with blaming("players"):
        make_teams(names)
    with blaming("colours"):
        return make_teams(names, colours)
