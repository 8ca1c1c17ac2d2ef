"""The training loop. A step depends on the seed, its number and the checkpoint, so a resumed run ends as any other."""

from __future__ import annotations

import copy
import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from referee.garden.paint import Rng
from training.muon import Muon
from training.nets import Net
from training.shards import Draw

_WARM_UP_STEPS, _CHECKS = 100, 20
# Whatever one batch leaves for the next, such as a recurrent net's state.
Carried = dict[str, Any]


@dataclass(frozen=True)
class TrainingPlan:
    """How some nets are trained together."""

    nets: dict[str, type[Net]]  # by the names of their files
    draw: Draw
    losses: Callable[[nn.ModuleDict, Rng, list[Any], Carried], dict[str, Tensor]]
    examples: int
    per_step: int
    steps: int
    rate: float
    per_shard: int = 500
    validation_share: float = 0.012
    views: int = 1  # how many batches, on average, each of those examples is validated in


def train(course: TrainingPlan, nets: nn.ModuleDict, examples: list[Any], checkpoint: Path, seed: int) -> None:
    """Trains `nets`, and leaves them as they did best on the validation set, which may be as they came."""
    held = math.ceil(len(examples) * course.validation_share)
    validation, examples = examples[:held], examples[held:]
    optimisers = _optimisers(nets)
    parts: list[nn.Module | torch.optim.Optimizer] = [nets, *optimisers]
    carried: Carried = {}
    if checkpoint.exists():
        done, states, carried, (least_loss, best) = torch.load(checkpoint, weights_only=False)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    else:
        done = 0
        least_loss = _validate(course, nets, validation, 0)
        best = copy.deepcopy(nets.state_dict())
    for step in range(done + 1, course.steps + 1):
        rng = np.random.default_rng((seed, step))
        batch = [examples[index] for index in rng.integers(len(examples), size=course.per_step)]
        nets.train().zero_grad()
        torch.autograd.backward(torch.stack(list(course.losses(nets, rng, batch, carried).values())).sum())
        nn.utils.clip_grad_norm_(nets.parameters(), 1)
        rate = course.rate * min(step / _WARM_UP_STEPS, 1, 0.01 + (1 - step / course.steps) / 0.7)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        if (course.steps - step) % math.ceil(course.steps / _CHECKS) == 0:
            if (loss := _validate(course, nets, validation, step)) < least_loss:
                least_loss = loss
                best = copy.deepcopy(nets.state_dict())
            states = [part.state_dict() for part in parts]
            torch.save((step, states, carried, (least_loss, best)), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    nets.load_state_dict(best)


def _optimisers(nets: nn.Module) -> tuple[torch.optim.Optimizer, ...]:
    matrices = {
        weight: name
        for name, weight in nets.named_parameters()
        if name.endswith("weight") and weight.dim() > 1 and len(weight) >= 16
    }
    others = [weight for weight in nets.parameters() if weight not in matrices]
    return Muon(list(matrices)), torch.optim.Adam(others, betas=(0.9, 0.98))


@torch.no_grad()
def _validate(course: TrainingPlan, nets: nn.ModuleDict, examples: list[Any], step: int) -> float:
    rng = np.random.default_rng(0)
    turns = itertools.cycle(examples)
    carried = Carried()
    batches = [
        course.losses(nets.eval(), rng, list(itertools.islice(turns, course.per_step)), carried)
        for _ in range(math.ceil(len(examples) * course.views / course.per_step))
    ]
    means = {name: float(np.mean([batch[name].item() for batch in batches])) for name in batches[0]}
    print(*nets, f"{step}/{course.steps}:", *(f"{name} {mean:.4f}" for name, mean in means.items()), flush=True)
    return sum(means.values())
