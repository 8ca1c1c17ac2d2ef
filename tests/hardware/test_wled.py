"""WLED over the network, against a stand-in on this computer."""

import json
import socket

import httpx
import pytest
from websockets.sync.client import connect

from hardware import ddp
from hardware.adalight import encode
from hardware.ddp import DdpLink, address_of
from referee.settings import load_settings
from tests.support.command import calls, referee
from tests.support.listeners import Wled
from tests.support.served import Served, until

RING = {"layout": "ring", "start": "top-left", "serpentine": False, "count": 300, "milliamps": 2000}


@pytest.fixture
def wled():
    with Wled() as listening:
        yield listening


def is_dark(frame):
    return not any(map(any, frame))


def test_a_films_win_is_the_brightest_and_then_the_lights_go_off(film, wled):
    assert calls(referee("watch", film, "--json", "--leds", wled.url))[-1]["result"] == "win"
    until(lambda: is_dark(wled.frames[-1]))
    won = next(frame for frame in reversed(wled.frames) if not is_dark(frame))
    assert set(sorted(range(42), key=lambda led: sum(won[led]))[-4:]) == {7 * (6 - row) for row in (1, 2, 3, 4)}
    # Version 1 with the push flag, 8-bit RGB, the display, from the first LED, and as long as it says.
    assert {(flags, *rest) for flags, _, *rest in wled.headers} == {(0x41, 0x0B, 1, 0, 0)}
    assert {sequence for _, sequence, *_ in wled.headers} <= set(range(1, 16))


def test_a_frame_that_does_not_change_is_sent_again_before_wled_goes_back_to_its_own_effect(wled):
    with DdpLink(wled.url, lambda: encode([(1, 2, 3)] * 300)):
        until(lambda: len(wled.frames) >= 2)
    assert wled.frames[:2] == [[(1, 2, 3)] * 300] * 2


def test_a_controller_that_is_off_the_network_is_told_of_and_gets_frames_all_the_same(wled, monkeypatch):
    def unanswered(*_):
        raise TimeoutError

    monkeypatch.setattr(ddp, "_KNOCK_EVERY_S", 0.01)
    with DdpLink(wled.url, lambda: encode([(1, 2, 3)])) as link:
        with monkeypatch.context() as meanwhile:
            meanwhile.setattr(socket, "create_connection", unanswered)
            assert "does not answer at 127.0.0.1" in str(until(lambda: link.trouble))
            count = len(wled.frames)
            until(lambda: len(wled.frames) > count)
        until(lambda: link.connected)


@pytest.mark.parametrize("url", ["ddp://", "ddp://a b", "ddp://host:port", "ddp://host:0", "ddp://..", "ddp://[::1"])
def test_a_bad_address_is_told_of_in_one_line(url):
    with DdpLink(url, bytes) as link:
        assert "no address for the LEDs" in str(until(lambda: link.trouble))


def test_the_port_may_be_left_out():
    assert [address_of("ddp://wled.local"), address_of("DDP://10.0.0.9:1/")] == [("wled.local", 4048), ("10.0.0.9", 1)]


def test_the_page_sets_it_up_and_tests_it_and_only_the_host_hears_that_it_is_dead(wled, home):
    with Served("dashboard", "--lan") as served:
        assert served.api.put("lights", json=RING | {"wled": "two words"}).json()["field"] == "wled"
        assert served.api.put("lights", json=RING | {"wled": f" http://{wled.address}/"}).json()["wled"] == wled.address
        until(lambda: served.state["leds"] == "connected")
        assert "clockwise" in served.api.post("lights/test").json()["text"]
        until(lambda: any(len(set(frame)) == 1 and frame[0][1] > frame[0][0] == frame[0][2] for frame in wled.frames))
        assert (len(wled.frames[-1]), load_settings(home).leds, load_settings(home).led_count) == (300, wled.url, 300)
        wled.switch_off()
        assert "Nothing takes the LEDs' frames" in until(lambda: served.state["warnings"])[0]
        events = f"ws://127.0.0.1:{served.port}/api/events?state=true"
        with connect(f"{events}&key={served.key}") as host, connect(events) as guest:
            until(lambda: json.loads(host.recv(30)).get("warnings"))
            told_guests = guest.recv(30) + httpx.get(f"{served.url}/api/state", trust_env=False, timeout=60).text
        assert ("warnings" in told_guests, "Nothing takes" in told_guests) == (True, False)
