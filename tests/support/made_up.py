"""A made-up language with long words and no Latin letter, so that any English that is left stands out.

It is one catalogue beside the real ones, as any new language would be. Its code is Greek's, so that dates lose their
Latin letters too.
"""

import re
import shutil
import tempfile
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from string import ascii_letters

from babel.messages import Catalog

from referee.dashboard.web.language import page_catalogue
from referee.words import catalogues
from scripts.translations import source_messages, write
from tests.support.forks import Forked
from tests.support.garden_party import party
from tests.support.hurry import hurry
from tests.support.served import Served

MADE_UP = "el"
_GREEK = "\u03b1\u03b2\u03c8\u03b4\u03b5\u03c6\u03b3\u03b7\u03b9\u03be\u03ba\u03bb\u03bc"
_GREEK += "\u03bd\u03bf\u03c0\u03ac\u03c1\u03c3\u03c4\u03b8\u03c9\u03ce\u03c7\u03c5\u03b6"
_TO_GREEK = str.maketrans(ascii_letters, _GREEK + _GREEK.upper())
_GROWTH = 0.4  # German and French run about a third longer than English


def made_up(english):
    """Translates a message, and leaves its placeholders as they are."""

    def longer(found):
        word = found[0]
        return word if word.startswith("{") else (word + word[-1] * round(_GROWTH * len(word))).translate(_TO_GREEK)

    return re.sub(r"\{[^}]*\}|[A-Za-z]+", longer, english)


def english_in(text, names=()):
    """Lists the words in Latin letters, but for those of these names."""
    for name in sorted(names, key=len, reverse=True):
        text = text.replace(name, " ")
    return re.findall("[A-Za-z]+", text)


@cache
def _folder():
    folder, catalogue = tempfile.TemporaryDirectory(), Catalog(locale=MADE_UP, fuzzy=False)
    for real in catalogues.FOLDER.glob("*.po"):
        shutil.copy(real, folder.name)
    for message in list(source_messages())[1:]:
        forms = tuple(map(made_up, message.id)) if message.pluralizable else made_up(message.id)
        catalogue.add(message.id, forms, context=message.context)
    write(catalogue, Path(folder.name, f"{MADE_UP}.po"))
    return folder  # it lasts for as long as the cache has it


def _use(folder):
    catalogues.FOLDER = Path(folder)
    for cached in (catalogues.languages, catalogues.translations, page_catalogue):
        cached.cache_clear()


@contextmanager
def speaking_made_up():
    """Has this process know the language."""
    real = catalogues.FOLDER
    _use(_folder().name)
    try:
        yield MADE_UP
    finally:
        _use(real)


def _prepare(folder):
    hurry()
    _use(folder)


class MadeUpServed(Served):
    """A hurried referee that knows the language."""

    def _start(self, module, args):
        return Forked(args, partial(_prepare, _folder().name))


made_up_party = partial(party, served_as=MadeUpServed)
