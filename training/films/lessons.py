"""Teaches the film net. Several films run side by side, a window at a time, and each carries its state on."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from referee.garden.paint import Rng
from training.films.net import FilmNet
from training.films.stored import StoredFilm, training_film
from training.films.views import Truth, View, plain_view, random_view
from training.loop import Carried, TrainingPlan
from vision.arrays import Array
from vision.following.memory import STATE_SIZE
from vision.reading.cells import CELLS_WITH_RIM, EMBEDDING_SIZE
from vision.tuning import SAME_COLOUR_LOG_ODDS

# Under the first share of a hole there is nothing, and over the second there plainly is. Between, either is right.
SLIGHT, PLAIN = 0.15, 0.4
_HIDDEN_WEIGHT = 0.2  # the judge ignores a hidden cell, but the net must remember it
_STALE_WEIGHT = 3.0  # a disc is often called before the still nets have seen its colour
_HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # it is then several times as fast


def losses(nets: nn.ModuleDict, rng: Rng, films: list[StoredFilm], carried: Carried) -> dict[str, Tensor]:
    """Learn from the next window of each running film. One that has ended gives way to one of `films`."""
    views: list[View | None] = carried.get("views", [None] * len(films))
    states = carried.get("states", torch.zeros(len(films), CELLS_WITH_RIM, STATE_SIZE))
    sides = carried.get("sides", torch.zeros(len(films), 2, EMBEDDING_SIZE + 1))
    ended = torch.tensor([view is None for view in views])[:, None, None]
    running = [
        view or (random_view(rng, film) if nets.training else plain_view(film))
        for view, film in zip(views, films, strict=True)
    ]
    *inputs, truths = zip(*(view.first_window(rng) for view in running), strict=True)
    levels, notes = (_by_picture_then_film(each) for each in inputs)
    truth = Truth(*(np.stack(part, axis=1) for part in zip(*truths, strict=True)))
    with torch.autocast("cpu", enabled=_HAS_BFLOAT16):
        answers, states = nets["film"](levels, notes, (states * ~ended).flatten(0, 1))
    answers = answers.unflatten(0, truth.contents.shape)
    own_colours = torch.tensor([view.has_own_colours for view in running])
    colour_losses, sides = _colour_losses(answers[..., 3:], truth, own_colours, sides * ~ended)
    states = states.detach().unflatten(0, (len(films), CELLS_WITH_RIM))
    carried.update(views=[view.rest() for view in running], states=states, sides=sides.detach())
    return _chance_losses(answers[..., :3], truth) | colour_losses


def _by_picture_then_film(films: tuple[list[Array], ...]) -> Tensor:
    return torch.from_numpy(np.concatenate([rows for picture in zip(*films, strict=True) for rows in picture]))


def _chance_losses(log_odds: Tensor, truth: Truth) -> dict[str, Tensor]:
    moving, covered, counts = (torch.from_numpy(each).float() for each in (truth.moving, truth.covered, truth.counts))
    shows = covered < PLAIN
    answers = {
        "disc": (torch.from_numpy(truth.contents > 0), 2 * torch.where(shows, 1, _HIDDEN_WEIGHT)),
        "moving": (moving > PLAIN, shows & ~_is_between(moving)),
        "covered": (covered > PLAIN, 0.7 * ~_is_between(covered)),
    }
    return {
        name: functional.binary_cross_entropy_with_logits(log_odds[..., index], right.float(), weights * counts)
        for index, (name, (right, weights)) in enumerate(answers.items())
    }


def _colour_losses(looks: Tensor, truth: Truth, own_colours: Tensor, sides: Tensor) -> tuple[dict[str, Tensor], Tensor]:
    """Gives the losses that keep a disc's embedding near its side's mean and far from the other's, and its colour true.

    `sides` has the sum of each side's embeddings in each film, and then their number. It is returned, updated.
    """
    contents = torch.from_numpy(truth.contents)
    shows = torch.from_numpy(truth.counts & (truth.covered < PLAIN))
    members = torch.stack([shows & own_colours[:, None] & (contents == side) for side in (1, 2)], -1).float()
    weights = torch.where(torch.from_numpy(truth.stale), _STALE_WEIGHT, 1)
    embeddings = looks[..., :EMBEDDING_SIZE]
    sides = 0.8 * sides + torch.einsum("tfcs,tfce->fse", members, functional.pad(embeddings, (0, 1), value=1))
    means = sides[..., :-1] / (sides[..., -1:] + 1e-6)
    known = sides[:, None, :, -1] > 1
    gaps = (embeddings[..., None, :] - means[:, None]).square().sum(-1)
    own = (gaps * members).sum(-1)
    other = (gaps * members.flip(-1)).sum(-1)
    discs = members.sum(-1)
    with_rivals = (members.flip(-1) * known).sum(-1)
    near = discs * functional.softplus(own - SAME_COLOUR_LOG_ODDS)
    apart = functional.softplus(1.5 * SAME_COLOUR_LOG_ODDS - other) / 2 + 4 * functional.softplus((own - other) / 2)
    off = (looks[..., EMBEDDING_SIZE:] - torch.from_numpy(truth.colours)).abs().mean(-1) * (shows & (contents > 0))
    embedding = (weights * (near + with_rivals * apart)).mean()
    colour = (weights * off).mean()
    return {"embedding": 0.2 * embedding, "colour": 0.2 * colour}, sides


def _is_between(shares: Tensor) -> Tensor:
    return (shares > SLIGHT) & (shares <= PLAIN)


COURSE = TrainingPlan(
    {"film": FilmNet},
    training_film,
    losses,
    examples=2000,
    per_step=10,
    steps=7000,
    rate=4e-3,
    per_shard=20,
    validation_share=0.03,
    views=6,
)
