"""Writes a net as the product loads it, and reads it back. The ONNX file is the only copy of its weights."""

from __future__ import annotations

import warnings
from pathlib import Path

import onnx
import torch

from training.nets import Net


def export(net: Net, path: Path) -> None:
    """Writes a net as ONNX. Nothing is folded together, so each weight keeps its name; OpenCV folds as it loads."""
    # The film net is traced for one picture, and is meant to serve only for one.
    warnings.filterwarnings("ignore", category=torch.jit.TracerWarning)  # type: ignore[attr-defined]
    torch.onnx.export(
        net.eval(),
        tuple(torch.rand(shape) for shape in net.INPUT_SHAPES.values()),
        path,
        input_names=list(net.INPUT_SHAPES),
        output_names=list(net.OUTPUTS),
        dynamic_axes={name: {axis: f"n{axis}" for axis in net.FREE_AXES} for name in net.INPUT_SHAPES},
        opset_version=17,
        do_constant_folding=False,
        dynamo=False,
    )


def load(net: Net, path: Path, share: float = 1) -> None:
    """Moves a net's weights this share of the way to the file's. What the file lacks plays no part in a verdict."""
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in onnx.load(path).graph.initializer}
    own = net.state_dict()
    net.load_state_dict(own | {name: torch.lerp(own[name], weight, share) for name, weight in stored.items()})
