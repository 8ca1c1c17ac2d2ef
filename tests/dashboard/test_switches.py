"""Phones, the voice and the LEDs are switched on the page, at once, and stay so after a restart."""

import os
import socket

import httpx
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from referee.settings import load_settings
from tests.support.browser import TV, assert_usable, chromium, tap
from tests.support.controller import Controller
from tests.support.garden_party import Hurried, party
from tests.support.marks import needs_second_address, needs_shell, only_on_linux
from tests.support.served import Served, until
from tests.support.stream import StreamCamera

# Only what listens on the network answers at the second of Linux's loopback addresses.
AS_FROM_THE_NETWORK = "127.0.0.2"
ON_A_NETWORK = "import referee.dashboard.web.links as links\nlinks.lan_addresses = lambda: ['192.0.2.5']"


def switch(served, **wanted):
    return served.api.put("switches", json=wanted).raise_for_status().json()


def switched_on(served):
    return {name for name in ("lan", "speak", "lights") if served.state["switches"][name]["on"]}


@needs_second_address
def test_phones_are_let_in_as_guests_and_shown_out_again_while_the_host_stays_connected():
    with party() as game, connect(f"ws://127.0.0.1:{game.served.port}/api/events") as own:
        served, outside = game.served, f"{AS_FROM_THE_NETWORK}:{game.served.port}"
        with httpx.Client(base_url=f"http://{outside}/api/", trust_env=False, timeout=60) as guest:
            for _ in range(2):
                with pytest.raises(httpx.TransportError):
                    guest.get("state")
                assert [switch(served, lan=True)["lan"]["on"] for _ in range(2)] == [True, True]
                assert guest.get("visitor").json()["host"] is False
                assert guest.put("switches", json={"speak": True}).status_code == 403
                key = {"key": served.api.cookies["referee_key"]}
                assert "shut this device out" in guest.put("switches", json={"lan": False}, params=key).text
                with connect(f"ws://{outside}/api/events", proxy=None) as following:
                    switch(served, lan=False)
                    with pytest.raises(ConnectionClosed):
                        following.recv(30)
        game.play("4")
        until(lambda: '"move"' in own.recv(30))


@needs_second_address
def test_if_the_network_has_no_room_on_that_port_this_computer_keeps_its_dashboard(home):
    with Hurried("dashboard") as served, socket.create_server((AS_FROM_THE_NETWORK, served.port)):
        assert "is in use" in served.api.put("switches", json={"lan": True}).json()["detail"]
        assert httpx.get(f"{served.url}/api/visitor", trust_env=False, timeout=60).json()["host"]
        assert not load_settings(home).lan


def test_the_tv_offers_to_let_phones_join_and_the_camera_page_follows(patched):
    with (
        StreamCamera() as camera,
        Served("watch", camera.url, module=patched(ON_A_NETWORK)) as served,
        chromium() as browser,
    ):
        tv = browser.open(f"{served.url}/tv", TV)
        page = browser.open(f"{served.url}/#/camera")
        phones = page.get_by_role("switch", name="Let phones join")
        expect(phones).not_to_be_checked()
        expect(tv.get_by_role("button", name="Let phones join")).to_be_visible()
        assert "--lan" not in tv.content()
        phones.click()
        expect(tv.get_by_text(f"192.0.2.5:{served.port}")).to_be_attached()
        page.get_by_text("Be the host from a phone").click()
        for whom in ("guests", "the host"):
            expect(page.get_by_alt_text(f"QR code for {whom}")).not_to_have_js_property("naturalWidth", 0)
        assert_usable(page)
        phones.click()
        expect(phones).not_to_be_checked()
        tap(tv, "Let phones join")
        expect(phones).to_be_checked()
        browser.close_pages()


@pytest.fixture
def said(tmp_path, monkeypatch):
    (tmp_path / "espeak-ng").write_text(f"#!/bin/sh\n{{ cat; echo; }} >> {tmp_path}/said\n")
    (tmp_path / "espeak-ng").chmod(0o755)
    (tmp_path / "said").touch()
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return (tmp_path / "said").read_text


@only_on_linux("it stands in for eSpeak NG, and needs a pseudo-terminal")
def test_the_voice_and_the_leds_are_switched_on_the_page_in_the_middle_of_a_game(home, tmp_path, said):
    with Controller(tmp_path / "strip") as strip:
        (home / "settings.toml").write_text(f'leds = "{strip.path}"\nlights = false\nspeak_drops = true')
        with party() as game, chromium() as browser:
            page = browser.open(f"{game.served.url}/#/camera")
            switches = [page.get_by_role("switch", name=name) for name in ("Voice", "LEDs")]

            def flip(*, on):
                for each in switches:
                    each.click()
                    expect(each).to_be_checked(checked=on)

            def is_lit():
                return any(map(any, strip.frames[-1].colours))

            game.play("1")
            assert (said(), strip.received) == ("", 0)
            flip(on=True)
            expect(page.get_by_text("The strip is connected.")).to_be_visible()
            until(lambda: "The voice is on." in said() and is_lit())
            game.play("2")
            until(lambda: "column 2" in said())
            flip(on=False)
            until(lambda: not is_lit())
            game.play("3")
            flip(on=True)
            game.play("4")
            until(lambda: "column 4" in said() and is_lit())
            assert ("column 3" in said(), load_settings(home).leds) == (False, str(strip.path))
            browser.close_pages()


@needs_shell
def test_each_is_remembered_and_a_flag_still_overrides_it(home, said):
    (home / "settings.toml").write_text('leds = "loop://"\nlights = false')
    with Hurried("dashboard") as served:
        assert switched_on(served) == set()
        switch(served, lan=True, speak=True, lights=True)
        served.process.kill()
    with Hurried("dashboard", "--no-speak") as served:
        assert switched_on(served) == {"lan", "lights"}
        switch(served, lan=False, lights=False)
    with Hurried("dashboard") as served:
        assert switched_on(served) == {"speak"}
    with party("--leds", "loop://", "--lan") as game:
        assert switched_on(game.served) == {"lan", "speak", "lights"}


def test_with_no_port_in_the_settings_the_leds_are_looked_for(home, patched):
    with Served("dashboard", module=patched("import hardware.ports\nhardware.ports.usb_ports = list")) as served:
        switch(served, lights=True)
        assert "Plug it in" in until(lambda: served.state["switches"]["lights"]["trouble"])
    assert load_settings(home).leds == "auto"


@needs_shell
def test_a_switch_that_cannot_be_saved_works_all_the_same_and_says_so(home, said):
    with Hurried("dashboard") as served:
        (home / "settings.toml").write_text("half = ")
        answer = switch(served, speak=True)
        assert (answer["speak"]["on"], "only until the referee stops" in answer["trouble"]) == (True, True)
        assert (home / "settings.toml").read_text() == "half = "
        (home / "settings.toml").unlink()
        assert (switch(served, lan=False)["trouble"], load_settings(home).speak) == (None, True)
