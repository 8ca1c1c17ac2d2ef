"""Takes a referee on another system through a first start, a game, a restart, a film, an export and a backup.

tour.py --launch COMMAND... --run COMMAND...    the first opens the dashboard, and the second is `referee`
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.support.media import write_short_game

NAMES = ["Łukasz", "Zoë"]
PATIENCE_S = 1200  # only so that a failure does not hang


@contextmanager
def dashboard(command: list[str]) -> Iterator[httpx.Client]:
    """Gives the host's client, and stops the referee afterwards: on the page, or a kiosk as systemd would."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen(command, encoding="utf-8", errors="replace", **pipes)
    (watchdog := threading.Timer(PATIENCE_S, process.kill)).start()
    try:
        process.stdin.close()
        printed = []
        while not (link := re.search(r"Dashboard.*:(\d+)/(?:\?key=(\w+))?", line := process.stdout.readline())):
            printed.append(line)
            assert line, "".join(printed)
        threading.Thread(target=process.stdout.read, daemon=True).start()
        host = {"base_url": f"http://127.0.0.1:{link[1]}/api/", "headers": {"Authorization": f"Bearer {link[2]}"}}
        checked = {"response": [httpx.Response.raise_for_status]}
        with httpx.Client(**host, event_hooks=checked, timeout=PATIENCE_S, trust_env=False) as api:
            yield api
            if "--kiosk" in command:
                process.terminate()
            else:
                with suppress(httpx.HTTPError):  # an emulator may be too slow to answer before the port closes
                    api.post("stop")
        assert process.wait() == 0
    finally:
        watchdog.cancel()
        process.kill()


def tour(launch: list[str], run: list[str], folder: Path) -> None:
    def referee(*args: str, home: str = "home") -> str:
        """Runs it in the folder, so that each path is the same on every system."""
        environment = os.environ | {"REFEREE_HOME": str(folder / home)}
        done = subprocess.run([*run, *args], cwd=folder, env=environment, input=b"", capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode()

    (folder / "home").mkdir()
    (folder / "home/settings.toml").write_text("port = 0\nbrowser = false\n")
    os.environ["REFEREE_HOME"] = str(folder / "home")
    with dashboard(launch) as api:
        assert api.get("state").json()["setup"]["is_first_start"]
        assert api.get(api.base_url.join("/static/main.js")).headers["Content-Type"].startswith("text/javascript")
        api.post("matches", json={"players": NAMES})
        for player, column in zip("ABA", (4, 4, 5), strict=True):
            api.post("corrections", json={"kind": "enter", "column": column, "player": player})
    print("The dashboard opens, and takes a game.", flush=True)

    with dashboard(launch) as api:
        state = api.get("state").json()
        assert (state["players"], [ply["column"] for ply in state["plies"]]) == (NAMES, [4, 4, 5])
        assert NAMES[0] in api.get("export/csv").text
        (folder / "all.backup").write_bytes(api.get("backup").content)
    print("After a restart it has the game, and gives an export and a backup.", flush=True)

    assert "Matches: 1" in referee("restore", "all.backup", home="Gäste")
    film = write_short_game(folder / "partie d'été.mp4")
    calls = [*map(json.loads, referee("watch", film.name, "--json", "--players", *NAMES, home="Gäste").splitlines())]
    assert [call["column"] for call in calls if call["type"] == "move"] == [1, 2, 1, 2, 1, 2, 1]
    assert NAMES[0] in referee("matches", "standings", home="Gäste")
    print("The backup is restored, a film is judged, and its winner's name comes through a pipe.", flush=True)


if __name__ == "__main__":
    split = sys.argv.index("--run")
    with tempfile.TemporaryDirectory() as scratch:
        tour(sys.argv[2:split], sys.argv[split + 1 :], Path(scratch))
