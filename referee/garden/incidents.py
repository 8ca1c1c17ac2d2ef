"""What goes on in a garden besides fair play. Each incident adds itself to a script, if it can happen just then."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from referee.garden.actors import WALK_S, Bystander, Hand
from referee.garden.paint import Rng
from referee.garden.props import Outfit
from referee.garden.script import MISHAP_S, Mishap, Script
from referee.garden.sets import GameSet
from referee.rules import COLUMNS, ROWS, Ply, Round, Side
from referee.sheet import FoulKind

# How long the players take to notice a foul, which is longer than the referee may.
NOTICE_S = 5.0


@dataclass
class GameStory:
    """A script that is being made up at random, with what its players know: who starts, and what is jammed."""

    rng: Rng
    script: Script
    game_set: GameSet
    starter: Side = Side.A
    jammed: set[int] = field(default_factory=set)  # the columns in which a disc is stuck, which nobody plays

    @property
    def turn(self) -> Side:
        return self.script.round.position.turn or self.starter

    def plies(self) -> list[Ply]:
        return [
            ply for ply in self.script.round.legal_plies() if ply.side is self.turn and ply.column not in self.jammed
        ]

    def drops(self) -> list[Ply]:
        return [ply for ply in self.plies() if not ply.pop]

    def harmless_drops(self, round_: Round, avoiding: int | None = None) -> list[Ply]:
        """Picks a drop for each side, neither of which makes a line. The list is empty if there are no such two."""
        for _ in range(2):
            plies = [ply for ply in round_.legal_plies() if not ply.pop and ply.column not in (avoiding, *self.jammed)]
            lines = len(round_.position.lines(round_.variant.line_length))
            ends = ((ply, round_.play(ply)) for ply in plies)
            plies = [
                p for p, end in ends if not end.outcome and len(end.position.lines(end.variant.line_length)) == lines
            ]
            if not plies:
                return []
            round_ = round_.play(plies[self.rng.integers(len(plies))])
        return list(round_.plies[-2:])

    def any_ply(self) -> Ply:
        """Picks a ply as a careless player would: mostly near the middle, and a pop now and then."""
        plies = self.plies()
        liking = [0.5 if ply.pop else 5 - abs(ply.column - 4) for ply in plies]
        return plies[self.rng.choice(len(plies), p=[share / sum(liking) for share in liking])]

    def play(self, count: int, gap_s: float) -> None:
        for _ in range(count):
            if self.plies():
                self.script.play(self.any_ply(), gap_s=gap_s)

    def start_again(self, pause_s: float = 0, but: Collection[int] = ()) -> None:
        """Empty the board. The other side starts, unless the round was not finished."""
        if self.script.round.outcome:
            self.starter = self.starter.other
        self.script.empty(pause_s, but)
        self.jammed.clear()
        self.script.wait(1)

    def column_with(self, wanted: Callable[[tuple[Side, ...]], bool]) -> int | None:
        """Picks a column that is not jammed and whose discs are as wanted, if there is one."""
        stacks = self.script.round.position.stacks
        columns = [column for column in COLUMNS if column not in self.jammed and wanted(stacks[column - 1])]
        return int(self.rng.choice(columns)) if columns else None


def disc_held_in_front(story: GameStory) -> None:
    """A player holds a disc in front of the board, right over a hole where it could land."""
    script = story.script
    if column := story.column_with(lambda stack: len(stack) < len(ROWS)):
        row = script.round.position.landing(column).row
        stay_s = story.rng.uniform(0.5, 3)
        script.actors.append(Hand(script.t, script.t + stay_s, column, row, story.turn, holds_disc=True, lets_go=False))
        script.wait(stay_s)


def passer_by(story: GameStory) -> None:
    script = story.script
    walk_s = story.rng.uniform(0.8, 2)
    middle_t = script.t + walk_s
    script.actors.append(Bystander(middle_t, middle_t, 4, Outfit.random(story.rng), behind=False, walk_s=walk_s))
    script.wait(2 * walk_s)


def shirt_behind(story: GameStory) -> None:
    """Someone stands behind the board in the colour of the side to move. Play goes on meanwhile."""
    rng = story.rng
    t = story.script.t + WALK_S
    outfit = replace(Outfit.random(rng), shirt=story.game_set.discs[list(Side).index(story.turn)].colour)
    story.script.actors.append(Bystander(t, t + rng.uniform(2, 7), rng.uniform(1, 7), outfit, behind=True))
    story.script.wait(2)


def hidden_moves(story: GameStory) -> None:
    """Someone blocks the view while one or two discs are dropped."""
    script, rng = story.script, story.rng
    if script.round.variant.allows_pops:  # a pop and a drop out of sight can leave no trace
        return
    script.wait(WALK_S)
    arrival_t = script.t
    first = len(script.calls)
    story.play(int(rng.integers(1, 3)), gap_s=2)
    script.wait(rng.choice([1, 60], p=[0.97, 0.03]))
    script.actors.append(Bystander(arrival_t, script.t, 4, Outfit.random(rng), behind=False, girth=rng.uniform(4, 7)))
    script.calls[first:] = [replace(call, seen_t=script.t + WALK_S / 2) for call in script.calls[first:]]
    script.wait(WALK_S)


def quick_pair(story: GameStory) -> None:
    """Two discs are let go 0.3 s apart."""
    script = story.script
    if script.round.variant.allows_pops:
        return
    start_t = script.t
    story.play(1, gap_s=0)
    landed_t = script.t
    script.t = start_t + 0.3
    story.play(1, gap_s=0)
    script.t = max(script.t, landed_t)


def camera_bumped(story: GameStory) -> None:
    story.script.mishap(Mishap.CAMERA_BUMPED)


def board_nudged(story: GameStory) -> None:
    story.script.mishap(Mishap.BOARD_NUDGED)


def camera_carried_round(story: GameStory) -> None:
    stacks = story.script.round.position.stacks
    if stacks != stacks[::-1]:  # no camera could tell the two sides of a symmetric position apart
        story.script.mishap(Mishap.CAMERA_CARRIED_ROUND)
        story.script.wait(1)


def camera_unplugged(story: GameStory) -> None:
    """The camera is unplugged for a moment, and one ply is made meanwhile."""
    script = story.script
    back_t = script.t + MISHAP_S[Mishap.CAMERA_UNPLUGGED]
    first = len(script.calls)
    script.mishaps.append((script.t, back_t, Mishap.CAMERA_UNPLUGGED))
    story.play(1, gap_s=1)
    script.calls[first:] = [replace(call, seen_t=back_t) for call in script.calls[first:]]
    script.t = back_t


def out_of_turn(story: GameStory) -> None:
    """A side plays twice. The disc is fished out again, or the players play on."""
    script = story.script
    offender = story.turn.other
    if not (column := story.column_with(lambda stack: len(stack) < len(ROWS))):
        return
    script.foul(FoulKind.OUT_OF_TURN, script.drop(offender, column).cell)
    script.wait(NOTICE_S)
    standing = Round.starting_at(script.round.position.after(Ply(offender, column)), script.round.variant)
    if story.rng.random() < 0.5 and (drops := story.harmless_drops(standing)):
        play_on(story, standing, drops)
    else:
        script.lift_out(column)
        script.resume()


def play_on(story: GameStory, standing: Round, drops: list[Ply]) -> None:
    """The players play on after a foul. These drops are called together, once the last has let the discs stand."""
    script = story.script
    for ply in drops:
        script.wait(2)
        script.drop(ply.side, ply.column)
    script.go_on_from(standing)
    for ply in drops:
        script.count(ply)


def disc_removed(story: GameStory) -> None:
    script = story.script
    pops = story.script.round.variant.allows_pops
    column = story.column_with(lambda stack: bool(stack) and not (pops and set(stack) == {story.turn}))
    if column and script.round.position.count() > 2:
        top = script.stack(column)[-1]
        cell = top.cell
        script.lift_out(column)
        script.foul(FoulKind.DISC_REMOVED, cell)
        script.wait(NOTICE_S)
        script.drop(top.side, column)
        script.resume()


def disc_jammed(story: GameStory) -> None:
    script = story.script
    if column := story.column_with(lambda stack: len(stack) < len(ROWS) - 1):
        landing = script.round.position.landing(column)
        track = script.drop(story.turn, column, stop_at=int(story.rng.integers(landing.row + 1, len(ROWS) + 1)))
        script.foul(FoulKind.FLOATING_DISC, track.cell)
        script.t = track.travel(script.t + NOTICE_S, landing.row)
        script.resume()
        script.count(Ply(story.turn, column))


def disc_on_full_column(story: GameStory) -> None:
    script = story.script
    if column := story.column_with(lambda stack: len(stack) == len(ROWS)):
        script.foul(FoulKind.FULL_COLUMN, script.drop(story.turn, column, stop_at=len(ROWS) + 1.1).cell)
        script.wait(NOTICE_S)
        script.lift_out(column)
        script.resume()


def board_knocked(story: GameStory) -> None:
    """Two columns lose their bottom discs, and the round is started again."""
    script = story.script
    columns = [column for column in COLUMNS if script.stack(column)]
    if len(columns) < 4 or script.round.position.count() < 6 or story.jammed:
        return
    start_t = script.t
    script.mishaps.append((start_t, start_t + MISHAP_S[Mishap.BOARD_NUDGED], Mishap.BOARD_NUDGED))
    for column in story.rng.choice(columns, 2, replace=False).tolist():
        script.t = start_t
        script.let_out(column)
    script.foul(FoulKind.BOARD_SHIFTED)
    script.wait(NOTICE_S + 1)
    story.start_again()


def disc_after_the_end(story: GameStory) -> None:
    if column := story.column_with(lambda stack: len(stack) < len(ROWS)):
        story.script.foul(FoulKind.MOVE_AFTER_END, story.script.drop(story.turn, column).cell)
        story.script.wait(NOTICE_S)


DISTURBANCES = (
    disc_held_in_front,
    passer_by,
    shirt_behind,
    hidden_moves,
    quick_pair,
    camera_bumped,
    board_nudged,
    camera_carried_round,
    camera_unplugged,
)
FOULS = (out_of_turn, disc_removed, disc_jammed, disc_on_full_column, board_knocked)
