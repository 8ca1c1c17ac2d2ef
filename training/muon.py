"""Keller Jordan's Muon optimiser. PyTorch's own takes no convolutions, and its bfloat16 is slow on a CPU."""

from __future__ import annotations

from collections.abc import Iterable

import torch
from torch import nn

_MOMENTUM, _WEIGHT_DECAY = 0.93, 0.05


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[nn.Parameter]) -> None:
        super().__init__(matrices, {"lr": 0})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        [group] = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 1 - _MOMENTUM)
            update = weight.grad.lerp(momentum, _MOMENTUM).reshape(len(weight), -1)
            tall = update.shape[0] > update.shape[1]
            update = (update.T if tall else update) / (update.norm() + 1e-9)
            for _ in range(5):
                gram = update @ update.T
                update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
            weight.mul_(1 - _WEIGHT_DECAY * group["lr"])
            step_size = 0.2 * group["lr"] * update.shape[1] ** 0.5
            weight.sub_((update.T if tall else update).reshape(weight.shape), alpha=step_size)
