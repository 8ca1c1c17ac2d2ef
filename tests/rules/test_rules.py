import pytest
from hypothesis import given

from referee.rules import (
    CELLS,
    CLASSIC,
    FIVE,
    POP_OUT,
    Cell,
    IllegalPlyError,
    InvalidNotationError,
    Match,
    Outcome,
    Ply,
    Position,
    Result,
    Round,
    Side,
    read_plies,
    write_plies,
)
from scripts.count_positions import PUBLISHED, positions_per_ply
from tests.support.strategies import rounds
from tests.support.table import DRAWN_GAME, round_after

A, B = Side


def cells(*pairs):
    return tuple(Cell(*divmod(pair, 10)) for pair in pairs)


def test_positions_per_ply_match_the_published_counts():
    assert list(positions_per_ply(7)) == list(PUBLISHED[:8])


@pytest.mark.parametrize(
    ("moves", "lines"),
    [
        ("1122334", [cells(11, 21, 31, 41)]),
        ("1212121", [cells(11, 12, 13, 14)]),
        ("45566767737", [cells(41, 52, 63, 74)]),
        ("43322121151", [cells(14, 23, 32, 41)]),
        ("112244553", [cells(11, 21, 31, 41, 51)]),
    ],
)
def test_a_win_names_every_cell_of_its_line(moves, lines):
    assert round_after(moves).outcome == Outcome(Result.WIN, A, tuple(lines))


def test_one_disc_can_make_two_lines():
    position = Position.from_grid(["AAA....", "BBBA...", "BABA...", "ABBA..."], turn=A)
    outcome = Round.starting_at(position).play(Ply(A, 4)).outcome
    assert outcome.lines == (cells(14, 24, 34, 44), cells(41, 42, 43, 44))


def test_it_is_a_draw_only_when_the_grid_is_full():
    assert round_after(DRAWN_GAME[:-1]).outcome is None
    assert round_after(DRAWN_GAME).outcome == Outcome(Result.DRAW)


def test_five_in_a_row_needs_five():
    assert round_after("1122334", FIVE).outcome is None
    assert round_after("112233445", FIVE).outcome.winner is A


@pytest.mark.parametrize(
    ("moves", "variant", "reason"),
    [
        ("1111111", CLASSIC, "Column 1 is full"),
        ("11223344", CLASSIC, "round is over"),
        ("12p1", CLASSIC, "Only Pop Out"),
        ("12p2", POP_OUT, "its own bottom disc"),
        ("12p3", POP_OUT, "its own bottom disc"),
    ],
)
def test_illegal_plies_are_refused(moves, variant, reason):
    with pytest.raises(IllegalPlyError, match=reason):
        round_after(moves, variant)


def test_either_side_may_start_and_then_they_alternate():
    with pytest.raises(IllegalPlyError, match="other side's turn"):
        Round().play(Ply(B, 4), Ply(B, 4))


@pytest.mark.parametrize(
    ("grid", "winner"),
    [
        pytest.param(["...B...", "BBBA..."], B, id="a line only for the other side loses"),
        pytest.param(["...A...", "AAAB...", "BBBA..."], A, id="a line for both wins for the side that popped"),
    ],
)
def test_a_pop_that_makes_lines(grid, winner):
    played = Round.starting_at(Position.from_grid(grid, turn=A), POP_OUT).play(Ply(A, 4, pop=True))
    assert played.outcome.winner is winner
    assert all(played.position[cell] is winner for line in played.outcome.lines for cell in line)


def test_a_position_seen_three_times_is_a_draw():
    assert round_after("12p1p212p1", POP_OUT).outcome is None
    assert round_after("12p1p212p1p2", POP_OUT).outcome == Outcome(Result.DRAW)


def test_on_a_full_grid_pop_out_offers_a_pop_or_a_draw():
    full = round_after(DRAWN_GAME, POP_OUT)
    assert {ply.pop for ply in full.legal_plies()} == {True}
    assert full.declare_draw().outcome == Outcome(Result.DRAW)
    with pytest.raises(IllegalPlyError):
        round_after("44", POP_OUT).declare_draw()


def test_draws_and_abandoned_rounds_do_not_count_in_a_match():
    match = Match(first_to=2)
    for outcome in (Outcome(Result.WIN, A), Outcome(Result.DRAW), Outcome(Result.WIN, B), Outcome(Result.ABANDONED)):
        match = match.after(outcome)
    assert match.winner is None
    assert match.after(Outcome(Result.WIN, B)).winner is B


@pytest.mark.parametrize("text", ["4 4 5 3", "4,4,5,3", " 44 53\n"])
def test_notation_as_people_type_it(text):
    assert read_plies(text) == read_plies("4453")


@pytest.mark.parametrize(("text", "named"), [("448", "Move 3"), ("4p", "Move 2"), ("x", "Move 1"), ("4p0", "Move 2")])
def test_bad_notation_names_its_first_bad_move(text, named):
    with pytest.raises(InvalidNotationError, match=named):
        read_plies(text)


@pytest.mark.parametrize("grid", [["A......", "......."], ["A"], ["X......"], ["......."] * 7])
def test_an_impossible_grid_is_refused(grid):
    with pytest.raises(ValueError, match="grid"):
        Position.from_grid(grid)


def has_line(position, side, length):
    """By brute force, sharing nothing with the rules' own search."""
    return any(
        all(position[Cell(column + step * across, row + step * up)] is side for step in range(length))
        for column, row in CELLS
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
    )


@given(rounds())
def test_a_round_is_won_exactly_when_a_line_first_stands(played):
    lined = [
        any(has_line(position, side, played.variant.line_length) for side in Side) for position in played.positions
    ]
    assert not any(lined[:-1])
    assert lined[-1] == bool(played.outcome and played.outcome.winner)


@given(rounds())
def test_a_round_survives_being_written_down(played):
    starter = played.plies[0].side if played.plies else A
    assert Round(played.variant).play(*read_plies(write_plies(played.plies), starter)) == played
    assert Position.from_grid(played.position.grid, played.position.turn) == played.position


@given(rounds())
def test_a_mirrored_round_has_the_same_result(played):
    mirrored = Round(played.variant).play(*(ply._replace(column=8 - ply.column) for ply in played.plies))
    assert mirrored.position.stacks == played.position.stacks[::-1]
    assert (mirrored.outcome and mirrored.outcome.winner) == (played.outcome and played.outcome.winner)


@given(rounds())
def test_no_side_has_more_than_its_discs_and_a_round_goes_on_only_while_it_can(played):
    assert max(played.position.count(side) for side in Side) <= 21
    assert bool(played.legal_plies()) == (played.outcome is None)
