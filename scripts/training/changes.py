"""Train the change net: `python -m scripts.training.changes CLIPS CHECKPOINT`. Run it again to resume.

The first shard is kept for validation. The net is written where the product loads it when the run ends.
"""

from __future__ import annotations

import argparse
import pickle
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from referee.garden import light
from referee.garden.paint import Array, Rng
from scripts.training.clips import Clip
from scripts.training.export import export
from scripts.training.loop import muon_step
from scripts.training.nets import ChangeNet
from vision.comparison import Comparison, net_input
from vision.sketches import THUMBNAIL_PX

BATCH, RATE, SAVE_EVERY = 64, 4e-3, 500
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


def losses(net: ChangeNet, rng: Rng, clips: list[Clip], count: int) -> Tensor:
    examples = [example(rng, clips[index]) for index in rng.integers(len(clips), size=count)]
    planes, answers, counts = (torch.from_numpy(np.stack(part)).float() for part in zip(*examples, strict=True))
    log_odds = net(planes.contiguous(memory_format=torch.channels_last))
    each: Tensor = functional.binary_cross_entropy_with_logits(log_odds, answers, counts, reduction="none")
    return each.mean((0, 2, 3))


def load(paths: list[Path]) -> list[Clip]:
    return [clip for path in paths for each in pickle.loads(path.read_bytes()) if len((clip := Clip(*each)).moving) > 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--steps", type=int, default=22000)
    args = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    shards = sorted(args.clips.glob("*.pickle"))
    validation, clips, net = load(shards[:1]), load(shards[1:]), ChangeNet().to(memory_format=torch.channels_last)
    momenta = {weight: torch.zeros_like(weight) for weight in net.parameters() if weight.dim() > 1 and len(weight) > 16}
    adam = torch.optim.Adam([weight for weight in net.parameters() if weight not in momenta], betas=(0.9, 0.98))
    done = 0
    if args.checkpoint.exists():
        done, weights, optimiser, saved_momenta = torch.load(args.checkpoint)
        net.load_state_dict(weights)
        adam.load_state_dict(optimiser)
        momenta = dict(zip(momenta, saved_momenta, strict=True))
    for step in range(done + 1, args.steps + 1):
        adam.param_groups[0]["lr"] = rate = RATE * min(step / 50, 1, 0.01 + (1 - step / args.steps) / 0.7)
        net.train().zero_grad()
        torch.autograd.backward(losses(net, np.random.default_rng(step), clips, BATCH).sum())
        adam.step()
        muon_step(momenta, rate)
        if step % SAVE_EVERY == 0:
            with torch.no_grad():
                held_out = losses(net.eval(), np.random.default_rng(0), validation, 16 * BATCH).tolist()
            print(step, *(f"{name} {loss:.4f}" for name, loss in zip(Comparison._fields, held_out, strict=True)))
            unfinished = args.checkpoint.with_suffix(".part")
            torch.save((step, net.state_dict(), adam.state_dict(), list(momenta.values())), unfinished)
            unfinished.replace(args.checkpoint)
    export(net, "change", (1, 9, 7 * THUMBNAIL_PX, 7 * THUMBNAIL_PX), {})


if __name__ == "__main__":
    main()
