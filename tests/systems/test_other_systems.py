"""What Windows and macOS do in their own ways. Each runs on any system, with a stand-in where it needs one."""

import asyncio
import errno
import io
import socket
import sys
import threading
from contextlib import ExitStack, closing, nullcontext, suppress
from types import SimpleNamespace

import cv2
import httpx
import numpy as np
import psutil
import pytest
from fastapi import FastAPI

from referee.cli.commands import doctor
from referee.cli.printing import output_stream
from referee.clips.clipper import Clipper
from referee.dashboard.web import network, page_routes
from referee.dashboard.web.links import Links
from referee.dashboard.web.port_server import PortServer
from referee.errors import RefereeError
from referee.jobs import Runner
from referee.records.archive import Archive
from referee.records.recorder import Recorder
from tests.support.command import assert_refused, lines, referee
from tests.support.matches import WEBCAM, record
from tests.support.served import Served, until
from vision.sources import cameras, live, main_loop
from vision.sources.no_camera import NoCamera

NO_FFMPEG = {"OPENCV_VIDEOIO_PRIORITY_FFMPEG": "0"}
WITHOUT_THE_USUAL_LOOP = "import asyncio\nasyncio.new_event_loop = None"  # which on Windows gives up on a port


def as_if_on(platform, module, monkeypatch):
    monkeypatch.setattr(module, "sys", SimpleNamespace(**vars(sys) | {"platform": platform}))


def test_connections_that_drop_at_once_or_come_by_the_hundred_leave_the_port_open(patched):
    limited = patched(
        f"{WITHOUT_THE_USUAL_LOOP}\nimport referee.dashboard.web.port_server as d\nd.MOST_CONNECTIONS = 20"
    )

    def is_answered():
        with suppress(httpx.TransportError):
            return served.state
        return None

    with Served("dashboard", module=limited) as served:
        with ExitStack() as crowd:
            connections = [crowd.enter_context(socket.create_connection(("127.0.0.1", served.port))) for _ in range(40)]
            connections[-1].settimeout(60)
            with suppress(ConnectionError):
                assert connections[-1].recv(1) == b""
            for each in connections[:20]:
                each.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, b"\1\0\0\0\0\0\0\0")  # it is reset, not closed
        until(is_answered)


@pytest.mark.parametrize("lan", [False, True])
def test_a_port_that_another_program_has_at_another_address_is_in_use(lan):
    with network.listen(0, lan=not lan, or_next=False) as other, pytest.raises(RefereeError, match="is in use"):
        network.listen(other.getsockname()[1], lan=lan, or_next=False)


def test_it_is_so_even_where_the_system_would_let_both_have_it(monkeypatch):
    class WindowsSocket(socket.socket):
        def bind(self, address):
            if address == ("", 8044):
                raise OSError(errno.EADDRINUSE, "Only one usage of each socket address is normally permitted")

    as_if_on("win32", network, monkeypatch)
    monkeypatch.setattr(socket, "socket", WindowsSocket)
    monkeypatch.setattr(network, "listen_at", lambda *address: address)
    assert network.listen(8044, lan=False, or_next=True) == ("127.0.0.1", 8045)


def test_a_webcam_that_another_program_has_is_busy_and_not_dark(home, monkeypatch):
    black = np.zeros((4, 4, 3), np.uint8)
    held = SimpleNamespace(read=lambda: (True, black), grab=lambda: True, retrieve=lambda: (False, black))
    held.set = held.release = lambda *_: None
    monkeypatch.setattr(cameras, "list_cameras", lambda: [cameras.Camera(0, "HD Webcam", "", (1, 1))])
    monkeypatch.setattr(cameras, "open_capture", lambda *_: held)
    monkeypatch.setattr(live, "FIRST_PICTURE_S", 0.2)
    (finding,) = (each for each in doctor.findings(home) if each.check == "camera")
    assert (finding.verdict, "Close programs that use it" in finding.text) == ("fix", True)


def test_piped_output_keeps_every_letter_of_a_name(home, monkeypatch):
    record(home, "1212121", names=["Łukasz", "Zoë"])
    assert "Łukasz" in referee("matches", "standings").stdout
    as_if_on("win32", output_stream, monkeypatch)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    output_stream.sys.stdout = pipe = io.TextIOWrapper(io.BytesIO(), "cp1252")
    with output_stream.output_streams():
        print("Łukasz", end="")
    assert pipe.buffer.getvalue().decode() == "Łukasz"


@pytest.mark.parametrize("command", ["read", "replay"])
def test_a_folder_that_is_given_for_a_file_is_called_one(command, tmp_path):
    assert_refused(referee(command, tmp_path), "is a folder")


def test_on_a_mac_the_main_thread_hears_of_new_cameras_while_it_has_none(monkeypatch):
    turned_by = []
    loop = SimpleNamespace(runUntilDate_=lambda _: turned_by.append(threading.current_thread()))
    foundation = SimpleNamespace(NSRunLoop=SimpleNamespace(mainRunLoop=lambda: loop))
    foundation.NSDate = SimpleNamespace(dateWithTimeIntervalSinceNow_=float)
    monkeypatch.setitem(sys.modules, "Foundation", foundation)
    monkeypatch.setattr(threading, "main_thread", threading.current_thread)  # a test may run in another
    as_if_on("darwin", main_loop, monkeypatch)
    frames = iter(NoCamera())
    for _ in range(3):
        next(frames)
    assert turned_by == [threading.current_thread()] * 2


@pytest.mark.parametrize(
    ("own", "offered"),
    [
        (["192.0.0.2", "fe80::1%en0", "2001:db8::5"], ["2001:db8::5"]),
        (["192.0.0.2", "fe80::1%en0"], []),
        (["2001:db8::5", "172.20.10.2"], ["172.20.10.2"]),
    ],
)
def test_on_a_hotspot_with_only_ipv6_the_links_have_that_address(monkeypatch, own, offered):
    addresses = [SimpleNamespace(family=socket.AF_INET6 if ":" in ip else socket.AF_INET, address=ip) for ip in own]
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"en0": SimpleNamespace(isup=True)})
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"en0": addresses})
    assert network.lan_addresses() == offered


def test_the_dashboard_answers_at_that_address_for_as_long_as_phones_may_join(patched):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this computer has no IPv6")
    on_ipv6 = patched("import referee.dashboard.web.links as links\nlinks.lan_addresses = lambda: ['::1']")
    with Served("dashboard", "--lan", module=on_ipv6) as served:
        link = served.api.get("visitor").json()["join_link"]
        assert link == f"http://[::1]:{served.port}/"
        assert httpx.get(f"{link}api/visitor", trust_env=False, timeout=60).json()["host"] is False
        served.api.put("switches", json={"lan": False}).raise_for_status()
        with pytest.raises(httpx.TransportError):
            httpx.get(link, trust_env=False, timeout=60)


@pytest.mark.parametrize(
    ("own", "other", "let_in"),
    [
        ("2001:db8:1:2::5", "2001:db8:1:2:abcd::9", True),
        ("2001:db8:1:2::5", "2001:db8:1:3::5", False),
        ("192.168.1.5", "192.168.7.9", True),
    ],
)
def test_over_ipv6_only_the_hotspots_own_devices_are_let_in(own, other, let_in):
    assert network.is_neighbour(own, other) is let_in


@pytest.mark.parametrize(("peer", "is_answered"), [("2001:db8:1:2:abcd::9", True), ("2001:db8:1:3::5", False)])
def test_a_connection_from_outside_the_hotspots_network_is_hung_up_before_any_route_sees_it(peer, is_answered):
    class OnAHotspot(socket.socket):
        """A socket on loopback whose connections say that they are between two addresses of IPv6."""

        def accept(self):
            connection, _ = super().accept()
            return OnAHotspot(fileno=connection.detach()), self.getpeername()

        def getsockname(self):
            return "2001:db8:1:2::5", 8044, 0, 0

        def getpeername(self):
            return peer, 50000, 0, 0

    app, asked, loop = FastAPI(), [], asyncio.SelectorEventLoop()
    app.get("/")(lambda: asked.append(peer))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    listener, server = network.listen_at("127.0.0.1", 0), PortServer(app, loop)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    server.open(OnAHotspot(fileno=listener.detach()))
    try:
        with nullcontext() if is_answered else pytest.raises((httpx.NetworkError, httpx.RemoteProtocolError)):
            httpx.get(url, trust_env=False, timeout=60).raise_for_status()
    finally:
        server.stop()
        server.served.result()
        loop.call_soon_threadsafe(loop.stop)
    assert asked == [peer] * is_answered


def test_with_no_ffmpeg_a_film_is_not_blamed_and_the_doctor_says_so(film):
    assert_refused(referee("watch", film, **NO_FFMPEG), "has no FFmpeg")
    (finding,) = (line for line in lines(referee("doctor", "--json", **NO_FFMPEG)) if line["check"] == "films")
    assert (finding["verdict"], "has no FFmpeg" in finding["text"]) == ("note", True)


def test_with_no_ffmpeg_a_clip_does_not_blame_the_disk(home, monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "getStreamBackends", tuple)
    with closing(Runner()) as jobs, pytest.raises(RefereeError, match="has no FFmpeg"):
        Clipper(Recorder(Archive(home), WEBCAM), jobs, on=True).make_film("0" * 32, 1, "webm")


@pytest.mark.parametrize("name", ["Ann\u2019s iPhone", "Gäste"])
def test_the_wifis_code_is_in_utf_8(name, monkeypatch):
    def as_picture(code, svg, **_):
        pictures.append(np.kron(255 - 255 * np.pad(np.array(code.matrix, np.uint8), 4), np.ones((8, 8), np.uint8)))

    pictures = []
    monkeypatch.setattr(page_routes.segno.QRCode, "save", as_picture)
    page_routes.qr_code(Links(wifi_name=name).wifi, "")
    assert name.encode() in cv2.QRCodeDetector().detectAndDecodeBytes(pictures[0])[0]


def test_an_adapter_that_cannot_be_asked_its_speed_does_not_stop_the_dashboard(monkeypatch):
    def refuse():
        raise OSError(errno.ENOSYS, "Function not implemented (originated from ioctl(SIOCETHTOOL))")

    monkeypatch.setattr(psutil, "net_if_stats", refuse)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"eth0": [SimpleNamespace(family=2, address="10.0.0.5")]})
    assert network.lan_addresses() == ["10.0.0.5"]
