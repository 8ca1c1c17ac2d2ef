"""The requests for corrections. Each is made from its correction's class, unless a person says it in other terms."""

from __future__ import annotations

from dataclasses import MISSING, fields
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, TypeVar, cast, get_args, get_type_hints

from pydantic import Field, create_model

from referee.dashboard.web.forms import FirstSide, Names, RequestBody, teams_of
from referee.sheet import Accept, Award, Change, Decide, DeclareDraw, Enter, Rename, Resign, Restart, SwapSides, Undo
from referee.sheet.corrections import CORRECTIONS_BY_KIND, Afterthought, Correction
from referee.validation import Between

_Asked = TypeVar("_Asked", bound=Correction)


class CorrectionRequest(RequestBody, Generic[_Asked]):
    revision: int | None = Field(
        None,
        description="That of the state on which it was made. An undo then takes back what that state's `undo` names, "
        "and any other correction is refused if the game has moved on.",
    )
    kind: str

    def correction(self) -> _Asked:
        stated = self.model_dump(exclude={"kind", "revision"})
        return cast(_Asked, CORRECTIONS_BY_KIND[self.kind](**stated))


class RenameRequest(CorrectionRequest[Rename]):
    kind: Literal["rename"]
    players: Names
    first: FirstSide = None

    def correction(self) -> Rename:
        return Rename(teams_of(self.players), self.first)


class DecideRequest(CorrectionRequest[Decide]):
    kind: Literal["result"]
    number: int = Field(ge=1, le=10**6, description="Of the round, from 1.")
    result: Literal["A", "B", "draw", "void"]

    def correction(self) -> Decide:
        return Decide.as_typed(self.number, self.result)


def _request_for(correction: type[_Asked], without: str = "") -> type[CorrectionRequest[_Asked]]:
    """Makes the request that has a correction's kind and its fields, `without` one that only the referee fills in."""
    hints = get_type_hints(correction, include_extras=True)
    stated: dict[str, Any] = {"kind": (Literal[correction.kind], ...)}
    for field in fields(correction):
        if field.name != without:
            default = ... if field.default is MISSING else field.default
            stated[field.name] = (_with_plain_bounds(hints[field.name]), default)
    return create_model(f"{correction.__name__}Request", __base__=CorrectionRequest, **stated)


def _with_plain_bounds(hint: object) -> object:
    """Gives a number's bounds in pydantic's own terms, so that it is refused in the words of any other request."""
    match get_args(hint):
        case (_, Between(least, most)):
            return Annotated[int, Field(ge=least, le=most)]
    return hint


if TYPE_CHECKING:  # mypy can't see classes that are made as the program runs
    AfterthoughtRequest = CorrectionRequest[Afterthought | Undo]
    AnyRequest = CorrectionRequest[Correction]
else:
    AfterthoughtRequest = (
        _request_for(SwapSides, without="first")
        | RenameRequest
        | DecideRequest
        | _request_for(Undo, without="by_referee")
    )
    AnyRequest = (
        AfterthoughtRequest
        | _request_for(Enter)
        | _request_for(Change)
        | _request_for(Accept)
        | _request_for(Restart)
        | _request_for(DeclareDraw)
        | _request_for(Resign)
        | _request_for(Award)
    )
