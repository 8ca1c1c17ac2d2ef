import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.settings import TYPES, Settings, load_settings, parse_settings, save_settings
from tests.support.command import assert_refused, referee

TYPED = '# Our pub\r\nplayers = ["Zoë", "Ben"]\r\nFirst-To = "2"\r\nvariant = "Pop Out"\r\nlan = "yes"\r\n'
MEANT = Settings(players=("Zoë", "Ben"), first_to=2, variant="pop-out", lan=True)


@pytest.mark.parametrize("name", ["settings.toml", "settings.toml.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad_works(home, name, encoding):
    (home / name).write_bytes(TYPED.encode(encoding))
    assert load_settings(home) == MEANT


def test_a_flag_overrides_its_setting_and_an_absent_one_does_not():
    merged = MEANT.overridden({"first_to": 3, "lan": False, "variant": None})
    assert (merged.first_to, merged.lan, merged.variant) == (3, False, "pop-out")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("frist_to = 2", "no setting 'frist_to'; the nearest is 'first_to'"),
        ("first_to = 0", "from 1 to 1000"),
        ("first_to = 1\nfirst-to = 2", "set twice"),
        ("variant = \N{LEFT DOUBLE QUOTATION MARK}five\N{RIGHT DOUBLE QUOTATION MARK}", "straight quotes"),
        ('source = "C:\\new\\film.mp4"', "single quotes"),
        ('players = "Ann Ben"', "give a list"),
        ("#" * 200_000, "over 100 kB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(home, typed, cause):
    (home / "settings.toml").write_text(typed, encoding="utf-8")
    assert_refused(referee("watch", "0"), cause)


def test_saving_keeps_the_rest_of_the_file(home):
    (home / "settings.toml").write_bytes(TYPED.encode("utf-16"))
    save_settings(home, {"first_to": 2, "leds": "auto"})
    assert load_settings(home) == MEANT.overridden({"leds": "auto"})
    assert "# Our pub" in (home / "settings.toml").read_text(encoding="utf-8")


values = st.sampled_from(["1", "-1", "1e99", "nan", "true", '""', "[]", "[[1]]", "{a = 1}", "1979-05-27", '"\\n"'])


@given(st.binary() | st.builds("{} = {}".format, st.sampled_from(list(TYPES)), values).map(str.encode))
def test_any_file_is_settings_or_one_line_about_why_not(content):
    try:
        answer = parse_settings(content)
    except ValueError as error:
        answer = str(error)
    assert isinstance(answer, Settings) or "\n" not in answer
