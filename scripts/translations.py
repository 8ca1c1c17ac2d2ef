"""Keeps the catalogues in step with the messages in the source.

    python scripts/translations.py          adds new messages to each catalogue, and takes out those that have gone
    python scripts/translations.py it       does so for Italian, and starts its catalogue if there is none
    python scripts/translations.py --list   prints each message, and where it is

It then says what is left to translate or mend, and fails if anything is.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message, extract, pofile

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "referee/words"
_PACKAGES = ("calibration", "hardware", "referee", "vision")
# The errors are those of the packages that know nothing of the referee's words.
_PYTHON_MESSAGES = (
    "Message",
    "SourceError",
    "AnotherPhoneError",
    "CalibrationError",
    "LinkError",
    "IllegalPlyError",
    "Objection",
)
# For each kind of file: how Babel reads it, and the calls in it whose arguments are messages.
_SOURCES: dict[tuple[str, str], dict[str, Any]] = {
    ("**.py", "python"): {**dict.fromkeys(_PYTHON_MESSAGES), "Plural": (1, 2), "in_context": ((1, "c"), 2)},
    ("**.js", "javascript"): {"t": None, "plural": (1, 2), "within": ((1, "c"), 2)},
    ("**.html", "jinja2.ext:babel_extract"): {"t": None, "plural": (1, 2)},
}
_OPTIONS = {"**.js": {"template_string": "true", "parse_template_string": "true", "jsx": ""}}
_HEADER = r"""{catalogue.header_comment}
msgid ""
msgstr ""
"Language: {catalogue.locale}\n"
"Plural-Forms: {catalogue.plural_forms}\n"
"Content-Type: text/plain; charset=utf-8\n"

"""


def source_messages() -> Catalog:
    """Finds every message in the Python, the scripts and the pages."""
    template = Catalog()
    for package, (method, calls) in product(_PACKAGES, _SOURCES.items()):
        found = extract.extract_from_dir(
            ROOT / package, [method], _OPTIONS, calls, comment_tags=["Translators:"], strip_comment_tags=True
        )
        for path, line, english, comments, context in found:
            place = Path(package, path).as_posix(), line
            if (known := template.get(_forms(english)[0], context)) and known.id != english:
                sys.exit(f"{place[0]}:{line}: {english!r} is elsewhere {known.id!r}. Give one of them a context.")
            template.add(english, locations=[place], auto_comments=comments, context=context)
    return template


def read(language: str) -> Catalog:
    path = FOLDER / f"{language}.po"
    if not path.exists():
        return Catalog(locale=language, header_comment=f"# The referee in {Locale.parse(language).english_name}.")
    with path.open("rb") as file:
        return pofile.read_po(file, locale=language, abort_invalid=True)


def write(catalogue: Catalog, path: Path) -> None:
    """Saves a catalogue with no dates or line numbers, which would change it at every edit of the source."""
    with path.open("wb") as file:
        file.write(_HEADER.format(catalogue=catalogue).encode())
        pofile.write_po(file, catalogue, width=120, omit_header=True, include_lineno=False, ignore_obsolete=True)


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """Says what a catalogue lacks, has wrong, or has that the source no longer does."""
    for wanted in filter(_is_a_message, template):
        found = catalogue.get(_forms(wanted.id)[0], wanted.context)
        forms = _forms(found.string) if found and not found.fuzzy else ()
        if len(forms) != (catalogue.num_plurals if wanted.pluralizable else 1) or not all(forms):
            yield f"Not translated: {wanted.id!r}"
        elif not all(_has_its_placeholders(form, _forms(wanted.id)) for form in forms):
            yield f"Wrong placeholders: {wanted.id!r}"
    for message in filter(_is_a_message, catalogue):
        if not template.get(_forms(message.id)[0], message.context):
            yield f"No longer used: {message.id!r}"


def _is_a_message(message: Message) -> bool:
    """Whether this is anything but the catalogue's header."""
    return bool(message.id)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ())


def _has_its_placeholders(translation: str, english: tuple[str, ...]) -> bool:
    """Whether a translation has those that every English form has, and none that no English form has."""
    each = [_placeholders(form) for form in english]
    try:
        return set.intersection(*each) <= _placeholders(translation) <= set.union(*each)
    except ValueError:  # a brace without its partner
        return False


def _placeholders(text: str) -> set[tuple[str, str | None]]:
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("languages", nargs="*", metavar="CODE", default=sorted(po.stem for po in FOLDER.glob("*.po")))
    parser.add_argument("--list", action="store_true")
    arguments, template = parser.parse_args(), source_messages()
    if arguments.list:
        for message in filter(_is_a_message, template):
            print(", ".join(f"{path}:{line}" for path, line in message.locations), repr(message.id))
        return 0
    left = []
    for language in arguments.languages:
        try:
            catalogue = read(language)
        except (UnknownLocaleError, ValueError, pofile.PoFileError) as error:
            sys.exit(f"No catalogue can be read or made for {language}: {error}. Check the code, or mend the file.")
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue, FOLDER / f"{language}.po")
        left += [f"{language}.po: {fault}" for fault in faults(catalogue, template)]
    print("\n".join(left) or "Every message is translated.")
    return bool(left)


if __name__ == "__main__":
    sys.exit(main())
