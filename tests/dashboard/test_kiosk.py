"""A computer behind a TV, with no keyboard: how it gets its host and its date, and that no tap locks anyone out."""

from datetime import UTC, datetime, timedelta

import httpx
import pytest

from referee import clock
from tests.support.afternoon import Afternoon
from tests.support.marks import needs_second_address
from tests.support.served import Served, until

PHONES_TIME = datetime(2031, 5, 17, 15, 30, tzinfo=UTC)


def device(served, address):
    return httpx.Client(base_url=f"http://{address}:{served.port}/api/", trust_env=False, timeout=60)


def code_on(served):
    with device(served, "127.0.0.1") as tv:
        link = tv.get("pairing").json()["link"]
    return link and link.partition("#")[2]


@needs_second_address
def test_only_its_own_screen_has_the_code_and_only_the_first_phone_becomes_the_host(home):
    with Served("dashboard", "--kiosk") as served, device(served, "127.0.0.2") as first:
        code = code_on(served)
        assert (first.get("pairing").json(), first.get("qr/pairing").status_code) == ({"link": None}, 404)
        assert code not in first.get("state").text + served.complaints + served.key
        assert first.post("pairing", json={"code": "é"}).status_code == 403
        assert [first.post("pairing", json={"code": code}).status_code for _ in range(2)] == [200, 200]
        assert (first.get("visitor").json()["host"], code_on(served)) == (True, None)
        with device(served, "127.0.0.2") as second:
            assert second.post("pairing", json={"code": code}).status_code == 403
    with Served("dashboard", "--kiosk") as again:
        assert (code_on(again), again.key) == (None, served.key)
    (home / "key").unlink()
    with Served("dashboard", "--kiosk") as afresh:
        assert code_on(afresh) not in (None, code)
        with device(afresh, "127.0.0.2") as phone:  # whoever has the host's link is a host too
            phone.get("visitor", params={"key": afresh.key})
        assert code_on(afresh) is None


def test_any_other_computer_shows_no_code():
    with Served("dashboard", "--lan") as served, device(served, "127.0.0.1") as guest:
        assert (code_on(served), guest.post("pairing", json={"code": ""}).status_code) == (None, 403)


def test_no_tap_locks_the_host_out_and_it_starts_with_no_camera(home):
    (home / "settings.toml").write_text('source = "No Such Cam"\nlan = false')
    with Served("dashboard", "--kiosk") as served:
        refused = [served.api.put("switches", json={"lan": False}), served.api.post("stop")]
        assert [each.status_code for each in refused] == [409, 409]
        served.api.delete("cameras/in-use").raise_for_status()
    with Served("dashboard", "--kiosk") as again:
        assert (again.state["source"], again.state["switches"]["lan"]["on"]) == ("none", True)
        until(lambda: again.printed)


@pytest.fixture
def own_clock(monkeypatch):
    """Gives a function that sets the time at which the computer's own clock stands."""

    def set_to(moment):
        monkeypatch.setattr(clock, "datetime", type("Stopped", (), {"now": lambda _: moment}))

    monkeypatch.setattr(clock, "_told", None)
    return set_to


def dates_of(party):
    return [datetime.fromisoformat(match["started_at"]) for match in party.ask("GET", "matches")]


def test_with_a_clock_that_was_never_set_the_matches_of_this_run_get_the_phones_date(home, own_clock):
    own_clock(datetime(1970, 1, 2, tzinfo=UTC))
    party = Afternoon(home)
    party.play("1212121")
    party.stop()
    party.start()
    party.empty()
    party.ask("PUT", "list", kind="winner_stays", players=["Ann", "Ben", "Cat"])
    party.wins("Ann")
    party.play("4")
    assert party.state["setup"]["wants_time"]
    for _ in range(2):
        party.ask("PUT", "clock", now=PHONES_TIME.isoformat())
    party.play("1212121", "yellow")
    party.restart()
    *this_run, earlier = dates_of(party)
    assert (earlier.year, len(this_run)) == (1970, 2)
    assert all(abs(date - PHONES_TIME) < timedelta(hours=1) for date in this_run)
    assert party.standings == {"Ann": (1, 1), "Ben": (0, 1), "Cat": (1, 0)}
    party.stop()


@pytest.mark.usefixtures("own_clock")
def test_a_clock_that_is_set_is_not_moved_by_a_phone(home):
    party = Afternoon(home)
    party.ask("PUT", "clock", now=PHONES_TIME.replace(year=2099).isoformat())
    party.play("4")
    assert dates_of(party)[0].year < 2099
    party.stop()


def test_a_pi_that_has_only_gone_on_from_its_last_day_is_unset_until_the_network_sets_it(tmp_path, monkeypatch):
    monkeypatch.setattr(clock, "_SET_BY_THE_NETWORK", tmp_path / "synchronized")
    assert (clock.is_unset(has_no_battery=True), clock.is_unset()) == (True, False)
    (tmp_path / "synchronized").touch()
    assert not clock.is_unset(has_no_battery=True)
