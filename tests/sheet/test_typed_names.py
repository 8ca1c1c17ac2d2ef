import pytest

from referee.records.archive import Archive
from referee.records.events import Event, add_event
from referee.sheet import MatchStart, Team
from referee.sheet.players import tidy_names
from referee.sheet.typed_names import read_names, read_team_names
from tests.support.afternoon import Afternoon
from tests.support.command import referee
from tests.support.matches import enter, recording

FIVE = ["Ann", "Ben", "Cat", "Dan", "Eve"]


@pytest.mark.parametrize(
    "typed",
    [
        "Ann, Ben, Cat,\nDan, Eve",
        "Ann;Ben\tCat\r\n\r\n Dan \rEve\n",
        "1.Ann\n2) Ben\n(3) Cat\n4: Dan\n5. Eve",
        "1 - Ann\n2 \N{EN DASH} Ben\n3 - Cat\n4 - Dan\n5 - Eve",
        "1\tAnn\n2\tBen\n3.\tCat\n4\tDan\n5\tEve",
        "1 Ann\n2 Ben\n3 Cat\n4 Dan\n5 Eve",
        "1. Ann, 2. Ben, 3. Cat, 4. Dan, 5. Eve",
        "\N{BULLET}\u2060  \u2060Ann\n- Ben\n* Cat\n\u200b\n\ufeffDan\u200e\n\N{BULLET}\tEve\u00a0",
        'Ann\N{FULLWIDTH COMMA}Ben\N{IDEOGRAPHIC COMMA}Cat\N{ARABIC COMMA} "Dan", Eve',
    ],
)
def test_a_list_as_people_type_it_is_read_as_a_clean_one(typed):
    assert read_names(typed) == FIVE


@pytest.mark.parametrize(
    "name",
    ["50 Cent", "7-Up", "Mary-Jane O'Neil", "2.0", "42", "Dr. No", "\N{WOMAN}\N{ZERO WIDTH JOINER}\N{ROCKET}"],
)
def test_a_name_that_looks_like_more_is_kept(name):
    assert read_names(f"{name}\nBen") == [name, "Ben"]


def test_a_comma_within_quotes_is_part_of_the_name():
    assert read_names('"Smith, Jo", Ben') == ["Smith, Jo", "Ben"]


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        (["Ann,", "Ben"], ["Ann", "Ben"]),
        (["Ann, Ben"], ["Ann", "Ben"]),
        (["Ann", ",", "Ben:red"], ["Ann", "Ben:red"]),
        (["Smith, Jo", "Ben"], ["Smith, Jo", "Ben"]),
    ],
)
def test_the_players_of_a_match_as_typed_in_a_command(arguments, names):
    assert read_team_names(arguments) == names


def test_the_page_reads_a_list_as_the_command_does_and_a_name_in_an_array_stays_as_given(home):
    party, given = Afternoon(home), ["1. Ann", "Smith, Jo"]
    assert party.ask("GET", "names?text=1.Ann,%20Ben") == ["Ann", "Ben"]
    assert party.ask("PUT", "list", kind="knockout", players=given)["players"] == given
    assert "5000" in party.refusal("GET", f"names?text={'a' * 5001}")


@pytest.mark.parametrize(
    "unseen", ["\u200b", "\u202e", "\u200d", "\u2066\u00ad", "\ufe0f\ufe0f", "\u3164", "\U000e0041"]
)
def test_what_cannot_be_seen_makes_no_second_player(unseen):
    for twin in (f"Ben{unseen}", f"B{unseen}en"):
        with pytest.raises(ValueError, match="same name"):
            tidy_names(["Ben", twin])


@pytest.mark.parametrize(
    "name",
    [
        "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",  # Alireza, with its half space
        "\u2764\ufe0f\u200d\U0001f525",  # a heart on fire
        "1\ufe0f\u20e3",  # a keycap
        "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",  # the flag of Scotland
    ],
)
def test_what_shapes_a_name_is_kept(name):
    assert tidy_names([name]) == (name,)


def test_neither_a_json_list_nor_a_title_takes_what_cannot_be_seen(home):
    party = Afternoon(home)
    assert "same name" in party.refusal("PUT", "list", kind="knockout", players=["Ben", "Ben\u200b"])
    assert "same name" in party.refusal("POST", "matches", players=["Ben", "Ben\u200b"])
    assert party.ask("POST", "occasions", name="Fete\u202e 2030")["name"] == "Fete 2030"


def test_names_and_titles_that_an_earlier_version_stored_with_it_still_open(home, tmp_path):
    recorder, playing = recording(home)
    event = recorder.archive.database.write(lambda db: add_event(db, Event.new("Fete\u202e")))
    recorder.enter(event.uid)
    playing.correct(MatchStart(teams=(Team(("Ben",)), Team(("Ben\u200b",)))))
    enter(playing, "1122334")
    recorder.close(finished=True)
    assert referee("events", "export", "Fete", "-o", tmp_path / "fete.json").returncode == 0
    referee("events", "delete", "Fete")
    referee("events", "import", tmp_path / "fete.json")
    assert [each.name for each in Archive(home).standings()] == ["Ben", "Ben\u200b"]
