"""`REFEREE_PARTIES=1000-1199` holds those parties instead, with 100 of the host's actions in each."""

import os

import pytest

from tests.support.model_events import Season, Wedding
from tests.support.model_host import Party
from tests.support.venue import Venue

FIRST, LAST = map(int, os.environ.get("REFEREE_PARTIES", "0-1").split("-"))


@pytest.mark.parametrize("kind", [Party, Wedding, Season])
@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_whatever_the_host_and_the_guests_do_every_result_goes_to_those_who_played(home, film, seed, kind):
    party = kind(Venue(home, keeps_flight=seed % 10 == 0), seed)  # a replay, like a film, costs as much as the party
    try:
        party.run(actions=100, film=film if seed % 10 == 1 else None)
    except AssertionError as failure:
        failure.add_note("\n".join(party.diary[-30:]))
        raise
    assert any(game.results for game in party.games.values())
