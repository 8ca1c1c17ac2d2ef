"""Reads one photo, with more care than there is time for in a film."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.colours import Colour, name_colours
from vision.finding.lattice import Lattice
from vision.finding.search import find_lattices, resized
from vision.observation import Content, Observation, Sight
from vision.patches import cut_patches
from vision.reading.cells import Cells, classify, extract_features, shows_holes
from vision.reading.hues import with_measured_hue
from vision.reading.level_rows import with_level_rows_doubted
from vision.reading.palette import Palette, embeddings_of, teachers

_WORKING_PITCH_PX = 36
# Each take looks at the cells a little differently: (zoom, shift right, shift down). Their mean is steadier than one.
_TAKES = ((1.0, 0, 0), (0.96, 0.02, -0.02), (1.04, -0.02, 0.02))


def read_photo(image_bgr: Array) -> Observation:
    """Read what the largest board in the picture holds. With no board, the observation's `sight` says so."""
    for lattice in find_lattices(image_bgr):
        cells = read_closely(image_bgr, lattice)
        if shows_holes(cells):
            small_bgr, small_lattice = _shrunk(image_bgr, lattice)
            cells = with_level_rows_doubted(cells, small_bgr, small_lattice)
            embeddings = embeddings_of(cells)
            palette = Palette().fitted(embeddings[teachers(cells.disc)])
            chances = palette.chances(cells.empty, cells.disc, embeddings)
            colours = _as_photographed(palette, chances, small_bgr, small_lattice.cell_axes)
            return Observation(0, Sight.FRAME, chances, colours, lattice.holes_px, settled=True)
    return Observation(0, Sight.NO_FRAME, settled=True)


def read_closely(image_bgr: Array, lattice: Lattice) -> Cells:
    """Read the cells from several slightly different cuts of one picture, which is steadier than from one."""
    image_bgr, lattice = _shrunk(image_bgr, lattice)
    axes = lattice.cell_axes
    takes = [
        extract_features(image_bgr, axes @ np.array([[mirror * zoom, 0, right], [0, zoom, down], [0, 0, 1]]))
        for zoom, right, down in _TAKES
        for mirror in (1, -1)  # the board net knows how far apart two columns are, but not which is left
    ]
    return classify(*takes)


def _shrunk(image_bgr: Array, lattice: Lattice) -> tuple[Array, Lattice]:
    scale = min(1.0, _WORKING_PITCH_PX / lattice.pitch_px)
    return resized(image_bgr, scale), lattice.scaled(scale)


def _as_photographed(
    palette: Palette, chances: Array, image_bgr: Array, axes: Array
) -> tuple[Colour | None, Colour | None]:
    patches = cut_patches(image_bgr, axes)
    contents = chances.argmax(axis=2).ravel()
    first, second = (
        with_measured_hue(colour.rgb, patches[contents == side]) if colour else None
        for side, colour in zip((Content.A, Content.B), palette.colours, strict=True)
    )
    return name_colours(first, second)
