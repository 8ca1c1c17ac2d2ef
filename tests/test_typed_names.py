import pytest

from referee.sheet.typed_names import read_names, read_team_names
from tests.afternoon import Afternoon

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
