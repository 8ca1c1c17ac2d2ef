import errno
import itertools
import json
import re
import socket
import ssl

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from referee.dashboard.web.network import DEFAULT_PORT, listen
from referee.errors import RefereeError
from tests.support.garden_party import party
from tests.support.media import PINE
from tests.support.served import Served, until

FOR_ANYONE = {
    *("/", "/tv", "/phone", "/api/visitor", "/api/qr/join", "/api/state", "/api/standings", "/api/matches"),
    *("/api/matches/{id}", "/api/matches/{id}/rounds/{number}/analysis", "/api/matches/{id}/export/{format}"),
    *("/api/matches/{id}/rounds/{number}", "/api/matches/{id}/rounds/{number}/clip", "/api/matches/{id}/clips/{line}"),
    *("/api/qr/wifi", "/api/queue", "/api/foul/{moment}", "/api/games", "/pair", "/api/pairing", "/api/qr/pairing"),
    *(f"/api/matches/{{id}}/rounds/{{number}}/{path}" for path in ("mistakes", "mistakes/{ply}", "position")),
}
FOR_GUESTS = {
    ("delete", "/api/queue"),
    *(("post", f"/api/{path}") for path in ("queue", "queue/disputes", "challenge", "pairing")),
}


@pytest.mark.parametrize(("lan", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_it_listens_on_loopback_unless_asked(lan, address):
    with listen(0, lan=lan, or_next=False) as listener:
        assert listener.getsockname()[0] == address


def test_ports_that_windows_has_reserved_are_passed_over_and_never_suggested(monkeypatch):
    def create_server(address, family, real=socket.create_server):
        if 7900 <= address[1] < 8400:
            raise OSError(errno.EACCES, "An attempt was made to access a socket in a way forbidden")
        return real(address, family=family)

    monkeypatch.setattr(socket, "create_server", create_server)
    with listen(DEFAULT_PORT, lan=False, or_next=True) as listener:
        assert listener.getsockname()[1] >= 8400
    with pytest.raises(RefereeError, match="Port 8044 is reserved") as refusal:
        listen(DEFAULT_PORT, lan=False, or_next=False)
    listen(int(str(refusal.value).split("--port ")[1]), lan=False, or_next=False).close()


def test_an_answer_does_not_wait_for_its_headers_to_be_acknowledged():
    listener = listen(0, lan=False, or_next=False)
    with listener, socket.create_connection(listener.getsockname()), listener.accept()[0] as accepted:
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_on_the_network_anyone_may_watch_and_every_other_route_needs_the_key():
    with party("--lan") as game, httpx.Client(base_url=game.served.url, trust_env=False, timeout=60) as guest:
        routes = [
            (method, path) for path, methods in guest.get("/openapi.json").json()["paths"].items() for method in methods
        ]
        answers = {
            (method, path): guest.request(method, re.sub("{.*?}", "1", path), params={"key": "é"})
            for method, path in routes
        }
        assert {route for route, answer in answers.items() if answer.status_code != 403} == FOR_GUESTS | {
            ("get", path) for path in FOR_ANYONE
        }
        assert not any(game.served.key in answer.text + str(answer.headers) for answer in answers.values())
        guest.get("/", params={"key": game.served.key})
        assert guest.get("/api/camera/picture").status_code == 200


@pytest.mark.parametrize("flags", [(), ("--lan",)])
def test_another_sites_page_is_turned_away(flags):
    with party(*flags) as game:
        served = game.served
        for headers in ({"Origin": "http://other.example"}, {"Origin": "null"}, {"Host": "other.example"}):
            assert served.api.post("matches", json={}, headers=headers).status_code == 403
        assert served.api.post("matches", json={}, headers={"Origin": served.url}).status_code == 200
        with pytest.raises(InvalidStatus, match="403"):
            connect(f"ws://127.0.0.1:{served.port}/api/events", origin="http://other.example")


def test_a_listed_site_may_follow_the_game_and_do_nothing_else(home):
    (home / "settings.toml").write_text('origins = ["HTTP://Scores.example:80/board"]')
    with party("--players", "Ann", "Ben", "--first-to", "1") as game:
        api, events = game.served.api, f"ws://127.0.0.1:{game.served.port}/api/events"
        site = {"Origin": "http://scores.example"}
        assert api.get("state", headers=site).headers["Access-Control-Allow-Origin"] == site["Origin"]
        refused = [api.post("matches", json={}, headers=site), api.get("camera/picture", headers=site)]
        refused.append(api.get("state", headers={"Origin": "http://scores.example:81"}))
        assert [each.status_code for each in refused] == [403] * 3
        with connect(events, origin=site["Origin"]) as socket:
            game.play("1212121")
            ends = itertools.islice((call for call in map(json.loads, socket) if "winner" in call), 2)
            assert [(call["type"], call["names"], call["colour"]) for call in ends] == [
                ("round_end", ["Ann"], "red"),
                ("match_end", ["Ann"], "red"),
            ]


def test_one_phone_at_a_time_sends_frames_over_https_with_a_certificate_that_is_kept(home):
    with Served("watch", "phone") as served:
        port, certificate = (
            re.search(r"https://.*:(\d+)/phone", served.complaints)[1],
            (home / "phone.pem").read_bytes(),
        )
        trusting = ssl.create_default_context(cafile=home / "phone.pem")
        with httpx.Client(base_url=f"https://localhost:{port}", verify=trusting, trust_env=False, timeout=60) as phone:

            def send(content, sender="1", key=served.key):
                return phone.post("/api/phone/frames", params={"key": key, "sender": sender}, content=content)

            until(lambda: served.state["status"] == "camera_lost")
            refused = [send(PINE.read_bytes(), key=""), send(b"no picture"), send(bytes(2_000_001))]
            assert [each.status_code for each in refused] == [403, 422, 413]
            until(lambda: send(PINE.read_bytes()).json()["status"] == "please_empty")  # its discs are only stored
            assert "Another phone" in send(PINE.read_bytes(), sender="2").json()["detail"]
    with Served("watch", "phone") as again:
        assert (again.key, (home / "phone.pem").read_bytes()) == (served.key, certificate)
