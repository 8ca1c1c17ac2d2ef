"""The three still nets. docs/programmers/seeing.md says what each is for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.finding.holes import VOTES
from vision.patches import PATCH_PX
from vision.reading.cells import CELLS_WITH_RIM, EMBEDDING_SIZE, FEATURES

HEADS = 4


class Net(nn.Module):
    """A net that is shipped as a file of its own."""

    INPUT_SHAPES: ClassVar[Mapping[str, tuple[int, ...]]]
    FREE_AXES: tuple[int, ...] = ()  # of each input
    OUTPUTS: tuple[str, ...] = ()  # their names, if there are several


def conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Doubling(nn.Module):
    """A layer that makes four pixels of each. OpenCV can't load `interpolate` as it is exported."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.copies = torch.eye(channels)[..., None, None] * torch.ones(2, 2)

    def forward(self, planes: Tensor) -> Tensor:
        return functional.conv_transpose2d(planes, self.copies, stride=2)


class HoleNet(Net):
    """Says of each 4x4 block of a picture whether a hole's centre is near, where, and where its neighbours are."""

    INPUT_SHAPES: ClassVar = {"input": (1, 3, 160, 176)}
    FREE_AXES = (2, 3)

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 2, 4), conv(16, 24, 2, 4), conv(24, 24))
        self.middle = nn.Sequential(conv(24, 48, 2), conv(48, 48))
        self.coarse = nn.Sequential(conv(48, 64, 2), conv(64, 64), conv(64, 64), conv(64, 48, kernel=1), Doubling(48))
        self.middle_up = nn.Sequential(conv(48, 48), conv(48, 24, kernel=1), Doubling(24))
        self.head = nn.Sequential(conv(24, 32), nn.Conv2d(32, VOTES, 1))

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(torch.sqrt(picture + 0.01) * 4 - 2.5)  # the root lifts detail out of shadow
        middle = self.middle(fine)
        middle = self.middle_up(middle + self.coarse(middle))
        votes: Tensor = self.head(fine + middle)
        return votes


class CellNet(Net):
    """Describes one cell by itself. After the features come its own verdict (3) and its hole's offset (2)."""

    INPUT_SHAPES: ClassVar = {"input": (CELLS_WITH_RIM, 3, PATCH_PX, PATCH_PX)}
    FREE_AXES = (0,)

    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            *[conv(3, 16, 2, 4), conv(16, 32, 2), conv(32, 32), conv(32, 64, 2), conv(64, 48)],
            *[nn.Flatten(), nn.Linear(48 * 16, FEATURES)],
        )
        self.colours = nn.Sequential(nn.AvgPool2d(4), nn.Flatten(), nn.Linear(3 * 64, FEATURES))
        self.norm = nn.BatchNorm1d(2 * FEATURES)
        self.mix = nn.Linear(2 * FEATURES, FEATURES)
        self.head = nn.Sequential(nn.ReLU(), nn.Linear(FEATURES, 5))
        for norm in self.modules():
            if isinstance(norm, nn.BatchNorm1d | nn.BatchNorm2d):
                norm.momentum = 0.01  # the cells of a picture are much alike, so one batch's statistics are unsteady

    def forward(self, patches: Tensor) -> Tensor:
        brightness = patches.mean((1, 2, 3), keepdim=True)
        shapes = self.shapes(patches / (brightness + 0.06) - 0.85)
        colours = self.colours(torch.log(patches + 0.06) + 1)
        features = self.mix(torch.relu(self.norm(torch.cat([shapes, colours], 1))))
        return torch.cat([features, self.head(features)], 1)


class CellAttention(nn.Module):
    """A layer in which each cell attends to the cells that look like it, and to its neighbours."""

    def __init__(self) -> None:
        super().__init__()
        self.before = nn.LayerNorm(FEATURES)
        self.key = nn.Linear(FEATURES, FEATURES // 2, bias=False)
        self.value = nn.Linear(FEATURES, FEATURES)
        self.out = nn.Linear(FEATURES, FEATURES)
        self.think = nn.Sequential(
            nn.LayerNorm(FEATURES), nn.Linear(FEATURES, 2 * FEATURES), nn.ReLU(), nn.Linear(2 * FEATURES, FEATURES)
        )
        row = torch.arange(CELLS_WITH_RIM) // 7
        column = torch.arange(CELLS_WITH_RIM) % 7
        self.relation = (row[None] - row[:, None] + 6) * 13 + (column[None] - column[:, None]).abs()
        down = torch.arange(169) // 13 - 6
        across = torch.arange(169) % 13
        above, below = ((across == 0) & (down * sign > 0) for sign in (-1, 1))
        liking = [
            0.0 * down,
            -2.0 * (down * down + across == 0),
            5.0 * above - down.abs() / 2,
            5.0 * below - down.abs() / 2,
        ]
        self.nearness = nn.Parameter(torch.stack(liking) / 5)

    def forward(self, cells: Tensor) -> Tensor:
        normed = self.before(cells)
        key, value = (
            part.reshape(-1, CELLS_WITH_RIM, HEADS, part.shape[2] // HEADS).transpose(1, 2)
            for part in (self.key(normed), self.value(normed))
        )
        across = key.transpose(2, 3)
        likeness = (key @ across - (across * across).sum(2, keepdim=True) / 2) / 2
        attention = torch.softmax(likeness + 5 * self.nearness[:, self.relation], 3)
        cells = cells + self.out((attention @ value).transpose(1, 2).flatten(2))
        result: Tensor = cells + self.think(cells)
        return result


class Refinement(nn.Module):
    """Makes a first guess at each cell, then tells it the guesses for its look-alikes and for the cells round it.

    Attention can't count, and is slow to learn that a disc rests on another.
    """

    KERNELS, NOTES = 2, 13

    def __init__(self) -> None:
        super().__init__()
        self.before = nn.LayerNorm(FEATURES)
        self.guess = nn.Linear(FEATURES, 3)
        self.notes = nn.Linear(FEATURES, self.NOTES)
        self.key = nn.Linear(FEATURES, self.KERNELS * 12, bias=False)
        row = torch.arange(CELLS_WITH_RIM) // 7
        column = torch.arange(CELLS_WITH_RIM) % 7
        down = row[None] - row[:, None]
        across = (column[None] - column[:, None]).abs()
        same_column = across == 0
        near = [same_column & (down == -1), same_column & (down == 1), (across == 1) & (down == 0)]
        far = [same_column & (down < 0) & (row > 0), same_column & (down > 0), (across == 1) & (down == -1)]
        self.round_about = torch.stack([*near, *far, torch.ones_like(same_column) / 14]).float()
        self.others = 1 - torch.eye(CELLS_WITH_RIM)
        told = (3 + self.NOTES) * (self.KERNELS + len(self.round_about)) + self.KERNELS * len(self.round_about)
        self.own = nn.Linear(FEATURES, FEATURES)
        self.told = nn.Linear(told, FEATURES)
        self.out = nn.Linear(FEATURES, FEATURES)
        nn.init.zeros_(self.out.weight)

    def forward(self, cells: Tensor) -> tuple[Tensor, Tensor]:
        normed = self.before(cells)
        guess = self.guess(normed)
        notes = torch.cat([torch.softmax(guess, 2), torch.sigmoid(self.notes(normed))], 2)[:, None]
        key = self.key(normed).reshape(-1, CELLS_WITH_RIM, self.KERNELS, 12).transpose(1, 2)
        size = (key * key).sum(3, keepdim=True)
        alike = torch.sigmoid(3 + 2 * key @ key.transpose(2, 3) - size - size.transpose(2, 3)) * self.others
        alike_near = alike.transpose(1, 2) @ self.round_about.permute(1, 2, 0)
        tallies = torch.cat([torch.log(alike @ notes + 0.3), self.round_about[None] @ notes], 1).transpose(1, 2)
        told = self.told(torch.cat([tallies.flatten(2), alike_near.flatten(2)], 2))
        return cells + self.out(torch.relu(self.own(normed) + told)), guess


class BoardNet(Net):
    """Classifies all cells together. For each: empty, disc or hidden (3), an embedding (8) and a colour (3)."""

    INPUT_SHAPES: ClassVar = {"input": (1, CELLS_WITH_RIM, FEATURES)}
    FREE_AXES = ()

    def __init__(self) -> None:
        super().__init__()
        self.rows = nn.Parameter(0.2 * torch.randn(7, FEATURES))
        self.layers = nn.Sequential(*(CellAttention() for _ in range(3)), nn.LayerNorm(FEATURES))
        self.tallies = nn.ModuleList(Refinement() for _ in range(3))
        self.head = nn.Linear(FEATURES, 3 + EMBEDDING_SIZE + 3)

    def forward(self, features: Tensor) -> Tensor:
        return self.with_guesses(features)[0]

    def with_guesses(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """Gives the verdicts, and the guesses made on the way, which training corrects too."""
        cells = features + self.rows[torch.arange(CELLS_WITH_RIM) // 7]
        guesses = []
        for index, tally in enumerate(self.tallies):
            cells, guess = tally(self.layers[index](cells))
            guesses.append(guess)
        return self.head(self.layers[-1](cells)), torch.stack(guesses)
