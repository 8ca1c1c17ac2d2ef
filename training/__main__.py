"""Render the examples, train the nets on them, and write them for the product. Run it again to resume."""

from __future__ import annotations

import argparse
import ctypes
import math
import platform
from dataclasses import replace
from pathlib import Path

import cv2
import torch
from torch import nn

from training import cells, holes, weights
from training.films import lessons
from training.loop import TrainingPlan, train
from training.photos import Photos
from training.shards import rendered

COURSES = {"holes": holes.COURSE, "cells": cells.COURSE, "film": lessons.COURSE}
SHIPPED = Path(__file__).parents[1] / "vision" / "models"
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # from malloc.h


def keep_freed_memory() -> None:
    """Stop glibc from mapping each large tensor afresh, which takes a third of a step's time."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**30)


def run(course: TrainingPlan, folder: Path, photos: Photos, seed: int, *, afresh: bool, keep: float = 0) -> None:
    examples = rendered(folder / course.draw.__name__, course.draw, course.examples, course.per_shard, photos, seed)
    torch.manual_seed(seed)
    nets = {name: kind() for name, kind in course.nets.items()}
    if not afresh:
        for name, net in nets.items():
            weights.load(net, SHIPPED / f"{name}.onnx")
    together = nn.ModuleDict(nets).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    checkpoint = folder / f"{'-'.join(nets)}-{seed}-{course.steps}{'-afresh' if afresh else ''}.pt"
    train(course, together, examples, checkpoint, seed)
    for name, net in nets.items():
        if keep:
            weights.load(net, SHIPPED / f"{name}.onnx", share=keep)
        weights.export(net, folder / f"{name}.onnx")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of real photos and films, for backdrops")
    parser.add_argument("folder", type=Path, help="for the examples, the checkpoints and the finished nets")
    parser.add_argument("--only", choices=COURSES, help="train just these nets")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of examples and steps")
    parser.add_argument("--steps", type=int, help="this many steps, whatever the scale")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--afresh", action="store_true", help="start from random weights, not from the shipped ones")
    start.add_argument("--keep", type=float, default=0, help="the share of the shipped weights in the finished nets")
    args = parser.parse_args(arguments)
    if not (args.photos.is_dir() and (photos := Photos(args.photos))):
        parser.error(f"{args.photos} holds no photo or film. Fill it with training/fetch_photos.sh.")
    torch.set_num_threads(1)  # more would make the result depend on the machine
    cv2.setNumThreads(1)
    keep_freed_memory()
    for course in [COURSES[args.only]] if args.only else COURSES.values():
        examples, steps = (math.ceil(count * args.scale) for count in (course.examples, course.steps))
        scaled = replace(course, examples=max(2, examples), steps=args.steps or steps)
        run(scaled, args.folder, photos, args.seed, afresh=args.afresh, keep=args.keep)


if __name__ == "__main__":
    main()
