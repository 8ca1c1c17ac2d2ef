"""Render `sample_images/` and its true grids: `python -m scripts.make_samples`."""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path

import cv2

from referee.garden.games import PINE_SET
from referee.garden.paint import bgr
from referee.garden.photos import photograph
from referee.garden.sets import BoardStyle, DiscStyle, GameSet
from referee.garden.viewpoint import Viewpoint
from referee.rules import Round, read_plies

FOLDER = Path(__file__).parents[1] / "sample_images"
NEAR = Viewpoint((960, 640), centre_px=(480, 280), pitch_px=54, distance=20, down_deg=8)
PLASTIC_RINGS = GameSet(
    BoardStyle(bgr("1a9be0"), bgr("f08030"), hole_radius=0.4, lip=0.05, ribs=0.05, wavy=True, grain=0, gloss=0.6),
    (DiscStyle(bgr("e03030"), bore=0.2), DiscStyle(bgr("f0d020"), bore=0.2)),
)
TWO_WOODS = GameSet(
    BoardStyle(bgr("f0eee8"), bgr("e0ddd4"), grain=0.01),
    (DiscStyle(bgr("e0c090"), grain=0.05), DiscStyle(bgr("684020"), grain=0.05)),
)
SAMPLES = {
    "render-pine": ("45566767737", PINE_SET, replace(NEAR, yaw_deg=12), ("red", "blue")),
    "render-rings-oblique": ("4453322561", PLASTIC_RINGS, replace(NEAR, yaw_deg=-38, roll_deg=6), ("red", "yellow")),
    "render-woods-far": (
        "44445562216167",
        TWO_WOODS,
        replace(NEAR, pitch_px=25, centre_px=(620, 330)),
        ("beige", "brown"),
    ),
    "render-empty": ("", PINE_SET, replace(NEAR, yaw_deg=-20, roll_deg=-12), ()),
}


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    labels = {}
    for seed, (name, (moves, game_set, view, colours)) in enumerate(SAMPLES.items(), 3):
        position = Round().play(*read_plies(moves)).position
        cv2.imwrite(
            str(FOLDER / f"{name}.jpg"), photograph(position, game_set, view, seed), [cv2.IMWRITE_JPEG_QUALITY, 85]
        )
        labels[f"{name}.jpg"] = {
            "grid": position.grid,
            "colours": dict(zip("AB", colours, strict=False)),
            "origin": "render",
        }
    (FOLDER / "labels.json").write_text(json.dumps(labels, indent=1) + "\n")


if __name__ == "__main__":
    main()
