"""Turns spells into log odds, by three tiny nets that `python -m training.fit` makes from traces."""

from __future__ import annotations

import json
from functools import cache
from importlib import resources

import numpy as np

from vision.arrays import Array
from vision.nets import sigmoid
from vision.tuning import PLAIN, STRANGER

Layers = list[tuple[Array, Array]]
# For each net, whether each feature must count for (1) or against (-1), or may do either (0).
SENSES = {"look": (1, 1, 1, 1, -1, -1, 0, 1, 1, 0), "trust": (1, 1, 1, 1, -1), "change": (1, 1, 1, 0, 1, 0, 0, 0, 0, 0)}


def look_features(spells: Array) -> Array:
    """What says that a spell is of a disc of one side. The last axes are that side, and the features."""
    looks = np.stack([spells[name] for name in ("look", "mean_look", "least_look", "most_look")], axis=-1)
    looks = looks.clip(-2 * PLAIN, 2 * PLAIN)[..., None, :].repeat(2, axis=-2) / PLAIN
    own = np.sqrt(np.stack([spells["gaps"], spells["mean_gaps"]], axis=-1) / STRANGER) - 0.6
    own *= np.where(spells["known"], 1, 0.3)[..., None]
    own = np.concatenate([own, spells["known"][..., None]], axis=-1)
    return np.concatenate([looks, own, own[..., ::-1, :]], axis=-1)


def trust_features(spells: Array, previous: Array) -> Array:
    """What says how much a spell's look adds to what was known."""
    both_discs = np.minimum(spells["mean_look"], previous["mean_look"]) > 0
    features = (
        np.where(previous["seen_s"] > 0, abs(spells["mean_look"] - previous["mean_look"]) / PLAIN, 2).clip(0, 2),
        abs(np.diff(spells["mean_gaps"] - previous["mean_gaps"])[..., 0]) * both_discs / STRANGER,
        spells["mean_change"].clip(-2 * PLAIN, 0) / PLAIN,
        np.tanh(np.sqrt(spells["seen_s"] / 2)),
        np.tanh(spells["restless"] / 5),
    )
    return np.stack(features, axis=-1)


def change_features(spells: Array) -> Array:
    """What says that something came or went as a spell began."""
    down, up, beyond = np.moveaxis(spells["passage"][..., :3], -1, 0)
    age, mean_change = np.tanh(spells["seen_s"]), spells["mean_change"] / PLAIN
    features = (
        spells["change"] / PLAIN,
        mean_change,
        age * np.tanh(2 * mean_change),
        age,
        *np.tanh(np.array([down, up, beyond]) / (2 * PLAIN)),
        np.tanh(spells["neighbours"] / 3),
        np.tanh(spells["others"] / 10),
        np.tanh(spells["restless"] / 5),
    )
    return np.stack(features, axis=-1)


def missed_glimpses(spells: Array) -> Array:
    """What counts against each kind of change, if no disc was seen on its way although one should have been."""
    down, anyhow = spells["passage"][..., 0], spells["passage"][..., :3].sum(axis=-1)
    return np.asarray(spells["glimpses_due"][..., None] * np.exp(-np.stack([down, anyhow, anyhow], axis=-1)))


def look_log_odds(spells: Array, previous: Array) -> Array:
    """Of a disc of each side, against an empty hole."""
    trust = sigmoid(_through(_fitted()["trust"], trust_features(spells, previous)))
    return np.asarray(_through(_fitted()["look"], look_features(spells))[..., 0] * trust)


def change_log_odds(spells: Array) -> Array:
    """That a disc came, went, or gave way to one of the other side, against no change."""
    return np.asarray(_through(_fitted()["change"], change_features(spells)) - missed_glimpses(spells))


def _through(layers: Layers, features: Array) -> Array:
    (weights, biases), (out_weights, out_biases) = layers
    return np.asarray(
        np.concatenate([features, np.tanh(features @ weights + biases)], axis=-1) @ out_weights + out_biases
    )


@cache
def _fitted() -> dict[str, Layers]:
    stored = json.loads(resources.files(__package__).joinpath("chances.json").read_bytes())
    return {name: [(np.array(weights), np.array(biases)) for weights, biases in net] for name, net in stored.items()}
