"""Fits the tracker's chances: a conditional random field along each cell's spells."""

from __future__ import annotations

import json
import math
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from referee.judge.tracking.chances import SENSES, change_features, look_features, missed_glimpses, trust_features
from referee.judge.tracking.likelihood import KINDS_OF_CHANGE
from training.chains import Chains
from vision.arrays import Array
from vision.tuning import PLAIN

STEPS, _PER_STEP, _RATE, _HIDDEN = 2500, 1024, 0.05, 8
_LEAST_GAIN = 0.55
_MISREAD, _MISREAD_UNCHANGED = 0.0003, 0.06
_FAINT_DISC, _FALSE_DISC = 0.06, 0.004
_STIFFNESS = 0.1  # in nats of loss, for the square of each weight
_EASY, _EASY_SHARE = 0.003, 0.1  # of the chains that a first fit finds this unsurprising, only some are kept


class _Net(nn.Module):
    """A straight sum of the features, and a few hidden units to bend it.

    `senses` says whether each feature must count for (1) or against (-1), or may do either (0). So a plainer sign never
    counts for less, even where no example shows that.
    """

    def __init__(self, senses: tuple[int, ...], outputs: int) -> None:
        super().__init__()
        self.hidden, self.out = nn.Linear(len(senses), _HIDDEN), nn.Linear(len(senses) + _HIDDEN, outputs)
        for layer in (self.hidden, self.out):
            layer.weight.data *= 0.3
        self._senses = torch.tensor([*senses, *[1] * _HIDDEN])

    def layers(self) -> list[tuple[Tensor, Tensor]]:
        def bound(weights: Tensor) -> Tensor:
            senses = self._senses[: weights.shape[1]]
            return torch.where(senses == 0, weights, senses * functional.softplus(weights, beta=4))

        return [(bound(layer.weight).T, layer.bias) for layer in (self.hidden, self.out)]

    def forward(self, features: Tensor) -> Tensor:
        (weights, biases), (out_weights, out_biases) = self.layers()
        return torch.cat([features, torch.tanh(features @ weights + biases)], -1) @ out_weights + out_biases


class _Examples(NamedTuple):
    """By chain, then by spell, the latest first."""

    looks: Tensor
    trusts: Tensor
    changes: Tensor
    priors: Tensor
    seen: Tensor
    contents: Tensor


def fitted(chains: Chains, steps: int = STEPS) -> str:
    """As `chances.json` has them."""
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    spells = _weakened(rng, _misread(rng, chains))
    parts = (
        look_features(spells[:, :-1]),
        trust_features(spells[:, :-1], spells[:, 1:]),
        change_features(spells[:, :-1]),
        (chains.priors + missed_glimpses(spells))[:, :-1],
    )
    examples = _Examples(
        *(torch.from_numpy(part).float() for part in parts),
        seen=torch.from_numpy(spells["seen_s"] > 0),
        contents=torch.from_numpy(chains.contents).long(),
    )
    nets = nn.ModuleDict({name: _Net(senses, 3 if name == "change" else 1) for name, senses in SENSES.items()})
    chances = torch.full((len(spells),), _EASY_SHARE / 2)
    for share in (0.3, 0.7):
        kept = torch.rand(len(spells)) < chances
        _minimise(nets, _Examples(*(part[kept] for part in examples)), 1 / chances[kept], math.ceil(share * steps))
        with torch.no_grad():
            surprises = _surprise(nets, examples)
        chances = (surprises * _EASY_SHARE / _EASY / 10).clip(_EASY_SHARE / 2, 1)
        print(f"chances: {surprises.mean():.4f} nats for each of {len(spells)} chains", flush=True)
    return json.dumps({name: [[*map(_listed, each)] for each in net.layers()] for name, net in nets.items()})


def _minimise(nets: nn.ModuleDict, examples: _Examples, weights: Tensor, steps: int) -> None:
    optimiser = torch.optim.Adam(nets.parameters(), betas=(0.9, 0.98))
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _RATE, total_steps=steps, pct_start=0.1, cycle_momentum=False
    )
    for _ in range(steps):
        optimiser.zero_grad()
        chosen = torch.randint(len(weights), (_PER_STEP,))
        surprise = _surprise(nets, _Examples(*(part[chosen] for part in examples))) @ weights[chosen]
        size = sum(each.square().sum() for net in nets.values() for each, _ in net.layers())
        torch.autograd.backward(surprise * len(weights) / _PER_STEP + _STIFFNESS * size)
        optimiser.step()
        schedule.step()


def _listed(weights: Tensor) -> object:
    return weights.detach().double().numpy().round(4).tolist()


def _misread(rng: np.random.Generator, chains: Chains) -> Array:
    """On real pictures a look is often wrong, and most of all where it alters though nothing has changed."""
    spells = chains.spells.copy()
    unchanged = (spells["mean_change"] < -PLAIN / 2) & (chains.contents == np.roll(chains.contents, -1, axis=1))
    wrong = (rng.random(spells.shape) < np.where(unchanged, _MISREAD_UNCHANGED, _MISREAD)) & (spells["seen_s"] > 0)
    holes, discs = (spells[(spells["seen_s"] > 0) & ((chains.contents > 0) == each)] for each in (False, True))
    count = np.count_nonzero(wrong)
    others = np.where(chains.contents[wrong] > 0, rng.choice(holes, count), rng.choice(discs, count))
    for name in ("look", "mean_look", "least_look", "most_look", "gaps", "mean_gaps", "known"):
        spells[name][wrong] = others[name]
    # Or the board net is at a loss for as long as a cell holds the same.
    shifts = rng.uniform(PLAIN / 2, 2 * PLAIN, (len(spells), 1))
    lost = rng.random((len(spells), 1)) < np.where(chains.contents > 0, _FAINT_DISC, _FALSE_DISC)
    for name in ("look", "mean_look", "least_look", "most_look"):
        spells[name] += lost * np.where(chains.contents > 0, -shifts, shifts)
    return spells


def _weakened(rng: np.random.Generator, spells: Array) -> Array:
    """As a real camera may give them, whose pictures the nets know less well."""
    for names in (("look", "mean_look", "least_look", "most_look"), ("change", "mean_change")):
        gain = rng.uniform(_LEAST_GAIN, 1.5, (len(spells), 1)).clip(0, 1.1)
        for name in names:
            spells[name] *= gain
    return spells


def _surprise(nets: nn.ModuleDict, examples: _Examples) -> Tensor:
    """At the true contents of each chain, given that of its oldest spell."""
    trust = torch.sigmoid(nets["trust"](examples.trusts))
    looks = functional.pad(nets["look"](examples.looks)[..., 0] * trust * examples.seen[:, :-1, None], (1, 0))
    changes = functional.pad(nets["change"](examples.changes) - examples.priors, (1, 0))
    steps, truth = changes[..., KINDS_OF_CHANGE] + looks[:, :, None], examples.contents
    chain, onward = torch.arange(len(truth)), torch.zeros(len(truth), 3)
    right = every = torch.zeros(len(truth))
    for number, counts in enumerate(examples.seen[:, 1:].T):
        onward = torch.logsumexp(steps[:, number] + onward[:, None], 2)
        right = right + steps[chain, number, truth[:, number + 1], truth[:, number]] * counts
        every = torch.where(counts, onward[chain, truth[:, number + 1]], every)
    return every - right
