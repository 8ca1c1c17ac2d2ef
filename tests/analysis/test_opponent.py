"""The referee as a player, and its hints."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from referee.analysis.solver import Solver
from referee.opponent import search
from referee.opponent.levels import choose
from referee.opponent.mind import think
from referee.records.transfer import export_json, parse_export
from referee.rules import CLASSIC, VARIANTS, Ply, Round, Side, read_plies
from referee.sheet.hints import reason_for
from tests.support.afternoon import Afternoon, Wedding, wanted
from tests.support.browser import TV, assert_usable, chromium, headline, tap
from tests.support.command import assert_refused, lines, referee
from tests.support.duels import play
from tests.support.garden_party import party
from tests.support.marks import needs_solver
from tests.support.served import until
from tests.support.table import round_after
from tests.support.voices import LISTENING
from vision.colours import TYPICAL, Colour


def winning_columns(round_, side):
    """Worked out from the lines alone."""
    position, length = round_.position, round_.variant.line_length
    open_ = (column for column in range(1, 8) if position.height(column) < 6)
    return {column for column in open_ if side in position.after(Ply(side, column)).sides_with_lines(length)}


@given(st.sampled_from([*VARIANTS.values()]), st.integers(0, 10**6))
def test_every_level_plays_legally_and_all_but_easy_take_wins_and_block(variant, seed):
    chance, round_, side = random.Random(seed), Round(variant), Side.A
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "MOST_NODES", 60)
        while not round_.outcome and len(round_.plies) < 60:
            wins, threats = winning_columns(round_, side), winning_columns(round_, side.other)
            level = chance.choice(["easy", "medium", "hard"])
            after = round_.play(ply := choose(round_, side, level, chance))
            if level != "easy" and not variant.allows_pops:
                assert ply.column in (wins or threats or range(8))
            elif level != "easy" and wins and round_.position.count(side) < 21:
                assert after.outcome.winner is side
            round_, side = after, side.other


@pytest.mark.parametrize(("moves", "columns"), [("4455", {3, 6}), ("445", {3, 6})], ids=["sets", "sees"])
def test_hard_sets_and_sees_a_trap_without_the_solver(moves, columns):
    round_ = round_after(moves)
    assert choose(round_, round_.position.turn, "hard", random.Random(0)).column in columns


def test_each_level_beats_the_one_below(monkeypatch):
    monkeypatch.setattr(search, "MOST_NODES", 1500)
    for pairing in (("medium", "easy"), ("hard", "medium")):
        assert sum(play(pairing, CLASSIC, seed)[0] is Side.A for seed in range(12)) >= 9


@needs_solver
def test_with_the_solver_hard_finds_the_only_winning_start():
    solver = Solver()
    assert think(Round(), Side.B, "hard", solver) == Ply(Side.B, 4)
    solver.close()


@pytest.mark.parametrize(
    ("moves", "column", "reason"),
    [
        ("121212", 1, "Column 1 makes your four!"),
        ("31313", 3, "Column 3 stops red's four."),
        ("4455", 3, "Column 3 gives you two ways to win."),
        ("1717", 1, "Column 1 nearly makes your four, so red has to stop you."),
        ("2233147", 7, "Column 7 will help you most later on."),
        ("11227373", 2, "Column 2 is safe. Keep out of column 4: red could win there next."),
        ("1", 4, "Column 4 is in the middle, where most fours are made."),
    ],
)
def test_a_hint_has_a_true_reason(moves, column, reason):
    round_ = Round().play(*read_plies(moves))
    assert reason_for(round_, Ply(round_.position.turn, column), Colour("red", TYPICAL["red"])) == reason


def test_it_asks_for_its_disc_plays_on_from_a_misplaced_one_and_stays_out_of_the_table(home):
    host = Afternoon(home)
    host.ask("POST", "challenge", level="medium", name="Kit")
    host.look()
    host.play("1")
    elsewhere = 7 if wanted(host) != 7 else 6
    assert host.state["headline"] == f"Drop mine in column {wanted(host)}"
    host.play(str(elsewhere))
    assert (host.state["wanted_column"], host.state["foul"], "never mind" in host.state["misplaced"]) == (
        None,
        None,
        True,
    )
    host.play(f"1{elsewhere}1")
    assert wanted(host) == 1
    host.ask("PUT", "pause", paused=True)
    assert host.state["wanted_column"] is None
    host.ask("PUT", "pause", paused=False)
    host.correct("undo")
    assert host.state["wanted_column"] is None
    host.correct("undo"), host.correct("enter", column=elsewhere), host.correct("enter", column=1)
    host.restart()
    host.correct("rename", players=["Kitty", "Referee"])
    assert wanted(host) == 1
    host.play("51")
    (match,) = host.ask("GET", "matches")
    assert (match["against"], match["names"][match["winner"]], host.ask("GET", "standings")) == (
        "medium",
        ["Kitty"],
        [],
    )
    host.empty()
    assert (host.pair, host.state["against"]) == ("Kitty Referee", "medium")


def test_a_hint_is_recorded_once_survives_an_export_and_a_replay_and_is_no_bar_to_an_undo(home):
    host = Afternoon(home, "winner_stays", "Ann Ben")
    host.play("31313")
    hints = [host.ask("POST", "hints")["hint"] for _ in range(2)]
    assert hints == [{"column": 3, "reason": "Column 3 stops red's four."}] * 2
    assert (host.state["undo_name"], host.ask("GET", "matches")[0]["hints"]) == ("the drop by Ann in column 3", 1)
    host.play("3")
    assert host.state["hint"] is None
    archive = host.recorder.archive
    (imported,) = parse_export(b"".join(export_json(archive, archive.match_ids()))).matches
    assert "A hint for Ben. Column 3 stops red's four." in [line.text for line in imported.record.lines]
    host.kill()
    assert host.replayed() == json.loads(json.dumps(host.calls))


@pytest.mark.parametrize("kind", ["knockout", "league"])
def test_there_is_no_hint_in_a_contest_and_no_game_against_the_referee_counts_in_one(home, kind):
    host = Afternoon(home, kind, "Ann Referee")
    host.play("4")
    assert (host.state["may_hint"], "no hints" in host.refusal("POST", "hints")) == (False, True)
    host.ask("POST", "challenge", level="easy", name="Ann")
    host.empty()
    host.win("Ann")
    assert (host.state["match_winner"] is not None, host.shown["champions"]) == (True, [])


def test_a_game_against_the_referee_gives_way_to_the_line_when_it_is_over(home):
    wedding = Wedding(home)
    wedding.ask("POST", "challenge", level="easy")
    wedding.look()
    wedding.play("12")
    wedding.join("Ann"), wedding.join("Ben")
    assert wedding.pair == "Challenger Referee"
    wedding.empty()
    assert (wedding.pair, wedding.state["against"]) == ("Ann Ben", None)


def test_the_flag_names_the_referee_second_and_takes_one_name(film):
    assert_refused(referee("watch", film, "--against", "easy", "--players", "Ann", "Ben"), "one name", 2)
    assert_refused(referee("watch", film, "--against", "easy", "--league", "Ann", "Ben"), "one player", 2)
    referee("watch", film, "--against", "Hard", "--players", "Ann")
    (match,) = lines(referee("matches", "list", "--json"))
    assert (match["names"], match["against"]) == ({"A": ["Ann"], "B": ["Referee"]}, "hard")
    assert lines(referee("matches", "standings", "--json")) == []


def test_a_guest_plays_the_referee_from_a_phone_while_the_line_is_empty():
    with party("--lan", "--walk-up") as game, chromium() as browser:
        url = game.served.url
        guest, tv = browser.open(url, script=LISTENING), browser.open(f"{url}/tv", TV)
        tap(guest, "Speak calls")
        tap(guest, "Play the referee")
        guest.get_by_label("Your name, if").fill("Kit")
        assert_usable(guest)
        tap(guest, "Start the game")
        headline(tv).to_have_text("Kit to start")
        game.play("4")
        column = until(lambda: game.served.state["wanted_column"])
        headline(tv).to_have_text(f"Drop mine in column {column}")
        expect(tv.locator(".board text.on")).to_have_text(str(column))
        until(lambda: guest.evaluate("spoken")[-1] == f"Drop mine in column {column}.")
        assert guest.request.post(f"{url}/api/challenge", data={"level": "hard"}).status == 409
        game.play(str(column))
        tap(guest, "Hint")
        for page in (guest, tv):
            expect(page.get_by_text("Hint: Column")).to_be_visible()
            assert_usable(page)
        expect(tv.locator(".board .hinted")).to_have_count(1)
        expect(tv.locator(".board .wanted")).to_have_count(0)
        game.play("1")
        red, green, blue = game.served.state["sides"]["B"]["colour"]["rgb"]
        expect(tv.locator(".board .wanted")).to_have_css("fill", f"rgb({red}, {green}, {blue})")
        game.served.api.post("matches", json={"players": ["Ann", "Ben"]})
        assert guest.request.post(f"{url}/api/hints").status == 403


def test_the_leds_light_the_wanted_column(home):
    host = Afternoon(home)
    host.ask("POST", "challenge", level="medium")
    host.look()
    host.play("27272")
    assert wanted(host) == 2

    def brightest():
        colours = host.run.lights.colours()
        return {number for number, each in enumerate(colours) if each == max(colours, key=sum)}

    assert until(lambda: brightest() == {1, 8, 15})


@pytest.mark.parametrize("earlier", ["a friendly", "a game against it", "a game that was tipped out"])
def test_whoever_is_told_to_go_first_may_pick_up_either_colour(home, earlier):
    host = Afternoon(home)
    if earlier != "a friendly":
        host.ask("POST", "challenge", level="easy", name="Kit")
    host.play("121" if "tipped" in earlier else "1212121", "red")
    host.empty()
    if earlier == "a friendly":
        host.ask("POST", "challenge", level="easy", name="Kit")
    host.play("4", "yellow")
    host.play(str(wanted(host)), "red")
    assert (host.colours, host.state["foul"]) == ({"Kit": "yellow", "Referee": "red"}, None)
