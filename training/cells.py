"""Teaches the cell net and the board net together."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from referee.garden.paint import Rng
from training.loop import Carried, TrainingPlan
from training.nets import BoardNet, CellNet
from training.stills import ANYTHING, EMPTY, HIDDEN, Pair, Still, random_pair
from vision.arrays import Array
from vision.patches import cell_axes, cut_patches
from vision.reading.cells import CELLS_WITH_RIM, EMBEDDING_SIZE, FEATURES, HOLES, OFFSET_UNIT
from vision.tuning import SAME_COLOUR_LOG_ODDS

# So many pictures of each step are shown again, mirrored and exposed otherwise, and must get the same answers.
TWINS = 2


class Example(NamedTuple):
    patches: Array
    answers: Array
    sides: Array
    colours: Array
    offsets: Array  # from each patch's centre to its hole's, in pitches


def example(rng: Rng, still: Still, mixing: Array) -> Example:
    """Cuts a still into patches, a little astray, with the right answers for them.

    `mixing` is a matrix that gives the picture, and so its discs, other colours.
    """
    order = np.s_[:, :: rng.choice([-1, 1])]
    axes = cell_axes(still.centres_px[order])
    answers = still.answers[order].copy()
    sides = still.sides[order].copy()
    drift = rng.normal(0, rng.choice([0.02, 0.11], p=[0.85, 0.15]), 2).clip(-0.27, 0.27)
    misplaced = rng.random()
    if misplaced < 0.015:  # between the holes, where nothing should be read
        drift = rng.permutation([rng.uniform(0.43, 0.57), rng.uniform(-0.5, 0.5)]) * rng.choice([-1, 1])
        answers[:] = HIDDEN
        sides[:] = -1
        answers[0] = ANYTHING
    elif misplaced < 0.035:  # a whole column off
        axes[:, :-1] = axes[:, 1:]
        answers[:, :-1] = answers[:, 1:]
        sides[:, :-1] = sides[:, 1:]
        axes[:, -1, :, 2] += axes[:, -1, :, 0]
        answers[:, -1] = HIDDEN
        sides[:, -1] = -1
        answers[0, -1] = HIDDEN | EMPTY
    nudge = np.tile(np.eye(3), (CELLS_WITH_RIM, 1, 1))
    nudge[:, :2, :2] += rng.normal(0, 0.025, (2, 2))
    nudge[:, :2, 2] = drift + rng.normal(0, 0.012, (CELLS_WITH_RIM, 2))
    patches = cut_patches(cv2.transform(still.picture, mixing), axes.reshape(CELLS_WITH_RIM, 2, 3) @ nudge)
    patches *= np.exp(rng.normal(0, 0.03, (3, 1, 1)) + rng.normal(-0.03, 0.08)).astype(np.float32)
    colours = (still.colours[sides.ravel()] @ mixing.T).clip(0, 255) / 255
    offsets = -nudge[:, :2, 2].astype(np.float32)
    return Example(patches, answers.ravel(), sides.ravel(), colours, offsets)


def _hue_turn(radians: float) -> Array:
    """Gives a matrix that turns hues. So many sets are red and yellow that a net would else call pink and green so."""
    return np.asarray(cv2.Rodrigues(np.full(3, radians / np.sqrt(3)))[0], np.float32)


def twin_of(rng: Rng, seen: Example) -> Example:
    """Gives the example exposed otherwise, with each cell mirrored where it stands.

    The board net can't tell that from a mirrored board.
    """
    patches = (seen.patches[..., ::-1] * np.exp(rng.normal(0, 0.3))).clip(0, 1) ** np.exp(rng.normal(0, 0.15))
    return seen._replace(patches=patches.astype(np.float32), offsets=seen.offsets * np.array([-1, 1], np.float32))


def verdict_loss(logits: Tensor, answers: Tensor) -> Tensor:
    allowed = answers[..., None] & torch.tensor([1, 2, 4]) > 0
    return (logits.logsumexp(-1) - logits.masked_fill(~allowed, -1e4).logsumexp(-1)).mean()


def embedding_loss(embeddings: Tensor, sides: Tensor) -> Tensor:
    """Gives the loss that makes discs of one side look alike, within a picture and across the two pictures of a set."""
    embeddings = embeddings.reshape(-1, 2 * CELLS_WITH_RIM, EMBEDDING_SIZE)
    sides = sides.reshape(-1, 2 * CELLS_WITH_RIM)
    log_odds = SAME_COLOUR_LOG_ODDS - (embeddings[:, None] - embeddings[:, :, None]).square().sum(-1)
    same = (sides[:, None] == sides[:, :, None]).float()
    picture = torch.arange(2 * CELLS_WITH_RIM) // CELLS_WITH_RIM
    both = (sides[:, None] >= 0) & (sides[:, :, None] >= 0) & ~torch.eye(2 * CELLS_WITH_RIM, dtype=torch.bool)
    weight = both * (0.3 + 0.7 * (picture[None] == picture[:, None]))
    weight = weight / (weight.sum(2, keepdim=True) + 1)
    return functional.binary_cross_entropy_with_logits(log_odds, same, weight, reduction="sum") / (weight.sum() + 1)


def losses(nets: nn.ModuleDict, rng: Rng, pairs: list[Pair], _: Carried) -> dict[str, Tensor]:
    examples = []
    for pair in pairs:
        mixing = _hue_turn(rng.choice([0, rng.normal(0, 0.45), rng.uniform(0, 2 * np.pi)], p=[0.5, 0.3, 0.2]))
        examples += [example(rng, still, mixing) for still in pair if still.answers.shape == (7, 7)]
    examples += [twin_of(rng, seen) for seen in examples[:TWINS]]
    patches, answers, sides, colours, offsets = (
        torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True)
    )
    cells = nets["cell"](patches.flatten(0, 1).contiguous(memory_format=torch.channels_last)).unflatten(
        0, (-1, CELLS_WITH_RIM)
    )
    board, guesses = nets["board"].with_guesses(cells[..., :FEATURES])  # type: ignore[operator]
    holes = (answers & HIDDEN == 0) & torch.from_numpy(HOLES)
    discs = sides >= 0
    readable = torch.where((answers == HIDDEN) | ~torch.from_numpy(HOLES), answers, answers & ~HIDDEN)
    chances = board[..., :3].softmax(-1)
    return {
        "board": 1.5 * verdict_loss(board[..., :3], answers),
        "half hidden": 0.5 * verdict_loss(board[..., :3], readable),  # either answer is right, but a reading is better
        "guesses": 0.6 * verdict_loss(guesses, answers),
        "cell": 0.25 * verdict_loss(cells[..., FEATURES:-2], answers),
        "steady": 3 * functional.mse_loss(chances[:TWINS], chances[-TWINS:]),
        "embedding": 0.6 * embedding_loss(board[..., 3:-3], sides),
        "colour": 0.5 * (board[..., -3:] - colours)[discs].abs().sum() / (discs.sum() + 1),
        "offset": 0.1 * functional.smooth_l1_loss(cells[..., -2:][holes], offsets[holes] / OFFSET_UNIT, beta=0.2),
    }


COURSE = TrainingPlan(
    {"cell": CellNet, "board": BoardNet}, random_pair, losses, examples=35_000, per_step=6, steps=7500, rate=1.1e-3
)
