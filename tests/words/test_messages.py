"""A message is English as a string, and any other language for a reader."""

import copy
import pickle

import pytest
from starlette.requests import HTTPConnection

from referee.dashboard.web.language import language_of
from referee.words import Listed, Message, Sentences, reason
from tests.support.made_up import english_in, made_up, made_up_party


def test_a_value_is_worded_with_its_message_and_a_name_is_left_as_typed(language):
    words = Sentences(Listed(["{last}", "Ann %s", Message("Become the host")]), None)
    assert words == "{last}, Ann %s and Become the host"
    assert words.worded(language) == f"{{last}}, Ann %s {made_up('and Become the host')}"


@pytest.mark.parametrize("travel", [copy.deepcopy, lambda words: pickle.loads(pickle.dumps(words))])
def test_an_errors_reason_can_be_worded_after_a_journey(language, travel):
    error = travel(ValueError(Listed([1, 2])))
    assert reason(error).worded(language) == made_up("1 and 2")


@pytest.mark.parametrize(
    ("query", "cookie", "accepted", "chosen"),
    [
        ("", "", "", "en"),
        ("", "", "EL-gr", "el"),
        ("", "", "tlh, el;q=0.5, en;q=0.4", "el"),
        ("", "", "en;q=0.2, el ; q=0.9", "el"),
        ("", "", "el;q=0, *;q=junk", "en"),
        ("", "language=el", "en", "el"),
        ("language=en", "language=el", "el", "en"),
        ("language=../el", "language=", "el", "el"),
    ],
)
def test_the_askers_choice_comes_before_their_browsers(language, query, cookie, accepted, chosen):
    headers = [(b"cookie", cookie.encode()), (b"accept-language", accepted.encode())]
    assert language_of(HTTPConnection({"type": "http", "query_string": query.encode(), "headers": headers})) == chosen


def test_a_refusal_is_in_the_askers_language_and_in_english_with_none(language):
    with made_up_party() as game:
        english, other = (game.served.api.get("qr/wifi", params=query).json() for query in ({}, {"language": language}))
    assert english["detail"].startswith("The host has not named the Wi-Fi")
    assert (other["detail"], english_in(other["detail"])) == (made_up(english["detail"]), [])
