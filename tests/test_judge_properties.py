import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from referee.judge import Judge, Status
from referee.rules import CLASSIC, POP_OUT, VARIANTS
from referee.sheet import MatchStart, Move, Pop, RoundEnd
from tests.table import STEP_S, Table, chances_of, play_in
from tests.test_rules import rounds
from vision import Observation, Sight

HIDDEN = np.eye(4)[3]
seeds = st.integers(0, 2**32)


def noisy_film(played, seed):
    """Every reading is a little off, some are wrong for one picture, an arm comes and goes, and plies are hidden."""
    rng, pictures = np.random.default_rng(seed), []

    def show(position, seconds, hidden=np.s_[:0]):
        for _ in range(round(seconds / STEP_S)):
            chances = 0.85 * chances_of(position.grid) + 0.15 * rng.dirichlet(np.ones(4), (7, 7))
            if rng.random() < 0.2:
                chances[rng.integers(7), rng.integers(7)] = np.eye(4)[rng.integers(4)]
            chances[hidden] = HIDDEN
            pictures.append(chances)

    show(played.positions[0], 1.5)
    unseen = False
    for index, position in enumerate(played.positions[1:], 1):
        # Two hidden drops have one order; three may have more, and with pops even two may leave no trace.
        unseen = not (unseen or played.variant.allows_pops) and 1 < index < len(played.plies) and rng.random() < 0.25
        row, column = rng.integers(7, size=2)
        show(position, rng.uniform(0, 1), np.s_[:] if unseen else np.s_[row : row + 2, column:])
        show(position, 1.2, np.s_[:] if unseen else np.s_[:0])
    return [Observation(index * STEP_S, Sight.FRAME, chances) for index, chances in enumerate(pictures)]


def timed_calls(variant, observations):
    judge = Judge(MatchStart(variant))
    return [(observation.t, call) for observation in observations for call in play_in(judge.consider(observation))]


@given(rounds(), seeds)
def test_any_legal_game_seen_badly_gives_exactly_its_moves(played, seed):
    expected = [(Pop if ply.pop else Move)(ply.side, ply.column) for ply in played.plies]
    expected += [RoundEnd(played.outcome)] if played.outcome else []
    assert [call for _, call in timed_calls(played.variant, noisy_film(played, seed))] == expected


@given(rounds(CLASSIC), seeds, st.floats(0, 1))
def test_a_film_cut_short_gives_the_same_calls_up_to_the_cut(played, seed, share):
    film = noisy_film(played, seed)
    cut = film[: 1 + int(share * (len(film) - 1))]
    assert timed_calls(CLASSIC, cut) == [(t, call) for t, call in timed_calls(CLASSIC, film) if t <= cut[-1].t]


@given(st.sampled_from(list(VARIANTS.values())), seeds)
@example(CLASSIC, 383185765)  # two jams, and a board that nothing explains
def test_whatever_it_has_been_shown_emptying_the_frame_starts_a_fresh_round(variant, seed):
    rng, table = np.random.default_rng(seed), Table(variant, first_to=1)
    rows = np.full((7, 7), ".")
    for _ in range(25):
        column = rng.integers(7)
        row = max(0, 6 - np.count_nonzero(rows[:, column] != ".")) if rng.random() < 0.7 else rng.integers(7)
        rows[row, column] = rng.choice(list("AABB.?"))
        table.photo(["".join(row) for row in (rows[:, ::-1] if rng.random() < 0.05 else rows)])
    table.show("", seconds=4)
    if variant is POP_OUT and table.judge.sheet.round.plies:  # the last discs left by legal pops
        return
    assert table.status is Status.WATCHING
    assert [type(call) for call in table.show("...A...")] == [Move]
