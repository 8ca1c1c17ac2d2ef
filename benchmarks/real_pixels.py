"""Turn real photos into films in which the board never changes: `python -m benchmarks.real_pixels FOLDER`.

The camera shakes, the light changes and people pass in front. The right result is no call at all.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from benchmarks.labels import labelled_photos
from referee.garden.actors import Bystander, Hand
from referee.garden.games import PINE_SET
from referee.garden.marking import Marked
from referee.garden.props import Canvas, Outfit
from referee.garden.viewpoint import Viewpoint
from referee.garden.weather import Trouble, Weather
from referee.rules import Side
from referee.watching import watch
from vision import Frame, load_picture, read_photo
from vision.arrays import Array
from vision.finding.search import resized

SECONDS, FRAMES_PER_S, LONGEST_SIDE_PX = 16, 15, 800
TROUBLES = {Trouble.SHAKE, Trouble.CLOUDS, Trouble.EXPOSURE_STEPS, Trouble.GLARE}


def shrunk(path: Path) -> Array:
    photo_bgr = load_picture(path)
    return resized(photo_bgr, min(1, LONGEST_SIDE_PX / max(photo_bgr.shape)))


def view_of(photo_bgr: Array, holes_px: Array) -> Viewpoint:
    """Makes a viewpoint that is near enough to the photo's own for arms and people to be drawn on it."""
    pitch_px = float(np.linalg.norm(np.diff(holes_px, axis=1), axis=2).mean())
    return Viewpoint((photo_bgr.shape[1], photo_bgr.shape[0]), tuple(holes_px.mean(axis=(0, 1))), pitch_px)


def film_of(photo_bgr: Array, holes_px: Array, seed: int) -> Iterator[tuple[Frame, bool]]:
    """Yields each frame of a film that is made from one photo, and whether nobody is in it."""
    rng = np.random.default_rng(seed)
    view = view_of(photo_bgr, holes_px)
    weather = Weather(rng, view, TROUBLES)
    outfits = {side: Outfit.random(rng) for side in Side}
    actors: list[Hand | Bystander] = [
        Hand(4, 6, rng.uniform(1, 7), rng.uniform(1, 6), Side.A),
        Bystander(9.5, 11.5, rng.uniform(2, 6), Outfit.random(rng), behind=False),
    ]
    for index in range(SECONDS * FRAMES_PER_S):
        t = index / FRAMES_PER_S
        canvas = Canvas(photo_bgr.copy(), view)
        present = [actor for actor in actors if actor.shows(t)]
        for actor in present:
            actor.draw(canvas, t, PINE_SET, outfits)
        yield Frame(t, weather.apply(canvas.picture, t, index)), not present


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    boards = [photo.path for photo in labelled_photos(parser.parse_args().folder) if photo.grid]
    cv2.setNumThreads(1)
    held = []
    films = 0
    calls = 0
    in_play = 0
    for seed, path in enumerate(boards):
        photo_bgr = shrunk(path)
        if (holes_px := read_photo(photo_bgr).holes_px) is None:
            print(f"{path}: no frame found")
            continue
        frames, clear = zip(*film_of(photo_bgr, holes_px, seed), strict=True)
        reports = list(watch(frames))
        held += [r.observation.holes_px is not None for r, is_clear in zip(reports, clear, strict=True) if is_clear]
        made = [(line.t, line.text) for report in reports for line in report.lines if isinstance(line.entry, Marked)]
        films = films + 1
        calls = calls + len(made)
        in_play = in_play + (reports[-1].sheet.round is not None)
        for t, text in made:
            print(f"{path} at {t:.1f} s: {text}", flush=True)
    print(f"{films} films of {SECONDS} s, {in_play} of them of a playable position: {calls} calls")
    print(f"the frame was held in {np.mean(held):.2%} of the pictures with nobody in front")


if __name__ == "__main__":
    main()
