"""What people really do at a board: they leave discs in, play on through fouls, and take moves back."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from referee.garden.actors import WALK_S, Ball, SpareDisc
from referee.garden.incidents import NOTICE_S, GameStory, play_on
from referee.garden.paint import colour_distance, near
from referee.garden.script import Mishap, Script
from referee.garden.sets import LEAST_DISC_DISTANCE, random_set
from referee.rules import COLUMNS, ROWS, Ply, Position, Round, Side
from referee.sheet import FoulKind

_CATCH_UP_S = 5.0


@contextmanager
def _out_of_sight(script: Script, mishap: Mishap) -> Iterator[None]:
    """Hides the board for the length of the block, so that nobody could tell the order of what happens."""
    start_t = script.t
    script.wait(1)
    yield
    script.wait(1)
    script.mishaps.append((start_t, script.t, mishap))
    script.wait(_CATCH_UP_S)
    script.free.append((start_t, script.t))


def _quiet_plies(story: GameStory, count: int) -> None:
    """Plays drops that end nothing."""
    script = story.script
    for _ in range(count):
        plies = [ply for ply in story.drops() if not script.round.play(ply).outcome]
        if plies:
            script.play(plies[story.rng.integers(len(plies))], gap_s=1.5)


def _winning_columns(position: Position, side: Side, length: int) -> list[int]:
    open_ = (column for column in COLUMNS if position.height(column) < len(ROWS))
    return [c for c in open_ if position.after(Ply(side, c)).lines(length, through=[position.landing(c)])]


def carried_round_as_play_goes_on(story: GameStory) -> None:
    position = story.script.round.position
    if len(position.differences(Position(position.stacks[::-1]))) >= 6:  # else two drops could hide the difference
        with _out_of_sight(story.script, Mishap.CAMERA_CARRIED_ROUND):
            _quiet_plies(story, 2)


def disc_behind_a_hole(story: GameStory) -> None:
    """A spare disc shows behind a hole for under a second, where it would win if there is such a place."""
    script = story.script
    position = story.script.round.position
    columns = _winning_columns(position, story.turn, script.round.variant.line_length)
    if column := columns[0] if columns else story.column_with(lambda stack: len(stack) < len(ROWS) - 1):
        stay_s = story.rng.uniform(0.3, 0.9)
        script.actors.append(SpareDisc(script.t, script.t + stay_s, column, position.landing(column).row, story.turn))
        script.wait(stay_s + 0.5)


def ball_behind(story: GameStory) -> None:
    """A ball in a disc's colour rolls in behind the board. Play goes on meanwhile."""
    rng = story.rng
    t = story.script.t + WALK_S
    colour = near(rng, story.game_set.discs[rng.integers(2)].colour, 20)
    story.script.actors.append(Ball(t, t + rng.uniform(5, 30), rng.uniform(1, 7), rng.uniform(1, 1.6), colour))
    story.script.wait(2)


def jam_and_play_on(story: GameStory) -> None:
    """A disc jams, and the players play on. It stays there, or falls a few moves later."""
    script, side = story.script, story.turn
    column = story.column_with(lambda stack: len(stack) < len(ROWS) - 2)
    standing = Round.starting_at(replace(script.round.position, turn=side.other), script.round.variant)
    if not column or story.jammed or not (drops := story.harmless_drops(standing, avoiding=column)):
        return
    row = int(story.rng.integers(script.round.position.height(column) + 2, len(ROWS) + 1))
    track = script.drop(side, column, stop_at=row)
    story.jammed.add(column)
    script.foul(FoulKind.FLOATING_DISC, track.cell)
    script.wait(NOTICE_S - 2)
    play_on(story, standing, drops)
    fallen = script.position(script.round.position.turn)
    if story.rng.random() < 0.4 and not (joined := Round.starting_at(fallen, script.round.variant)).outcome:
        script.t = track.travel(script.t + 3, fallen.height(column))
        story.jammed.clear()
        script.go_on_from(joined)


def four_by_a_foul(story: GameStory) -> None:
    """The side that has just played goes again and makes a line. They play on a little, then give up."""
    script = story.script
    offender = story.turn.other
    columns = _winning_columns(script.round.position, offender, script.round.variant.line_length)
    if not columns or story.jammed:
        return
    script.foul(FoulKind.OUT_OF_TURN, script.drop(offender, columns[0]).cell)
    script.wait(NOTICE_S)
    standing = Round.starting_at(script.position(story.turn), script.round.variant, barred=[offender])
    if drops := story.harmless_drops(standing):
        play_on(story, standing, drops)
    script.wait(3)
    story.start_again()


def second_thoughts(story: GameStory) -> None:
    """The last disc is lifted out and played in another column, and the other side plays on."""
    script = story.script
    if story.jammed or not script.round.plies or script.round.position.count() < 4:
        return
    last = script.round.plies[-1]
    standing = Round.starting_at(script.round.positions[-2], script.round.variant)
    if standing.position.turn and (drops := story.harmless_drops(standing, avoiding=last.column)):
        cell = script.stack(last.column)[-1].cell
        script.lift_out(last.column)
        script.foul(FoulKind.DISC_REMOVED, cell)
        play_on(story, standing, drops)


def toddler(story: GameStory) -> None:
    """Before a round, a toddler drops any discs anywhere, with a line among them. Then the board is emptied."""
    script = story.script
    rng = story.rng
    start_t = story.script.t
    side = list(Side)[rng.integers(2)]
    first = int(rng.integers(1, 4))
    for column in range(first, first + script.round.variant.line_length):
        script.wait(rng.uniform(1, 3))
        script.drop(side, column)
    for column in rng.permutation(COLUMNS)[:3].tolist():
        script.wait(rng.uniform(1, 3))
        script.drop(list(Side)[rng.integers(2)], column)
    script.wait(3)
    story.start_again()
    script.wait(3)
    script.free.append((start_t, script.t))


def emptied(story: GameStory) -> None:
    story.start_again(pause_s=story.rng.choice([0, 0.8]))


def emptied_unseen(story: GameStory) -> None:
    before = story.script.round.position
    if before.count() < 10:
        emptied(story)
        return
    with _out_of_sight(story.script, Mishap.LENS_COVERED):
        story.start_again()
        _quiet_plies(story, int(story.rng.integers(4, 7)))


def left_by_the_slider(story: GameStory) -> None:
    """An emptying leaves one short column, and play starts all the same."""
    count = story.script.round.position.count()
    column = story.column_with(lambda stack: 1 <= len(stack) <= 3 and 2 * len(stack) < count)
    if not column or column in story.jammed:
        emptied(story)
        return
    story.start_again(but=[column])
    _start_on_leftovers(story)


def jam_in_the_emptying(story: GameStory) -> None:
    script = story.script
    column = story.column_with(lambda stack: len(stack) >= 2)
    if not column or column in story.jammed or script.round.position.count() < 4:
        emptied(story)
        return
    script.let_out(column, len(script.stack(column)) - 1, stuck=1)
    story.start_again(but=[column])
    story.jammed.add(column)
    _start_on_leftovers(story)


def _start_on_leftovers(story: GameStory) -> None:
    script = story.script
    script.wait(NOTICE_S)
    stacks = tuple(() if n in story.jammed else stack for n, stack in enumerate(script.position().stacks, 1))
    standing = Round.starting_at(Position(stacks, story.turn), script.round.variant)
    play_on(story, standing, story.harmless_drops(standing)[:1])


def new_set(story: GameStory) -> None:
    """One side's discs are swapped for another colour."""
    emptied(story)
    if sum(mishap is Mishap.CAMERA_CARRIED_ROUND for *_, mishap in story.script.mishaps) % 2:
        return  # the new match's columns would be numbered from the other end
    old = story.game_set
    side = story.rng.integers(2)
    others = (*(disc.colour for disc in old.discs), old.board.colour)
    while True:
        colour = random_set(story.rng).discs[0].colour
        if min(colour_distance(colour, other) for other in others) > 1.5 * LEAST_DISC_DISTANCE:
            break
    first, second = (replace(disc, colour=colour) if index == side else disc for index, disc in enumerate(old.discs))
    story.game_set = replace(old, discs=(first, second))
    story.script.new_sets.append((story.script.t, story.game_set))


IN_PLAY = (
    carried_round_as_play_goes_on,
    disc_behind_a_hole,
    ball_behind,
    jam_and_play_on,
    four_by_a_foul,
    second_thoughts,
)
BETWEEN_ROUNDS = (emptied, emptied_unseen, left_by_the_slider, jam_in_the_emptying, new_set)
