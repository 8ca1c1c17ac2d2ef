import threading
import time
from contextlib import closing
from types import SimpleNamespace

import httpx

from benchmarks.served import until
from calibration.store import Profiles
from referee.analysis.solver import Solver
from referee.dashboard.server import Dashboard
from referee.dashboard.services import Services
from referee.feed import CameraFeed
from referee.garden.games import LAWN_VIEW, PINE_SET
from referee.garden.photos import photograph
from referee.lights import Lights
from referee.party.host import Host
from referee.records.archive import Archive
from referee.records.recorder import Recorder
from referee.settings import Settings
from referee.watching import Referee
from tests.table import round_after
from vision.sources import cameras
from vision.sources.cameras import Camera


def device_showing(moves):
    picture = photograph(round_after(moves).position, PINE_SET, LAWN_VIEW)
    return SimpleNamespace(read=lambda: (time.sleep(0.03) or True, picture), set=lambda *_: True, release=lambda: None)


def test_another_camera_is_previewed_and_takes_over_in_the_middle_of_a_game(home, monkeypatch):
    devices = {0: device_showing("445"), 2: device_showing("4453"), 3: None}
    monkeypatch.setattr(cameras, "list_cameras", lambda: [Camera(n, f"Model {n}", "", (n, n)) for n in devices])
    monkeypatch.setattr(cameras, "open_capture", lambda index, _: devices[index])
    referee, archive = Referee(), Archive(home)
    feed = CameraFeed(cameras.open_camera("0"), Profiles(home), referee, lambda _: None)
    lights = Lights(Settings(), referee.report.sheet)
    recorder = Recorder(archive, feed.source)
    services = Services(referee, feed, archive, recorder, Host(referee, recorder), lights, Solver())
    threading.Thread(target=lambda: all(feed), daemon=True).start()
    with (
        closing(feed),
        Dashboard(services, 0, lan=False) as dashboard,
        httpx.Client(base_url=f"{dashboard.link()}api/", timeout=30, trust_env=False) as api,
    ):
        until(lambda: referee.report.sheet.position.count() == 3)
        assert [api.get(f"cameras/{index}/preview").status_code for index in (0, 2, 3, 9)] == [200, 200, 422, 404]
        assert "busy" in api.post("cameras/3/use").json()["detail"]
        assert api.post("cameras/2/use").status_code == 204
        assert until(lambda: api.get("state").json()["plies"])[0]["column"] == 3
        assert [each["in_use"] for each in api.get("cameras").json()] == [False, True, False]
