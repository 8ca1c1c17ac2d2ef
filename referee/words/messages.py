"""A message is an id and its values until it reaches a reader, and is worded there.

The id is the English text. Babel finds the ids in the source, so each must be a string literal.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from referee.words.catalogues import ENGLISH, translations
from referee.words.reader import reader_language

if TYPE_CHECKING:
    from pydantic_core import CoreSchema

_Json = TypeVar("_Json")


class Words(str):
    """A text that can be worded in any language.

    As a string it is the English, which is what the terminal, the log and stored files get. So whatever is cut from it
    or glued to it is plain English too.
    """

    _wording: Callable[[str], str]

    def __new__(cls, wording: Callable[[str], str]) -> Self:
        words = super().__new__(cls, wording(ENGLISH))
        words._wording = wording
        return words

    def worded(self, language: str) -> str:
        return self._wording(language)

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets the words be copied, and come back from a worker process, with their translations."""
        return str.__new__, (type(self), str(self)), self.__dict__

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        """Has a field of this type keep its words, and go into JSON in the reader's language."""
        from pydantic_core import core_schema as schema  # noqa: PLC0415

        text = schema.str_schema()
        to_json = schema.plain_serializer_function_ser_schema(worded, return_schema=text, when_used="json")
        return schema.json_or_python_schema(text, schema.is_instance_schema(str), serialization=to_json)


class Message(Words):
    """One whole sentence or label, with values for its `{placeholders}`. A value may itself be `Words`."""

    _id: str

    def __new__(cls, english: str, /, **values: object) -> Self:
        message = super().__new__(cls, partial(_word_message, english, values))
        message._id = english
        return message

    @staticmethod
    def in_context(context: str, english: str, /, **values: object) -> Words:
        """Makes a message whose English has other meanings elsewhere, which `context` tells apart."""
        return Words(partial(_word_in_context, context, english, values))

    def format(self, /, **values: object) -> Message:  # type: ignore[override]
        """Gives values to a message that was made without them, as one in a table is."""
        return Message(self._id, **values)


class Plural(Words):
    """A message whose form depends on `count`, which is also one of its values."""

    def __new__(cls, one: str, many: str, count: int, /, **values: object) -> Self:
        return super().__new__(cls, partial(_word_plural, one, many, count, values))


class Listed(Words):
    """Names or numbers in a row, as in "Ann, Ben and Cy"."""

    def __new__(cls, items: Iterable[object]) -> Self:
        # Translators: The end of a list. {most} is one name, or several with commas between them.
        return super().__new__(cls, partial(_word_list, tuple(items), Message("{most} and {last}")))


class Alternatives(Words):
    """Choices in a row, as in "3, 4 or 5"."""

    def __new__(cls, items: Iterable[object]) -> Self:
        return super().__new__(cls, partial(_word_list, tuple(items), Message("{most} or {last}")))


class Capitalised(Words):
    """A word that stands as a name, as a colour does for a side with no players."""

    def __new__(cls, word: Words) -> Self:
        return super().__new__(cls, partial(_word_capitalised, word))


class Sentences(Words):
    """Whole sentences, one after another. Any that is None or empty is left out."""

    def __new__(cls, *sentences: str | None) -> Self:
        return super().__new__(cls, partial(_word_sentences, tuple(filter(None, sentences))))


def worded(text: str) -> str:
    """Words a text for the present reader. One that somebody typed stays as it is."""
    return text.worded(reader_language()) if isinstance(text, Words) else text


def all_worded(value: _Json) -> _Json:
    """Words every text in some JSON for the present reader."""
    match value:
        case dict():
            return cast("_Json", {key: all_worded(each) for key, each in value.items()})
        case list() | tuple():
            return cast("_Json", [all_worded(each) for each in value])
    return cast("_Json", _worded_value(value, reader_language()))


def reason(error: BaseException) -> Words:
    """Gives what an error says, so that it can be translated if it was raised with a message.

    The packages that know nothing of this one give their errors a `template` and `values` instead.
    """
    if error.args and isinstance(error.args[0], Words):
        return error.args[0]
    if template := getattr(error, "template", None):
        return Message(template, **getattr(error, "values", {}))
    return Message(str(error))


def _word_message(english: str, values: Mapping[str, object], language: str) -> str:
    return _filled(english and translations(language).gettext(english), values, language)


def _word_in_context(context: str, english: str, values: Mapping[str, object], language: str) -> str:
    return _filled(translations(language).pgettext(context, english), values, language)


def _word_plural(one: str, many: str, count: int, values: Mapping[str, object], language: str) -> str:
    return _filled(translations(language).ngettext(one, many, count), {"count": count, **values}, language)


def _word_list(items: tuple[object, ...], ending: Message, language: str) -> str:
    *most, last = (str(_worded_value(item, language)) for item in items or [""])
    return ending.format(most=", ".join(most), last=last).worded(language) if most else last


def _word_capitalised(word: Words, language: str) -> str:
    return word.worded(language).capitalize()


def _word_sentences(sentences: tuple[str, ...], language: str) -> str:
    return " ".join(str(_worded_value(sentence, language)) for sentence in sentences)


def _filled(template: str, values: Mapping[str, object], language: str) -> str:
    if not values:
        return template
    return template.format_map({name: _worded_value(value, language) for name, value in values.items()})


def _worded_value(value: object, language: str) -> object:
    return value.worded(language) if isinstance(value, Words) else value
