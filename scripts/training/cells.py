"""Train the cell net and the board net together: `python -m scripts.training.cells PICTURES WEIGHTS --steps N`."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from referee.garden.paint import Array, Rng
from scripts.training.loop import Pairs, decode, train
from scripts.training.nets import BoardNet, CellNet
from scripts.training.stills import ANYTHING, DISC, EMPTY, HIDDEN, Still
from vision.cells import CELLS, FEATURES, LOOK_SIZE, OFFSET_UNIT
from vision.patches import cell_axes, cut_patches
from vision.tuning import SAME_LOOK_LOG_ODDS

WRONG_HINTS = 0.02


class Example(NamedTuple):
    patches: Array
    answers: Array
    sides: Array
    colours: Array
    offsets: Array  # from each patch's centre to its hole's, in pitches
    hints: Array


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.cell, self.board = CellNet(), BoardNet()


def example(rng: Rng, still: Still, channels: Array) -> Example:
    order = np.s_[:, :: rng.choice([-1, 1])]
    axes, answers, sides = cell_axes(still.centres_px[order]), still.answers[order].copy(), still.sides[order].copy()
    drift = rng.normal(0, rng.choice([0.02, 0.11], p=[0.85, 0.15]), 2).clip(-0.27, 0.27)
    misplaced = rng.random()
    if misplaced < 0.015:  # between the holes, where nothing should be read
        drift = rng.permutation([rng.uniform(0.43, 0.57), rng.uniform(-0.5, 0.5)]) * rng.choice([-1, 1])
        answers[:], sides[:] = HIDDEN, -1
        answers[0] = ANYTHING
    elif misplaced < 0.035:  # a whole column off
        axes[:, :-1], answers[:, :-1], sides[:, :-1] = axes[:, 1:], answers[:, 1:], sides[:, 1:]
        axes[:, -1, :, 2] += axes[:, -1, :, 0]
        answers[:, -1], sides[:, -1] = HIDDEN, -1
        answers[0, -1] = HIDDEN | EMPTY
    nudge = np.tile(np.eye(3), (CELLS, 1, 1))
    nudge[:, :2, :2] += rng.normal(0, 0.025, (2, 2))
    nudge[:, :2, 2] = drift + rng.normal(0, 0.012, (CELLS, 2))
    patches = cut_patches(decode(still), axes.reshape(CELLS, 2, 3) @ nudge)[:, channels]
    patches *= np.exp(rng.normal(0, 0.03, (3, 1, 1)) + rng.normal(-0.03, 0.08)).astype(np.float32)
    colours = still.colours[sides.ravel()][:, channels] / 255
    offsets = -nudge[:, :2, 2].astype(np.float32)
    return Example(patches, answers.ravel(), sides.ravel(), colours, offsets, hints_for(rng, answers))


def hints_for(rng: Rng, answers: Array) -> Array:
    """As in a film: what some cells held, if they look as they did. Now and then that is wrong."""
    hinted = rng.random(answers.shape) < rng.choice([0, rng.triangular(0, 0.9, 1)])
    if rng.random() < 0.6:  # a shirt or a shadow has changed a patch of cells
        (top, bottom), (left, right) = np.sort(rng.integers(-2, 10, (2, 2)).clip(0), axis=1)
        hinted[top:bottom, left:right] = False
    plain = (answers == EMPTY) | (answers == DISC)
    hinted &= plain | (rng.random(answers.shape) < 0.2)
    disc = (answers & DISC > 0) ^ (rng.random(answers.shape) < np.where(plain, WRONG_HINTS, 0.4))
    return np.stack([hinted & ~disc, hinted & disc], axis=-1).reshape(CELLS, -1).astype(np.float32)


def verdict_loss(logits: Tensor, answers: Tensor) -> Tensor:
    allowed = answers[..., None] & torch.tensor([1, 2, 4]) > 0
    return (logits.logsumexp(-1) - logits.masked_fill(~allowed, -1e4).logsumexp(-1)).mean()


def look_loss(looks: Tensor, sides: Tensor) -> Tensor:
    """Discs of one side look alike, within a picture and across the two pictures of a set."""
    looks, sides = looks.reshape(-1, 2 * CELLS, LOOK_SIZE), sides.reshape(-1, 2 * CELLS)
    log_odds = SAME_LOOK_LOG_ODDS - (looks[:, None] - looks[:, :, None]).square().sum(-1)
    same = (sides[:, None] == sides[:, :, None]).float()
    picture = torch.arange(2 * CELLS) // CELLS
    both = (sides[:, None] >= 0) & (sides[:, :, None] >= 0) & ~torch.eye(2 * CELLS, dtype=torch.bool)
    weight = both * (0.3 + 0.7 * (picture[None] == picture[:, None]))
    weight = weight / (weight.sum(2, keepdim=True) + 1)
    return functional.binary_cross_entropy_with_logits(log_odds, same, weight, reduction="sum") / (weight.sum() + 1)


def losses(reader: Reader, rng: Rng, pairs: Pairs) -> dict[str, Tensor]:
    examples = []
    for pair in pairs:
        if pair[0].answers.shape == (7, 7):
            channels = rng.permutation(3) if rng.random() < 0.25 else np.arange(3)
            examples += [example(rng, still, channels) for still in pair]
    patches, answers, sides, colours, offsets, hints = (
        torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True)
    )
    cells = reader.cell(patches.flatten(0, 1).contiguous(memory_format=torch.channels_last)).unflatten(0, (-1, CELLS))
    board, guesses = reader.board.with_guesses(torch.cat([cells[..., :FEATURES], hints], 2))
    holes, discs = (answers & HIDDEN == 0) & (torch.arange(CELLS) >= 7), sides >= 0
    return {
        "board": 2 * verdict_loss(board[..., :3], answers),
        "guesses": 0.6 * verdict_loss(guesses, answers),
        "cell": 0.25 * verdict_loss(cells[..., FEATURES:-2], answers),
        "look": 0.6 * look_loss(board[..., 3:-3], sides),
        "colour": 0.25 * (board[..., -3:] - colours)[discs].abs().sum() / (discs.sum() + 1),
        "offset": 0.1 * functional.smooth_l1_loss(cells[..., -2:][holes], offsets[holes] / OFFSET_UNIT, beta=0.2),
    }


if __name__ == "__main__":
    torch.manual_seed(0)
    both = Reader().to(memory_format=torch.channels_last)
    train(both, partial(losses, both), pairs_per_step=7)
