"""Checks what was read from a file or a flag against its type, and says in one line what is wrong.

pydantic does the checking. It is slow to load, so the types carry these marks instead of its own, and a run that reads
nothing never loads it.
"""

# ruff: noqa: PLC0415
from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from annotated_types import GroupedMetadata, Interval

if TYPE_CHECKING:
    from pydantic import GetCoreSchemaHandler, TypeAdapter
    from pydantic_core import CoreSchema

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class FailureText:
    """What to say if a value fails any of the checks that come before this mark."""

    words: str

    def __get_pydantic_core_schema__(self, source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        from pydantic_core.core_schema import custom_error_schema

        return custom_error_schema(handler(source), "advice", custom_error_message=self.words)


@dataclass(frozen=True)
class Tidied:
    """A mark that sends a value through this function before it is checked."""

    tidy: Callable[[Any], object]

    def __get_pydantic_core_schema__(self, source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        from pydantic_core.core_schema import no_info_before_validator_function

        return no_info_before_validator_function(self.tidy, handler(source))


@dataclass(frozen=True)
class Between(GroupedMetadata):
    """A mark that keeps a number within these bounds, and says so if it is not."""

    least: float
    most: float
    kind: str = "a whole number"

    def __iter__(self) -> Iterator[object]:
        yield from Interval(ge=self.least, le=self.most)
        yield Tidied(lambda value: None if isinstance(value, bool) else value)  # else `true` would pass for 1
        yield FailureText(f"give {self.kind} from {self.least} to {self.most}")


def validated(kind: type[_Value], value: object) -> _Value:
    """Gives a value as this type. Raises `ValueError`, with the place of the first fault and its cause."""
    from pydantic import ValidationError

    adapter: TypeAdapter[_Value] = _adapter(cast(Hashable, kind))
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        cause = first["msg"]
        if first["type"] == "missing":
            raise ValueError(f"it lacks its {place}") from None
        raise ValueError(f"its {place} is wrong; {cause[0].lower()}{cause[1:]}" if place else cause) from None


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:  # noqa: ANN401 (as TypeAdapter itself)
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
