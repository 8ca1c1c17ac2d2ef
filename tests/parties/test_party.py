"""All the parts at once, as at a party."""

import csv
import io

from referee.rules import Position
from tests.support.command import referee
from tests.support.controller import Controller
from tests.support.garden_party import party
from tests.support.marks import needs_terminals
from tests.support.served import until


@needs_terminals
def test_team_play_to_two_wins_with_a_foul_a_correction_leds_and_an_export(tmp_path):
    flags = ["--players", "Ann", "Ben", "Cat", "Dan", "--first-to", "2", "--leds", tmp_path / "leds"]
    with Controller(tmp_path / "leds") as controller, party(*flags, real_time=True) as game:
        served = game.served
        game.play("1212121")
        game.show("")
        until(lambda: served.state["headline"] == "Dan to start")
        game.position = Position()
        game.play("44")
        game.show("...B... ...A..B")
        until(lambda: served.state["status"] == "held")
        assert served.api.post("corrections", json={"kind": "accept"}).json()["irregular"]
        game.position = Position.from_grid(served.state["grid"])
        game.play("35261")
        assert served.state["headline"] == "Ann and Cat win the match!"

        def brightest():
            colours = controller.frames[-1].colours
            return set(sorted(range(42), key=lambda led: sum(colours[led]))[-4:])

        until(lambda: brightest() == {35, 36, 37, 38})
    assert [line["name"] for _, line in served.printed if line["type"] == "move"][:5] == [
        "Ann",
        "Ben",
        "Cat",
        "Dan",
        "Ann",
    ]
    rows = csv.DictReader(io.StringIO(referee("matches", "export", "--format", "csv").stdout))
    assert [(row["winner"], row["irregular"]) for row in rows] == [("Ann and Cat", "no"), ("Ann and Cat", "yes")]
