"""Each language has every message of the source, with its placeholders, and nothing else."""

import pytest
from babel.messages import Catalog

from referee.dashboard.web.language import page_catalogue
from referee.words import Plural, languages
from scripts.translations import faults, read, source_messages

DISCS = ("The frame has {count} disc in.", "The frame has {count} discs in.")


@pytest.fixture(scope="module")
def template():
    return source_messages()


def test_the_referee_speaks_at_least_five_languages():
    assert set(languages()) >= {"en", "de", "es", "fr", "nl"}


def test_no_catalogue_lacks_a_message_or_has_a_wrong_placeholder(template):
    """To mend this, run scripts/translations.py, and fill in what it names."""
    assert [f"{code}.po: {fault}" for code in languages()[1:] for fault in faults(read(code), template)] == []


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("{name} to play", "", "Not translated"),
        ("{name} to play", "{Name} ist dran", "Wrong placeholders"),
        ("{name} to play", "Du bist dran", "Wrong placeholders"),
        ("{name} to play", "{name ist dran", "Wrong placeholders"),
        (DISCS, ("Ein Stein.", ""), "Not translated"),
        (DISCS, ("{count} Stein.", "Viele Steine."), "Wrong placeholders"),
    ],
)
def test_the_check_finds_each_kind_of_fault(english, translation, fault):
    wanted, catalogue = Catalog(), Catalog(locale="de")
    wanted.add(english)
    catalogue.add(english, translation)
    catalogue.add("A message that has gone", "Weg")
    assert [each.partition(":")[0] for each in faults(catalogue, wanted)] == [fault, "No longer used"]


def test_french_counts_none_as_one_for_the_voice_and_for_the_pages():
    forms = page_catalogue("fr")["messages"][DISCS[0]]
    worded = [Plural(*DISCS, count).worded("fr") for count in (0, 2)]
    assert worded == [forms["one"].format(count=0), forms["other"].format(count=2)]
    assert forms["one"] != forms["other"]
