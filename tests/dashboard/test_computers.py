"""Networks, registries and power settings, against stand-ins."""

import json
import os
import socket
from types import SimpleNamespace

import httpx
import psutil
import pytest

from referee.dashboard.web.network import lan_addresses
from tests.support.browser import TV, chromium
from tests.support.command import assert_refused, referee
from tests.support.marks import needs_signals
from tests.support.served import Served, until

ON_A_FILES_NETWORK = """
import json, pathlib, referee.dashboard.web.links as links
links.lan_addresses = lambda: json.loads(pathlib.Path(__file__).with_name("addresses").read_text())
"""
WITH_A_BAD_REGISTRY = """
import mimetypes
for suffix in (".css", ".js", ".svg"):
    mimetypes.add_type("text/plain", suffix)
"""
TELLING_OF_SLEEP = """
import contextlib, sys, wakepy
@contextlib.contextmanager
def running(**_):
    print("awake", file=sys.stderr)
    try:
        yield
    finally:
        print("may sleep", file=sys.stderr)
wakepy.keep.running = running
"""


@pytest.fixture
def join(tmp_path):
    def join(*addresses):
        (tmp_path / "new").write_text(json.dumps(addresses))
        os.replace(tmp_path / "new", tmp_path / "addresses")

    return join


def test_a_dead_adapter_is_left_out_and_virtual_ones_come_last(monkeypatch):
    adapters = {
        "Ethernet": ("192.168.0.7", False),
        "Ethernet 2": ("192.168.56.1", True),
        "vEthernet (WSL)": ("172.20.0.5", True),
        "Loopback": ("127.0.0.1", True),
        "Wi-Fi": ("172.20.10.2", True),
    }
    states = {name: SimpleNamespace(isup=up) for name, (_, up) in adapters.items()}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, (ip, _) in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    assert lan_addresses() == ["172.20.10.2", "192.168.56.1", "172.20.0.5"]


def test_the_links_follow_a_wifi_that_comes_up_late_and_the_host_may_choose_another(patched, join, home):
    join()
    with Served("watch", "phone", module=patched(ON_A_FILES_NETWORK)) as served, chromium() as browser:
        tv, certificate = browser.open(f"{served.url}/tv", TV), (home / "phone.pem").read_bytes()
        join("192.0.2.5", "198.51.100.5")
        until(lambda: "https://192.0.2.5:" in served.complaints)
        assert (home / "phone.pem").read_bytes() != certificate
        tv.get_by_text(f"192.0.2.5:{served.port}").wait_for(state="attached")
        host = browser.open(f"{served.url}/?key={served.key}")
        host.get_by_label("try another address").select_option("198.51.100.5")
        tv.get_by_text(f"198.51.100.5:{served.port}").wait_for(state="attached")
        assert served.api.put("addresses", json={"address": "203.0.113.1"}).status_code == 409
        join("192.0.2.5")
        until(lambda: served.state["address"] == "192.0.2.5")


def test_an_address_that_is_given_goes_into_the_links(patched, join):
    join("192.0.2.5", "198.51.100.5")
    with Served("dashboard", "--lan", "--address", "198.51.100.5", module=patched(ON_A_FILES_NETWORK)) as served:
        assert served.api.get("visitor").json()["join_link"] == f"http://198.51.100.5:{served.port}/"
    assert_refused(referee("dashboard", "--address", "wifi"), "such as 192.168.1.9", status=2)


def test_the_pages_keep_their_style_whatever_the_registry_says(patched):
    with Served("dashboard", module=patched(WITH_A_BAD_REGISTRY)) as served:
        files = (
            httpx.get(f"{served.url}/static/{name}", trust_env=False, timeout=60)
            for name in ("styles/tv.css", "tv/tv.js", "icon.svg")
        )
        types = [each.headers["Content-Type"].split(";")[0] for each in files]
    assert types == ["text/css", "text/javascript", "image/svg+xml"]


@needs_signals
def test_the_computer_is_kept_awake_for_as_long_as_a_live_run_lasts(patched):
    with Served("dashboard", module=patched(TELLING_OF_SLEEP)) as served:
        assert ("awake" in served.complaints, "may sleep" in served.complaints) == (True, False)
    assert "may sleep" in served.complaints
