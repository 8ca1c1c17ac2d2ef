"""From four corner holes to all 42, through a lens that may bend the rows.

The bend is one number, as in Fitzgibbon's division model: 0 for a plain lens, and about -0.3 for an action camera.
"""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import COLUMNS, ROWS, Array
from vision.finding.lattice import places
from vision.patches import cell_axes
from vision.reading.cells import HOLES, classify, extract_features, offsets

WIDEST, NARROWEST = -0.7, 0.1
_PLACES = places(range(COLUMNS), range(ROWS))
_CORNERS = ([0, 0, -1, -1], [0, -1, -1, 0])  # clockwise from the top left
_ROUNDS, _LEAST_HOLES = 3, 20
# A bend that straightens the rows by less than this, in pitches, can't be told from noise.
_NEGLIGIBLE = 0.01


def corners_of(holes: Array) -> Array:
    return holes[_CORNERS]


def holes_between(corners: Array, lens: float, height: float) -> Array:
    """Places all 42 holes from the four corner ones. Lengths are in widths of the picture, `height` too."""
    straight = _straightened(corners, lens, height).astype(np.float32)
    view = cv2.getPerspectiveTransform(corners_of(_PLACES).astype(np.float32), straight)
    return _bent(cv2.perspectiveTransform(_PLACES, view), lens, height)


def fit_lens(at: Array, holes: Array, height: float) -> tuple[Array, float]:
    """Finds the corners and the lens that put these places nearest to where their holes are."""
    fits = []
    for lens in np.arange(WIDEST, NARROWEST, 0.01).round(2).tolist():
        view, _ = cv2.findHomography(at, _straightened(holes, lens, height))
        if view is not None:
            fitted, corners = (
                _bent(cv2.perspectiveTransform(each[None], view)[0], lens, height) for each in (at, corners_of(_PLACES))
            )
            pitch = np.linalg.norm(corners[1] - corners[0]) / (COLUMNS - 1)
            misfit = np.linalg.norm(fitted - holes, axis=1).mean() / pitch + _NEGLIGIBLE * (lens != 0)
            fits.append((float(misfit), corners, lens + 0.0))
    return min(fits, key=lambda fit: fit[0])[1:]


def snap(image_bgr: Array, corners: Array) -> tuple[Array, float]:
    """Move roughly placed corners onto their holes, and find the lens from the holes between them."""
    height = image_bgr.shape[0] / image_bgr.shape[1]
    lens = max((0, -0.2, -0.4, -0.6), key=lambda lens: len(_seen(image_bgr, holes_between(corners, lens, height))[0]))
    for _ in range(_ROUNDS):
        at, holes = _seen(image_bgr, holes_between(corners, lens, height))
        if len(at) >= _LEAST_HOLES:
            corners, lens = fit_lens(at, holes, height)
    return corners, lens


def _seen(image_bgr: Array, expected: Array) -> tuple[Array, Array]:
    """Gives the places at which the cell net sees a hole, and where it puts each."""
    with_rim = np.concatenate([2 * expected[:1] - expected[1:2], expected])
    axes = cell_axes(with_rim * image_bgr.shape[1]).reshape(-1, 2, 3)
    features = extract_features(image_bgr, axes)
    found_px = axes[..., 2] + (axes[..., :2] @ offsets(features)[..., None])[..., 0]
    in_view = classify(features).hidden[HOLES] < 0.5
    return _PLACES.reshape(-1, 2)[in_view], found_px[HOLES][in_view] / image_bgr.shape[1]


def _straightened(points: Array, lens: float, height: float) -> Array:
    middle = np.array([1, height]) / 2
    out = np.square(points - middle).sum(axis=-1, keepdims=True) / (middle @ middle)
    return np.asarray(middle + (points - middle) / (1 + lens * np.minimum(out, 1.2)))


def _bent(points: Array, lens: float, height: float) -> Array:
    middle = np.array([1, height]) / 2
    out = np.square(points - middle).sum(axis=-1, keepdims=True) / (middle @ middle)
    return np.asarray(middle + (points - middle) * 2 / (1 + np.sqrt(np.maximum(1 - 4 * lens * out, 0))))
