"""The coach says where each move leads and why one was a mistake, but never of the round that is being played."""

import random
from contextlib import closing

import pytest

from referee.analysis import coach, proof
from referee.analysis import solver as solver_module
from referee.analysis.coach import consult, look_ahead
from referee.analysis.lessons import say_mistake, say_reason
from referee.analysis.mistakes import Cause, explain_last_ply, mark
from referee.analysis.proof import proved_outlook
from referee.analysis.prospects import Fate, Prospect, best_ply
from referee.analysis.solver import Solver
from referee.rules import CLASSIC, FIVE, POP_OUT, Side, write_plies
from referee.rules.tactics import before_ply, loses, wins_for
from tests.support.afternoon import Afternoon
from tests.support.marks import needs_solver
from tests.support.table import DRAWN_GAME, round_after

NAMES = {Side.A: "Ann", Side.B: "Ben"}


@pytest.fixture(scope="module")
def solver():
    with closing(Solver()) as started:
        yield started


def careless_round(seed, variant, length):
    """Neither side takes a win, so that there are threats all over the board."""
    chance, round_ = random.Random(seed), round_after("4", variant)
    for _ in range(length):
        if going_on := [after for ply in round_.legal_plies() if not (after := round_.play(ply)).outcome]:
            round_ = chance.choice(going_on)
    return round_


@needs_solver
def test_whatever_the_search_proves_the_solver_agrees_with(solver):
    rounds = [careless_round(seed, CLASSIC, 12 + seed) for seed in range(24)]
    fates = set()
    for round_ in (*rounds, round_after(DRAWN_GAME[:36])):
        solved = consult(solver, look_ahead, round_)
        proved = {ply: each for ply, each in proved_outlook(round_).items() if each.fate is not Fate.UNKNOWN}
        assert (solved.limit, proved) == (None, {ply: solved.found[ply] for ply in proved})
        fates |= {each.fate for each in proved.values()}
    assert fates == {Fate.WIN, Fate.DRAW, Fate.LOSS}


@pytest.mark.parametrize("variant", [FIVE, POP_OUT], ids=["five", "pop-out"])
def test_the_search_agrees_with_the_rules_about_the_next_two_moves(variant, monkeypatch):
    monkeypatch.setattr(proof, "MOST_NODES", 1000)
    for seed in range(12):
        round_ = careless_round(seed, variant, 10 + 2 * seed)
        for ply, prospect in proved_outlook(round_).items():
            after = round_.play(ply)
            assert (prospect == Prospect(Fate.WIN, 1)) == (ply in wins_for(round_, ply.side))
            assert (prospect.fate is Fate.LOSS and prospect.moves <= 1) == loses(round_, ply)
            is_trap = not after.outcome and all(loses(after, reply) for reply in after.legal_plies())
            assert (prospect == Prospect(Fate.WIN, 2)) == is_trap


@pytest.mark.parametrize(
    ("moves", "cause", "better", "cost", "why"),
    [
        ("1212127", Cause.OPEN_LINE, "1", "Ann could have won at once", "Ann had a line to complete, in column 1."),
        ("121217", Cause.MISSED_THREAT, "1", "Ben let Ann win at once", "in column 1, and Ben did not block it"),
        ("21133737274", Cause.MISSED_THREAT, "7", "Ann let Ben win at once", "Ben threatened to complete a line"),
        ("2113372774", Cause.PLAYED_UNDER, None, "Ben let Ann win at once", "play on top of it, in column 4"),
        ("4455", Cause.TWO_THREATS, "36", "Ben let Ann force a win in 2 moves", "two threats at once, in columns"),
        ("44551", Cause.TWO_THREATS, "36", "Ann missed a win in 2 moves", "and Ben can block only one"),
    ],
)
def test_a_mistake_is_explained_in_the_rules_own_terms(moves, cause, better, cost, why):
    reason = explain_last_ply(round_after(moves), proved_outlook)
    assert (reason.cause, len(reason.cells) >= 4) == (cause, True)
    assert reason.mistake.played not in reason.mistake.better
    assert better is None or set(better) <= set(write_plies(reason.mistake.better))
    assert cost in say_mistake(reason.mistake, NAMES)
    assert why in say_reason(reason, NAMES)


@pytest.mark.parametrize("variant", [CLASSIC, FIVE, POP_OUT], ids=["classic", "five", "pop-out"])
def test_every_mistake_that_is_listed_has_a_reason_and_no_other_move_has(variant, monkeypatch):
    monkeypatch.setattr(proof, "MOST_NODES", 150)
    round_ = careless_round(3, variant, 36)
    listed = {each.number for each in mark(round_, proved_outlook).mistakes}
    assert listed
    for number, ply in enumerate(round_.plies, 1):
        reason = explain_last_ply(before_ply(round_, number).play(ply), proved_outlook)
        assert bool(reason and say_reason(reason, NAMES)) == (number in listed)


def test_a_side_that_is_lost_whatever_it_does_still_blocks():
    round_ = round_after("44556")
    outlook = proved_outlook(round_)
    assert set(outlook.values()) == {Prospect(Fate.LOSS, 1)}
    assert best_ply(round_, outlook).column == 3


@needs_solver
def test_only_the_middle_wins_from_an_empty_frame(solver):
    outlook = consult(solver, look_ahead, before_ply(round_after("4"), 1)).found
    assert [(each.fate, each.moves) for each in outlook.values()][:4] == [
        (Fate.LOSS, 20),
        (Fate.LOSS, 21),
        (Fate.DRAW, None),
        (Fate.WIN, 21),
    ]


@pytest.fixture
def host(home):
    host = Afternoon(home)
    host.correct("rename", players=["Ann", "Ben"])
    host.play("4455663")
    host.empty()
    yield host
    host.stop()


def test_without_the_solver_the_coach_shows_what_it_can_prove_and_says_so(host, monkeypatch):
    for module in (solver_module, coach):
        monkeypatch.setattr(module, "solver_is_installed", lambda: False)
    study = host.ask("GET", "matches/1/rounds/1/position?moves=4455")
    assert [(each["column"], each["moves"]) for each in study["options"] if each["fate"] == "win"] == [(3, 2), (6, 2)]
    assert "unknown" in [each["fate"] for each in study["options"]]
    assert "solver is not installed" in study["limit"]
    lesson = host.ask("GET", "matches/1/rounds/1/mistakes/4")
    assert (lesson["moves"], lesson["played"], lesson["cause"]) == ("445", "5", "two_threats")


def test_neither_the_round_being_played_nor_its_position_in_another_can_be_explored(host):
    host.play("443")
    for path in ("position", "mistakes", "mistakes/1", "analysis"):
        assert "when the round is over" in host.refusal("GET", f"matches/1/rounds/2/{path}")
    for moves in ("443", "445", "4451"):
        study = host.ask("GET", f"matches/1/rounds/1/position?moves={moves}")
        assert ({each["fate"] for each in study["options"]}, study["best"]) == ({None}, None)
    assert "in the frame right now" in host.refusal("GET", "matches/1/rounds/1/mistakes/4")


def test_a_position_is_reached_from_any_line_and_a_move_that_cannot_be_made_is_refused(host):
    line = next(each for each in host.ask("GET", "matches/1/rounds/1")["log"] if each["ply"] == 6)["line"]
    study = host.ask("GET", f"matches/1/rounds/1/position?line={line}&moves=7")
    assert (study["winner"], len(study["marked"]), study["options"]) == ("A", 4, [])
    for query, cause in [("moves=8", "Write a column"), ("moves=1111111", "is full"), ("line=999", "no line 999")]:
        assert cause in host.refusal("GET", f"matches/1/rounds/1/position?{query}")
    assert "no move 8" in host.refusal("GET", "matches/1/rounds/1/mistakes/8")


def test_a_players_games_come_latest_first_however_the_name_is_typed(host):
    host.wins("Ben")
    games = host.ask("GET", "games?player=%20aNN")
    assert [(each["round"], each["result"], each["rivals"]) for each in games] == [
        (2, "lost", ["Ben"]),
        (1, "won", ["Ben"]),
    ]
    assert host.ask("GET", "games?player=Cat") == []
