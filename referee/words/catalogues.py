"""Finds and reads the catalogues. Babel is loaded only for a language other than English, to keep start-up short."""

from __future__ import annotations

import io
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel.messages import Catalog

FOLDER = Path(__file__).parent
ENGLISH = "en"  # the language of the messages' ids, which needs no catalogue


@cache
def languages() -> tuple[str, ...]:
    """Lists the codes of the languages that the referee speaks, with English first."""
    return ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))


def read_catalogue(language: str) -> Catalog:
    from babel.messages import Catalog, pofile  # noqa: PLC0415

    if language == ENGLISH:
        return Catalog(locale=ENGLISH)
    with (FOLDER / f"{language}.po").open("rb") as file:
        return pofile.read_po(file, locale=language)


@cache
def translations(language: str) -> NullTranslations:
    """Gives a language's translations. A message that it lacks comes out in English."""
    if language == ENGLISH:
        return NullTranslations()
    from babel.messages import mofile  # noqa: PLC0415

    compiled = io.BytesIO()
    mofile.write_mo(compiled, read_catalogue(language))
    compiled.seek(0)
    return GNUTranslations(compiled)
