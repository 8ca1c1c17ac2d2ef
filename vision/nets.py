"""Runs the four small nets in `models/`, which `training` makes from renders."""

from __future__ import annotations

import threading
from importlib import resources

import cv2
import numpy as np

from vision.arrays import Array


class _Net(threading.local):
    """A net that is loaded on first use, once in each thread, since OpenCV's nets keep their input as state."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._net: cv2.dnn.Net | None = None

    def __call__(self, batch: Array) -> Array:
        net = self._loaded()
        net.setInput(batch)
        return np.array(net.forward())

    def step(self, **inputs: Array) -> tuple[Array, Array]:
        """Run a recurrent net once, and return its answers and its next state."""
        net = self._loaded()
        for name, values in inputs.items():
            net.setInput(values, name)
        answers, state = net.forward(["answers", "next_state"])
        return np.array(answers), np.array(state)

    def _loaded(self) -> cv2.dnn.Net:
        if self._net is None:
            model = resources.files("vision").joinpath("models", f"{self._name}.onnx").read_bytes()
            self._net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
        return self._net


hole_net = _Net("holes")
cell_net = _Net("cell")
board_net = _Net("board")
film_net = _Net("film")


def sigmoid(log_odds: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))
