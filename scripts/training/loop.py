"""The training loop that both tasks share, sized for one CPU core."""

from __future__ import annotations

import argparse
import itertools
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from referee.garden.paint import Array, Rng
from scripts.training.render import load_shard
from scripts.training.stills import Still

Pairs = list[tuple[Still, Still]]
WARM_UP_STEPS = 40
REPORT_STEPS = 200
MOMENTUM = 0.93


def decode(still: Still) -> Array:
    picture = cv2.imdecode(np.frombuffer(still.jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert picture is not None
    return picture


def train(net: nn.Module, losses: Callable[[Rng, Pairs], dict[str, Tensor]], pairs_per_step: int) -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("pictures", type=Path, help="the folder of shards, which may still be filling")
    parser.add_argument("weights", type=Path, help="where to save")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--resume", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    if args.resume:
        net.load_state_dict(torch.load(args.resume))
    rng = np.random.default_rng(args.seed)
    matrices = {
        weight: torch.zeros_like(weight)
        for name, weight in net.named_parameters()
        if name.endswith("weight") and weight.dim() > 1 and len(weight) >= 16
    }
    adam = torch.optim.Adam([weight for weight in net.parameters() if weight not in matrices], betas=(0.9, 0.98))
    history = []
    for step, pairs in enumerate(itertools.islice(_batches(rng, args.pictures, pairs_per_step), args.steps), 1):
        rate = args.rate * min(step / WARM_UP_STEPS, 1, 0.01 + (1 - step / args.steps) / 0.7)
        parts = losses(rng, pairs)
        net.zero_grad()
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        nn.utils.clip_grad_norm_(net.parameters(), 1)
        adam.param_groups[0]["lr"] = rate
        adam.step()
        muon_step(matrices, rate)
        history.append([part.item() for part in parts.values()])
        if step % REPORT_STEPS == 0 or step == args.steps:
            means = np.mean(history[-REPORT_STEPS:], axis=0)
            print(step, *(f"{name} {mean:.4f}" for name, mean in zip(parts, means, strict=True)), flush=True)
            torch.save(net.state_dict(), args.weights)


def _batches(rng: Rng, folder: Path, size: int) -> Iterator[Pairs]:
    """Shard after shard, the least used first."""
    uses: dict[Path, float] = {}
    while True:
        path = min(sorted(folder.glob("*.pickle")), key=lambda path: uses.setdefault(path, rng.random()))
        uses[path] += 1
        pairs = load_shard(path)
        for batch in rng.permutation(len(pairs))[: len(pairs) // size * size].reshape(-1, size):
            yield [pairs[index] for index in batch]


@torch.no_grad()
def muon_step(momenta: dict[nn.Parameter, Tensor], rate: float) -> None:
    """Keller Jordan's Muon. PyTorch's own takes no convolutions, and its bfloat16 is slow on a CPU."""
    for weight, momentum in momenta.items():
        assert weight.grad is not None
        momentum.lerp_(weight.grad, 1 - MOMENTUM)
        update = weight.grad.lerp(momentum, MOMENTUM).reshape(len(weight), -1)
        tall = update.shape[0] > update.shape[1]
        update = (update.T if tall else update) / (update.norm() + 1e-9)
        for _ in range(5):
            gram = update @ update.T
            update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
        weight.mul_(1 - 0.05 * rate)
        weight.sub_((update.T if tall else update).reshape(weight.shape), alpha=0.2 * rate * update.shape[1] ** 0.5)
