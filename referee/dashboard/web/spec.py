"""What the OpenAPI spec needs to be told."""

from __future__ import annotations

from typing import Any

from fastapi import FastAPI, Response
from pydantic import BaseModel


class Refusal(BaseModel):
    detail: str  # the cause, and what to try
    field: str | None = None  # the part of the request that is at fault, such as `players.1`


class App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        spec = super().openapi()
        _write_tuples_as_arrays(spec)
        return spec


def gives(*media_types: str) -> dict[str, Any]:
    """Gives the arguments for a route that answers with something other than JSON."""
    return {"response_class": Response, "responses": {200: {"content": {each: {} for each in media_types}}}}


def _write_tuples_as_arrays(part: object) -> None:
    """Rewrites each tuple whose items are all alike as an array, since many tools misread `prefixItems`."""
    if isinstance(part, dict):
        if (items := part.get("prefixItems")) and items.count(items[0]) == len(items):
            part["items"] = part.pop("prefixItems")[0]
        part = list(part.values())
    for each in part if isinstance(part, list) else ():
        _write_tuples_as_arrays(each)
