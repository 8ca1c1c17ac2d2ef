"""Chooses the language of each answer, and gives a page its catalogue."""

from __future__ import annotations

import re
from functools import cache
from gettext import c2py

from babel import Locale
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from referee.words import ENGLISH, languages, reading_in, worded
from referee.words.catalogues import read_catalogue

# One entry of an Accept-Language header, such as `de-CH;q=0.8`: the language without its region, and its weight.
_ACCEPTED = re.compile(r"([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.\d+)?))?")
_SAMPLE_COUNTS = range(200)  # enough to meet each form that a language has for whole numbers


class LanguageMiddleware:
    """Has all the words of an answer come out in the asker's language."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with reading_in(ENGLISH if scope["type"] == "lifespan" else language_of(HTTPConnection(scope))):
            await self._app(scope, receive, send)


def language_of(asker: HTTPConnection) -> str:
    """Gives the first that the referee speaks of: the address's language, the one chosen, and the browser's."""
    accepted = _ACCEPTED.findall(asker.headers.get("accept-language", "").lower())
    weighed = [(code, float(weight or 1)) for code, weight in accepted]
    browsers = [code for code, weight in sorted(weighed, key=lambda each: -each[1]) if weight > 0]
    wanted = (asker.query_params.get("language"), asker.cookies.get("language"), *browsers)
    return next((code for code in wanted if code and code in languages()), ENGLISH)


def refusal(status: int, words: str, **fields: str | None) -> JSONResponse:
    """Makes the answer that says why a request is refused."""
    detail = worded(words).encode(errors="replace").decode()  # it may quote half a surrogate pair
    return JSONResponse({"detail": detail, **fields}, status)


@cache
def page_catalogue(language: str) -> dict[str, object]:
    """Gives a catalogue as the pages read it. A plural has its forms under the names that `Intl.PluralRules` uses."""
    catalogue = read_catalogue(language)
    index_of = c2py(catalogue.plural_expr)
    form_of = Locale.parse(language).plural_form
    forms = {form_of(count): index_of(count) for count in _SAMPLE_COUNTS}
    messages: dict[str, object] = {}
    for message in catalogue:
        english = message.id if isinstance(message.id, str) else message.id[0]
        text = message.string
        if english and text and not message.fuzzy:
            key = f"{message.context}\x04{english}" if message.context else english
            messages[key] = text if isinstance(text, str) else {name: text[index] for name, index in forms.items()}
    return {"languages": {code: _own_name(code) for code in languages()}, "messages": messages}


def _own_name(language: str) -> str:
    return str(Locale.parse(language).language_name).capitalize()
