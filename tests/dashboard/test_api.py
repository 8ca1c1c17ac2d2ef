import json
import signal
import socket

import cv2
import httpx
import numpy as np
import pytest
from websockets.sync.client import connect

from referee.records.archive import Archive
from tests.support.command import assert_refused, referee
from tests.support.garden_party import Hurried, party
from tests.support.marks import needs_signals
from tests.support.matches import record
from tests.support.media import LABELS, PINE, same_grid
from tests.support.served import until


def judged(served, name, content):
    job = served.api.post("uploads", params={"name": name}, content=content).raise_for_status().json()
    return until(lambda: (now := served.api.get(f"uploads/{job['id']}").json())["done"] and now)


def test_a_game_is_told_live_and_is_then_in_the_records():
    with party("--players", "Ann", "Ben") as game, connect(f"ws://127.0.0.1:{game.served.port}/api/events") as events:
        api = game.served.api
        assert {key: game.served.state[key] for key in ("turn", "status")} == {"turn": None, "status": "watching"}
        game.play("121212")
        assert api.get("matches/1/rounds/1/analysis").status_code == 409  # no hints
        game.play("1")
        heard = [json.loads(events.recv(30)) for _ in range(10)]
        assert [call["column"] for call in heard if call["type"] == "move"] == [1, 2, 1, 2, 1, 2, 1]
        assert (heard[-1]["type"], heard[-1]["winner"]) == ("round_end", "A")
        assert [match["rounds"][0]["moves"] for match in api.get("matches").json()] == ["1212121"]
        assert api.get("matches/1/export/moves").text == "1212121\n"
        assert [(each["name"], each["wins"]) for each in api.get("standings").json()] == [("Ann", 1), ("Ben", 0)]
        last = api.get("matches/1").json()["log"][-1]
        assert api.get(f"matches/1/evidence/{last['line']}/after").content.startswith(b"\xff\xd8")
        assert api.delete("matches/1").status_code == 409
        assert api.post("matches", json={"variant": "five"}).json()["variant"] == "five"
        assert [api.delete("matches/1").status_code, api.get("matches/1").status_code] == [204, 404]


def test_a_refusal_is_one_line_with_its_cause():
    with party() as game:
        for path, body, status, cause in [
            ("corrections", {"kind": "enter", "column": 8}, 422, "7 or less"),
            ("corrections", {"kind": "draw"}, 409, "full"),
            ("corrections", {"kind": "bribe"}, 422, "bribe"),
            ("matches", {"players": ["Ann", "ann "]}, 422, "same name"),
            ("matches", {"players": ["x" * 41, "Ben"]}, 422, "1 to 40"),
            ("matches", {"players": ["x" * 20_000, "Ben"]}, 413, "16 kB"),
            ("phone/frames", {}, 409, "Tap Use a phone"),
            ("uploads?name=list.mp4", "#EXTM3U", 415, "not a film"),
        ]:
            response = game.served.api.post(path, json=body)
            assert (response.status_code, cause in response.json()["detail"]) == (status, True), response.text


def test_films_photos_and_exports_can_be_sent_to_be_judged(film, home, tmp_path):
    record(tmp_path, "4455667")
    export = referee("matches", "export", REFEREE_HOME=str(tmp_path)).stdout
    with party() as game:
        assert same_grid(judged(game.served, "a.JPG", PINE.read_bytes())["photo"]["grid"], LABELS[PINE.name]["grid"])
        match_id = judged(game.served, "../--party.mp4", film.read_bytes())["match_id"]
        assert Archive(home).summary(match_id).rounds[0].moves == "1212121"
        assert "imported: 1" in judged(game.served, "all.json", export)["text"]
        assert judged(game.served, "cat.jpg", b"meow")["error"].startswith("cat.jpg")


def test_a_calibration_holds_in_the_middle_of_a_game_and_after_a_restart():
    with party() as game:
        game.play("45")
        api, holes = game.served.api, np.array(game.served.api.get("calibration").json()["holes"])
        assert api.put("calibration/colours", json={"taps": holes[5, 3:5].tolist()}).json()["colours"]
        assert until(lambda: api.post("calibration/lens").json().get("corners"))
        profile = api.put("calibration/mirror", json={"mirrored": True}).json()
        game.play("4")
        picture = cv2.imdecode(np.frombuffer(api.get("camera/picture").content, np.uint8), cv2.IMREAD_COLOR)
        assert picture.shape == (360, 640, 3)
        game.served.process.kill()
        with Hurried("watch", game.camera.url) as again:
            assert again.api.get("calibration").json()["profile"] == profile
            assert again.api.delete("calibration").json()["corners"] is None


def test_a_port_in_use_is_refused(film):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_refused(referee("watch", film, "--port", taken.getsockname()[1]), "is in use")


@needs_signals
@pytest.mark.parametrize(("stop", "taken_up"), [(signal.SIGINT, False), (signal.SIGTERM, True)])
def test_ctrl_c_ends_the_match_and_sigterm_leaves_it_to_be_taken_up(stop, taken_up):
    with party("--players", "Ann", "Ben") as game, connect(f"ws://127.0.0.1:{game.served.port}/api/events"):
        game.play("4")
        game.served.process.send_signal(stop)
        assert game.served.process.wait(30) == 0
        assert game.served.complaints.count("\n") == 1
        with pytest.raises(httpx.TransportError):
            game.served.api.get("state")
        with Hurried("watch", game.camera.url) as again:
            assert (again.state["players"] == ["Ann", "Ben"]) is taken_up
