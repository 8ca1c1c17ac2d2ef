from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.analysis import solver as solver_module
from referee.analysis.review import Slip, review
from referee.analysis.solver import Solver
from referee.cli import main
from referee.cli.commands.analyse import read_game
from referee.rules import CLASSIC, FIVE, POP_OUT, Side, write_plies
from referee.sheet import RoundSummary
from tests.support.command import assert_refused, lines, referee
from tests.support.marks import needs_solver
from tests.support.table import DRAWN_GAME, round_after

A, B = Side


@pytest.fixture(scope="module")
def solver():
    with closing(Solver()) as started:
        yield started


def reviewed(moves, solver, variant=CLASSIC):
    return review(RoundSummary.of(round_after(moves, variant), irregular=False), variant, {A: "Ann", B: "Ben"}, solver)


@needs_solver
def test_positions_are_scored_however_they_are_typed():
    typed = "\N{BYTE ORDER MARK}4453\r\n4 4 5 3\r\n\r\n4,4,5,3\r\n112233\r\n111111\r\n" + DRAWN_GAME
    plain, spaced, commas, win_in_one, full_column, full = lines(
        referee("analyse", "-", "--json", stdin=typed.encode())
    )
    assert plain == spaced == commas == lines(referee("analyse", 4, 4, 5, 3, "--json"))[0]
    assert (win_in_one["score"], win_in_one["columns"][3]) == (22 - 4, 22 - 4)
    assert full_column["columns"][0] is None
    assert (full["score"], full["columns"]) == (0, [None] * 7)


@needs_solver
def test_the_first_player_wins_only_by_starting_in_the_middle():
    shown = referee("analyse", "").stdout
    assert "the first player wins, with their disc number 21" in shown
    assert shown.splitlines()[2].split()[1:8] == ["-2", "-1", "0", "*1", "0", "-1", "-2"]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("4483", "Move 3 is '8'"),
        ("11111112", "Move 7, 1, is illegal. Column 1 is full"),
        ("11223345", "Move 8, 5, is illegal. The round is over"),
        ("1122334", "Move 7 has won"),
        ("44p4", "Move 3, p4, is illegal"),
        ("32164625 11", "may be a score"),
        ("4" * 2000, "over 1000 characters"),
    ],
)
def test_an_illegal_sequence_names_its_first_bad_move(moves, cause):
    assert_refused(referee("analyse", moves), cause)


@given(st.text("1234567p ,;-0\n\N{ARABIC-INDIC DIGIT FOUR}") | st.text())
def test_any_text_is_a_game_or_one_line_about_why_not(text):
    try:
        answer = write_plies(read_game(text).plies)
    except ValueError as error:
        answer = None
        message = str(error)
    assert "\n" not in message if answer is None else answer == "".join(filter(str.isdecimal, text))


@needs_solver
def test_a_review_finds_the_move_that_threw_the_game(solver):
    found = reviewed("4455663", solver)
    assert [(each.number, each.player, each.slip) for each in found.remarks if each.slip is Slip.THREW] == [
        (4, B, Slip.THREW)
    ]
    assert (
        "Move 4: Ben played column 5, and the game turned; playing in column 3 or 6 would have won." in found.sentences
    )
    assert found.perfect == {A: 0.75, B: pytest.approx(2 / 3, abs=0.001)}


@pytest.mark.parametrize(("variant", "moves"), [(FIVE, "1122334477"), (POP_OUT, "11223377")])
def test_other_variants_get_only_immediate_wins_and_missed_blocks_and_say_so(solver, variant, moves):
    found = reviewed(moves, solver, variant)
    assert [(each.number - len(moves), each.slip) for each in found.remarks[:2]] == [
        (-2, Slip.MISSED_BLOCK),
        (-1, Slip.MISSED_WIN),
    ]
    assert (found.perfect, "the classic game alone" in found.verdict) == ({}, True)


def test_without_the_solver_analyse_says_how_to_get_it_and_reviews_still_work(monkeypatch, capsys):
    monkeypatch.setattr(solver_module, "solver_is_installed", lambda: False)
    assert main(["analyse", "44"]) == 1
    assert "[analysis]" in capsys.readouterr().err
    assert [each.slip for each in reviewed("1122374", Solver()).remarks] == [Slip.MISSED_BLOCK]
