import pytest

from referee.judge import Status
from referee.rules import Cell, Position, Side
from referee.sheet import (
    ColoursSeen,
    Foul,
    FoulKind,
    Joined,
    MatchEnd,
    MatchStart,
    Move,
    RoundEnd,
    RoundStart,
    Scoresheet,
    read_teams,
)
from referee.sheet.commentary import say
from tests.support.table import round_after
from vision import Colour

A, B = Side
RED, YELLOW = Colour("red", (210, 30, 30)), Colour("yellow", (240, 200, 30))
DEEP_ORANGE = Colour("orange", (225, 85, 30))


def sheet_of(players, colours=(RED, YELLOW)):
    start = MatchStart(first_to=1, teams=read_teams(players.split()))
    return Scoresheet().after(start).after(RoundStart()).after(ColoursSeen(colours))


def told(sheet, *calls):
    return [say(call, sheet := sheet.after(call)) for call in calls]


@pytest.mark.parametrize(
    ("players", "colours", "first"),
    [
        ("", (RED, YELLOW), "Yellow"),
        ("Ann Ben", (RED, YELLOW), "Ann"),
        ("Ann:red Ben", (RED, YELLOW), "Ben"),
        ("Ann:RED Ben", (None, YELLOW), "Ben"),
        ("Ann Ben:red", (None, YELLOW), "Ann"),
        ("Ann Ben:red", (None, DEEP_ORANGE), "Ben"),
    ],
)
def test_the_first_name_goes_to_the_first_disc_unless_a_colour_is_named(players, colours, first):
    assert told(sheet_of(players, colours), Move(B, 4)) == [f"{first} drops in column 4."]


def test_in_a_joined_game_the_first_name_goes_to_the_side_that_is_a_disc_ahead():
    calls = (Joined(Position.from_grid(["...A..."], turn=B)), Move(B, 4))
    assert told(sheet_of("Ann Ben"), *calls)[-1] == "Ben drops in column 4."


def test_teammates_take_their_sides_turns_alternately_and_win_together():
    lines = told(sheet_of("Ann Ben Cat Dan"), *[Move(A, 1), Move(B, 2)] * 3, Move(A, 1), MatchEnd(A))
    assert [line.split()[0] for line in lines[:5]] == ["Ann", "Ben", "Cat", "Dan", "Ann"]
    assert lines[-1] == "Ann and Cat win the match!"


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        (["Ann"], "two names, or four"),
        (["Ann", "ann "], "same name"),
        (["Ann", " "], "1 to 40"),
        (["Ann", "B" * 41], "1 to 40"),
        (["Ann", "\x1b[2J"], "printable"),
        (["Ann:rde", "Ben"], "'rde' is not a colour"),
        (["Ann:red", "Ben:red"], "Both sides"),
        (["Ann:red", "Ben", "Cat:blue", "Dan"], "each pair one colour"),
    ],
)
def test_bad_names_are_refused(players, cause):
    with pytest.raises(ValueError, match=cause):
        read_teams(players)


def test_a_foul_says_who_where_and_what_to_do():
    assert told(sheet_of(""), Foul(FoulKind.OUT_OF_TURN, (Cell(5, 1),), A)) == [
        "Red played twice, in column 5. Take the disc out, play on to let it stand, or empty the frame to restart."
    ]


@pytest.mark.parametrize("kind", FoulKind)
def test_every_foul_names_its_columns(kind):
    assert "columns 2 and 6" in say(Foul(kind, (Cell(2, 1), Cell(2, 2), Cell(6, 1)), A), sheet_of(""))


@pytest.mark.parametrize(
    ("moves", "where"),
    [
        ("1212121", "up column 1"),
        ("1122334", "along row 1 from column 1 to 4"),
        ("45566767737", "on the diagonal from column 4 to 7"),
    ],
)
def test_a_win_says_where_its_line_is(moves, where):
    assert say(RoundEnd(round_after(moves).outcome), sheet_of("")) == f"Red wins, {where}!"


def test_every_status_has_words():
    assert len({status.words for status in Status}) == len(Status)
