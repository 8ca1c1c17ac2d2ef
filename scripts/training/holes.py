"""Train the hole net: `python -m scripts.training.holes PICTURES WEIGHTS --steps N`."""

from __future__ import annotations

from functools import partial

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from referee.garden.paint import Array, Rng
from scripts.training.loop import Pairs, decode, train
from scripts.training.nets import HoleNet
from scripts.training.stills import HIDDEN, Still
from vision.holes import BLOCK_PX, STEP_UNIT_PX
from vision.lattice import places
from vision.patches import cell_axes

CROP_PX = 112
PITCH_RANGE_PX = (8.5, 27)
BLOCKS = (places(*[range(0, CROP_PX, BLOCK_PX)] * 2).reshape(-1, 2) + (BLOCK_PX - 1) / 2).astype(np.float32)


def example(rng: Rng, still: Still) -> tuple[Array, Array]:
    """A random crop, and for each block: is it a centre, the six numbers of its hole, and both their weights."""
    picture, centres = decode(still), still.centres_px[1:]
    pitch_px = np.linalg.norm(cell_axes(centres)[..., :2], axis=2).mean()
    scale = min(1.5, np.exp(rng.uniform(*np.log(PITCH_RANGE_PX))) / pitch_px)
    if scale < 0.8:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.25, 0.45) / scale)
    mirrored = rng.random() < 0.5
    linear = scale * (np.diag([-1 if mirrored else 1, 1]) + rng.normal(0, 0.04, (2, 2)))
    leeway = max(12, (len(picture) * scale - CROP_PX) / 2 + 12)
    shift = CROP_PX / 2 - linear @ np.full(2, len(picture) / 2) + rng.uniform(-leeway, leeway, 2)
    border = (int(rng.choice([0, 128, 255])),) * 3
    crop = cv2.warpAffine(picture, np.column_stack([linear, shift]), (CROP_PX, CROP_PX), borderValue=border)
    if rng.random() < 0.3:
        crop = crop[..., rng.permutation(3)]
    order = np.s_[:, :: -1 if mirrored else 1]
    axes = cell_axes((centres @ linear.T + shift)[order]).reshape(-1, 2, 3).astype(np.float32)
    answers = still.answers[1:][order].ravel()
    distances = np.hypot(BLOCKS[:, :1] - axes[:, 0, 2], BLOCKS[:, 1:] - axes[:, 1, 2])
    nearest, distance = distances.argmin(1), distances.min(1)
    holes, answer = axes[nearest], answers[nearest]
    step = np.linalg.norm(holes[..., :2], axis=1).min(1)
    reach = np.maximum(2.9, 0.2 * step)
    shows = answer & HIDDEN == 0
    centre = shows & (distance < reach)
    doubtful = (answer != HIDDEN) & (distance < reach + 0.1 * step) & ~centre
    numbers = [(holes[..., 2] - BLOCKS) / BLOCK_PX, holes[..., 0] / STEP_UNIT_PX, holes[..., 1] / STEP_UNIT_PX]
    target = np.column_stack([centre, *numbers, ~doubtful * (1 + centre), shows & (distance < reach + 1)])
    return crop, target.astype(np.float32)


def losses(net: HoleNet, rng: Rng, pairs: Pairs) -> dict[str, Tensor]:
    crops, targets = zip(*(example(rng, still) for pair in pairs for still in pair), strict=True)
    votes = net(torch.from_numpy(np.stack(crops)).permute(0, 3, 1, 2) / 255).flatten(2).transpose(1, 2)
    target = torch.from_numpy(np.stack(targets))
    near = target[..., 8] > 0
    error = functional.smooth_l1_loss(votes[near][:, 1:], target[near][:, 1:7], beta=0.05, reduction="none")
    return {
        "centre": 5 * functional.binary_cross_entropy_with_logits(votes[..., 0], target[..., 0], target[..., 7]),
        "offset": error[:, :2].mean(),
        "steps": 2 * error[:, 2:].mean(),
    }


if __name__ == "__main__":
    torch.manual_seed(0)
    hole_net = HoleNet().to(memory_format=torch.channels_last)
    train(hole_net, partial(losses, hole_net), pairs_per_step=10)
