"""Write the trained nets where the product loads them: `python -m scripts.training.export HOLES CELLS`."""

from __future__ import annotations

import argparse
from pathlib import Path

import torch
from torch import nn

from scripts.training.cells import Reader
from scripts.training.nets import HoleNet
from vision.cells import CELLS, FEATURES, HINTS

MODELS = Path(__file__).parents[2] / "vision" / "models"


def export(net: nn.Module, name: str, shape: tuple[int, ...], free_axes: dict[int, str]) -> None:
    torch.onnx.export(
        net.eval(),
        (torch.rand(shape),),
        MODELS / f"{name}.onnx",
        input_names=["input"],
        dynamic_axes={"input": free_axes},
        opset_version=17,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("holes", type=Path)
    parser.add_argument("cells", type=Path)
    args = parser.parse_args()
    holes, reader = HoleNet(), Reader()
    holes.load_state_dict(torch.load(args.holes))
    reader.load_state_dict(torch.load(args.cells))
    export(holes, "holes", (1, 3, 160, 176), {2: "height", 3: "width"})
    export(reader.cell, "cell", (CELLS, 3, 32, 32), {0: "cells"})
    export(reader.board, "board", (1, CELLS, FEATURES + HINTS), {})


if __name__ == "__main__":
    main()
