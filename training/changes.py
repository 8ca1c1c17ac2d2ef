"""Teaches the change net."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from referee.garden import light
from referee.garden.paint import Array, Rng
from training.clips import Clip, random_clip
from training.loop import TrainingPlan
from training.nets import ChangeNet
from vision.following.comparison import Comparison, net_input
from vision.following.signatures import THUMBNAIL_PX

# Under the first share of a hole there is nothing, and over the second there plainly is. Between, either is right.
SLIGHT, PLAIN = 0.15, 0.4


def example(rng: Rng, clip: Clip) -> tuple[Array, Array, Array]:
    """The net's input, the right answers, and which of them count."""
    now = int(rng.integers(1, len(clip.contents)))
    moving, covered = clip.moving[now], clip.covered[now]
    times = _reference_times(rng, clip, now)
    per_pixel = times.repeat(THUMBNAIL_PX, 0).repeat(THUMBNAIL_PX, 1)
    reference = np.take_along_axis(clip.thumbnails, per_pixel[None, ..., None], 0)[0]
    if rng.random() < 0.3:  # a reference may be older than any clip is long
        reference = light.expose(reference, np.exp(rng.normal(0, 0.2) + rng.normal(0, 0.05, 3)), rng.uniform(0.85, 1.2))
    changed = np.take_along_axis(clip.contents, times[None], 0)[0] != clip.contents[now]
    answers = np.stack([changed, moving > PLAIN, covered > PLAIN])
    open_ = covered < PLAIN
    counts = np.stack([open_ & (moving < SLIGHT), open_ & ~_between(moving), ~_between(covered)])
    before = now if rng.random() < 0.05 and not moving.any() else now - 1  # as from a camera that shows stills
    channels = rng.permutation(3)
    planes = net_input(*(each[..., channels] for each in (clip.thumbnails[now], clip.thumbnails[before], reference)))
    order = np.s_[..., :: rng.choice([-1, 1])]
    return planes[order], answers[order], counts[order]


def _between(shares: Array) -> Array:
    return (shares > SLIGHT) & (shares <= PLAIN)


def _reference_times(rng: Rng, clip: Clip, now: int) -> Array:
    """For each cell, a picture in which it was clear. Most changes are old news, and have a newer reference."""
    pictures = np.arange(len(clip.contents))[:, None, None]
    wanted = rng.integers(len(pictures)) if rng.random() < 0.6 else now - rng.uniform(0.1, 1.5) * clip.frames_per_s
    unclear = (clip.moving > SLIGHT) | (clip.covered > SLIGHT)
    settled = rng.random(clip.contents.shape[1:]) < rng.choice([0, 0.5, 0.9])
    outdated = settled & (clip.contents != clip.contents[now])
    return np.asarray((abs(pictures - wanted) + 1000 * (unclear | outdated)).argmin(axis=0))


def losses(nets: nn.ModuleDict, rng: Rng, clips: list[Clip]) -> dict[str, Tensor]:
    examples = [example(rng, clip) for clip in clips if len(clip.moving) > 1]
    planes, answers, counts = (torch.from_numpy(np.stack(part)).float() for part in zip(*examples, strict=True))
    log_odds = nets["change"](planes.contiguous(memory_format=torch.channels_last))
    each = functional.binary_cross_entropy_with_logits(log_odds, answers, counts, reduction="none")
    return dict(zip(Comparison._fields, each.mean((0, 2, 3)), strict=True))


COURSE = TrainingPlan(
    {"change": ChangeNet}, random_clip, losses, examples=1200, per_step=64, steps=13_000, rate=3e-3, views=40
)
