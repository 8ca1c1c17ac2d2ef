"""Teaches the hole net."""

from __future__ import annotations

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from referee.garden import backdrops
from referee.garden.paint import Rng, any_colour
from training.loop import Carried, TrainingPlan
from training.nets import HoleNet
from training.stills import HIDDEN, Pair, Still, random_pair
from vision.arrays import COLUMNS, ROWS, Array
from vision.finding.holes import BLOCK_PX, STEP_UNIT_PX, VOTES
from vision.finding.lattice import Lattice, places
from vision.patches import cell_axes

CROP_PX = 112
PITCH_RANGE_PX = (8.5, 27)
BLOCKS = (places(*[range(0, CROP_PX, BLOCK_PX)] * 2).reshape(-1, 2) + (BLOCK_PX - 1) / 2).astype(np.float32)


def example(rng: Rng, still: Still) -> tuple[Array, Array]:
    """Makes a random crop, and for each block: the right votes, the weight of the first, and whether the rest count."""
    picture = still.picture
    centres = still.centres_px[1:]
    answers = still.answers[1:].copy()
    if rng.random() < 0.3 and centres.shape == (ROWS, COLUMNS, 2):
        _cover_an_edge(rng, picture, centres, answers)
    steps_px = cell_axes(centres)[..., :2].mean(axis=(0, 1))
    if rng.random() < 0.35:  # turned square on, as when a find is checked
        linear = STEP_UNIT_PX * np.linalg.inv(steps_px)
    else:
        pitch_px = np.exp(rng.uniform(*np.log(PITCH_RANGE_PX)))
        linear = np.eye(2) * min(1.5, pitch_px / np.linalg.norm(steps_px, axis=0).mean())
    scale = np.sqrt(np.linalg.det(linear))
    if scale < 0.8:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.2, 0.45) / scale)
    mirrored = rng.random() < 0.5
    linear = (np.diag([-1 if mirrored else 1, 1]) + rng.normal(0, 0.04, (2, 2))) @ linear
    leeway = max(12, (len(picture) * scale - CROP_PX) / 2 + 12)
    shift = CROP_PX / 2 - linear @ np.full(2, len(picture) / 2) + rng.uniform(-leeway, leeway, 2)
    border = (int(rng.choice([0, 0, 128, 255])),) * 3
    crop = cv2.warpAffine(picture, np.column_stack([linear, shift]), (CROP_PX, CROP_PX), borderValue=border)
    if rng.random() < 0.3:
        crop = crop[..., rng.permutation(3)]
    order = np.s_[:, :: -1 if mirrored else 1]
    axes = cell_axes((centres @ linear.T + shift)[order]).reshape(-1, 2, 3).astype(np.float32)
    answers = answers[order].ravel()
    distances = np.hypot(BLOCKS[:, :1] - axes[:, 0, 2], BLOCKS[:, 1:] - axes[:, 1, 2])
    nearest, distance = distances.argmin(1), distances.min(1)
    holes, answer = axes[nearest], answers[nearest]
    step = np.linalg.norm(holes[..., :2], axis=1).min(1)
    reach = np.maximum(2.9, 0.2 * step)
    shows = answer & HIDDEN == 0
    centre = shows & (distance < reach)
    doubtful = (answer != HIDDEN) & (distance < reach + 0.1 * step) & ~centre
    numbers = [(holes[..., 2] - BLOCKS) / BLOCK_PX, holes[..., 0] / STEP_UNIT_PX, holes[..., 1] / STEP_UNIT_PX]
    rows, columns = centres.shape[:2]
    row, column = np.divmod(nearest, columns)
    ends = [column == 0, column == columns - 1, row == 0, row == rows - 1]
    target = np.column_stack([centre, *numbers, *ends, ~doubtful * (1 + centre), shows & (distance < reach + 1)])
    return crop, target.astype(np.float32)


def _cover_an_edge(rng: Rng, picture: Array, centres_px: Array, answers: Array) -> None:
    """Hides an edge of the board behind something plain and nearly straight, which is most like the board's own end."""
    lattice = Lattice.through(centres_px)
    axis = int(rng.random() < 0.15)
    if lattice is None:
        return
    length = answers.shape[1 - axis]
    outward = rng.choice([-1, 1])
    edge = (length - 1) / 2 + outward * (length / 2 - rng.choice([1, 1, 2, 3])) + rng.normal(0, 0.12)
    far = edge + outward * rng.uniform(2.5, 5)
    along = np.arange(rng.uniform(-3, -0.5), rng.uniform(7, 10))
    wobble = rng.normal(0, rng.choice([0, 0.05, 0.1]), len(along))
    outline = np.vstack([np.column_stack([edge + wobble, along]), [(far, along[-1]), (far, along[0])]])
    outline_px = lattice.project(outline[:, :: 1 - 2 * axis]).clip(-1e4, 1e4).astype(np.int32)
    cover = cv2.fillPoly(np.zeros(picture.shape[:2], np.uint8), [outline_px], 255)
    cv2.copyTo(backdrops.wall(rng, picture.shape[1::-1], any_colour(rng)), cover, picture)
    beyond = outward * (np.indices(answers.shape)[1 - axis] - edge)
    answers[beyond > -0.25] |= HIDDEN
    answers[beyond > 0.2] = HIDDEN


def losses(nets: nn.ModuleDict, rng: Rng, pairs: list[Pair], _: Carried) -> dict[str, Tensor]:
    crops, targets = zip(*(example(rng, still) for pair in pairs for still in pair), strict=True)
    votes = nets["holes"](torch.from_numpy(np.stack(crops)).permute(0, 3, 1, 2) / 255).flatten(2).transpose(1, 2)
    target = torch.from_numpy(np.stack(targets))
    weight = target[..., VOTES]
    near = target[..., VOTES + 1] > 0
    error = functional.smooth_l1_loss(votes[near][:, 1:7], target[near][:, 1:7], beta=0.05, reduction="none")
    return {
        "centre": 5 * functional.binary_cross_entropy_with_logits(votes[..., 0], target[..., 0], weight),
        "offset": error[:, :2].mean(),
        "steps": 2 * error[:, 2:].mean(),
        "ends": 1.5 * functional.binary_cross_entropy_with_logits(votes[near][:, 7:], target[near][:, 7:VOTES]),
    }


COURSE = TrainingPlan({"holes": HoleNet}, random_pair, losses, examples=35_000, per_step=10, steps=5000, rate=1.5e-3)
