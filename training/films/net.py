"""The film net: what each cell shows now, mixed with its neighbours, and two layers of memory that are its own.

Every tensor has a row for each cell, of each film, of each picture, so that nearly all the work is plain matrix
products. Only the memories go picture by picture.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

import torch
from torch import Tensor, nn

from training.nets import Net
from vision.arrays import COLUMNS, ROWS
from vision.following.glimpse import COLOUR, DISC, EMBEDDING
from vision.following.memory import CELL_VALUES, GAP_S, NOTES, STATE_SIZE
from vision.reading.cells import CELLS_WITH_RIM

WIDTH, MEMORY = 80, 64
_LOOK_LENGTH = COLOUR.stop - EMBEDDING.start  # a disc's embedding and colour
# The state: the last picture, a running mean of pictures, the last reading, the two memories, and the disc's look.
_STATE_PARTS = [CELL_VALUES, CELL_VALUES, 1, MEMORY, MEMORY, _LOOK_LENGTH]
_NOTE_PARTS = [1, 1, _LOOK_LENGTH, 1, 1, NOTES - GAP_S - 1]
_QUARTER_VALUES = CELL_VALUES // 4
_MEAN_OVER_S, _CHANGE_GAIN = 1.0, 5.0
_LOG_ODDS_UNIT = 4.0


def _relations() -> Tensor:
    """Gives, for each cell, the weights of the cells that stand to it in each of seven ways. Left is as right."""
    row = torch.arange(CELLS_WITH_RIM) // COLUMNS
    column = torch.arange(CELLS_WITH_RIM) % COLUMNS
    down = row[None] - row[:, None]
    across = (column[None] - column[:, None]).abs()
    in_column, beside = across == 0, across == 1
    near = [
        in_column & (down == -1),
        in_column & (down == 1),
        (beside & (down == 0)) / 2,
        (beside & (down.abs() == 1)) / 4,
    ]
    far = [(in_column & (down < -1)) / 2, (in_column & (down > 1)) / 2, (row[None] > 0).expand_as(down) / 42]
    return torch.stack([each.float() for each in (*near, *far)], 1).flatten(0, 1)


class Mixing(nn.Module):
    """A layer in which each cell thinks again, with a message from its neighbours, its column and the whole board."""

    MESSAGE, THOUGHTS = 16, 128

    def __init__(self) -> None:
        super().__init__()
        self.relations = _relations()
        self.heard = self.MESSAGE * len(self.relations) // CELLS_WITH_RIM
        self.norm = nn.LayerNorm(WIDTH)
        self.message = nn.Linear(WIDTH, self.MESSAGE)
        self.think = nn.Linear(WIDTH + self.heard, self.THOUGHTS)
        self.out = nn.Linear(self.THOUGHTS, WIDTH)

    def forward(self, cells: Tensor) -> Tensor:
        normed = self.norm(cells)
        messages = self.message(normed).reshape(-1, CELLS_WITH_RIM, self.MESSAGE)
        heard = (self.relations @ messages).reshape(-1, self.heard)
        result: Tensor = cells + self.out(torch.relu(self.think(torch.cat([normed.to(heard.dtype), heard], 1))))
        return result


class Recurrence(nn.Module):
    """A gated recurrent unit for each cell. Some of its gates start nearly shut, so that it can learn to hold."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.seen = nn.Linear(WIDTH, 3 * MEMORY)
        self.recalled = nn.Linear(MEMORY, 3 * MEMORY, bias=False)
        self.out = nn.Linear(MEMORY, WIDTH)
        with torch.no_grad():
            self.seen.bias[:MEMORY] = torch.linspace(1, -5, MEMORY)

    def forward(self, cells: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        memories, memory = _scan(self.step, memory, self.seen(self.norm(cells)))
        return cells + self.out(memories), memory

    def step(self, memory: Tensor, seen: Tensor) -> Tensor:
        (update, reset, news), (held, wanted, old) = (each.chunk(3, 1) for each in (seen, self.recalled(memory)))
        fresh = torch.tanh(news + torch.sigmoid(reset + wanted) * old)
        return memory + torch.sigmoid(update + held) * (fresh - memory)


class Eye(nn.Module):
    """Describes each cell by its pixels and how they have changed, a quarter at a time, and by its notes."""

    QUARTER = 64

    def __init__(self) -> None:
        super().__init__()
        self.quarters = nn.Linear(3 * _QUARTER_VALUES, self.QUARTER)
        self.whole = nn.Linear(4 * self.QUARTER, WIDTH)
        self.notes = nn.Linear(NOTES + 2, WIDTH)
        self.rows = nn.Parameter(0.2 * torch.randn(ROWS + 1, 1, WIDTH))

    def forward(self, planes: Tensor, notes: Tensor) -> Tensor:
        quarters = torch.relu(self.quarters(planes))
        cells = self.whole(quarters.reshape(-1, self.whole.in_features)) + self.notes(notes)
        return torch.reshape(cells.reshape(-1, ROWS + 1, COLUMNS, WIDTH) + self.rows.to(cells.dtype), (-1, WIDTH))


class FilmNet(Net):
    """Takes some pictures of each film and its state, and gives the answers for each cell and the next state.

    The answers are as `vision.following.memory.Beliefs` has them. The shipped file takes one picture of one film.
    """

    INPUT_SHAPES: ClassVar = {
        "levels": (CELLS_WITH_RIM, CELL_VALUES),
        "notes": (CELLS_WITH_RIM, NOTES),
        "state": (CELLS_WITH_RIM, STATE_SIZE),
    }
    OUTPUTS = ("answers", "next_state")

    def __init__(self) -> None:
        super().__init__()
        self.eye = Eye()
        self.mixings = nn.ModuleList(Mixing() for _ in range(3))
        self.recurrences = nn.ModuleList(Recurrence() for _ in range(2))
        self.norm = nn.LayerNorm(WIDTH)
        self.head = nn.Linear(WIDTH, 5 + _LOOK_LENGTH)
        nn.init.zeros_(self.head.weight)
        with torch.no_grad():
            self.head.bias.zero_()[1:3] = -1

    def forward(self, levels: Tensor, notes: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        last, mean, last_reading, *memories, look = torch.split(state, _STATE_PARTS, 1)
        planes = []
        scaled_notes = []
        for now, own in zip(_by_picture(levels, state), _by_picture(notes, state), strict=True):
            mean = _towards(mean, last, 1 - torch.exp(own[:, GAP_S : GAP_S + 1] * (-1 / _MEAN_OVER_S)))
            planes.append(_planes(now, last, mean))
            scaled_notes.append(_scaled(own, last_reading))
            last = now
            last_reading = own[:, DISC : DISC + 1]
        cells = self.mixings[0](self.eye(_joined(planes), _joined(scaled_notes)))
        for index, recurrence in enumerate(self.recurrences):
            cells, memories[index] = recurrence(cells, memories[index])
            cells = self.mixings[index + 1](cells)
        with torch.autocast("cpu", enabled=False):
            heads = self.head(self.norm(cells.float()))
        disc, others, trust, heed, amendment = torch.split(heads, [1, 2, 1, 1, _LOOK_LENGTH], 1)
        # The still nets have seen far more sets. So it is asked how far to trust them, and when to heed their colours.
        disc = _LOG_ODDS_UNIT * disc + torch.sigmoid(trust) * notes[:, DISC : DISC + 1].clamp(-10, 10)
        looks, look = _scan(_towards, look, notes[:, EMBEDDING.start : COLOUR.stop], torch.sigmoid(heed))
        answers = torch.cat([disc, _LOG_ODDS_UNIT * others, looks + amendment], 1)
        return answers, torch.cat([last, mean, last_reading, *memories, look], 1)


def _planes(now: Tensor, last: Tensor, mean: Tensor) -> Tensor:
    """Gives a row for each quarter of a cell: its pixels, and their changes, squashed so that faint ones count."""
    planes = (1.5 * now, torch.tanh(_CHANGE_GAIN * (now - last)), torch.tanh(_CHANGE_GAIN * (now - mean)))
    precision = torch.bfloat16 if torch.is_autocast_enabled("cpu") else torch.float32
    return torch.cat([plane.to(precision).reshape(-1, _QUARTER_VALUES) for plane in planes], 1)


def _scaled(notes: Tensor, last_reading: Tensor) -> Tensor:
    """Bring the notes to about unit size, and add how the reading has just been revised."""
    reading, hidden, looks, amount, gap_s, others = torch.split(notes, _NOTE_PARTS, 1)
    odds = [reading / 8, torch.tanh(reading / 2), (reading - last_reading) / _LOG_ODDS_UNIT, hidden / 8]
    return torch.cat([*odds, looks, torch.log(amount + 0.02) + 2.5, torch.log(gap_s) + 2, others], 1)


def _towards(mean: Tensor, value: Tensor, share: Tensor) -> Tensor:
    return mean + share * (value - mean)


def _scan(step: Callable[..., Tensor], state: Tensor, *inputs: Tensor) -> tuple[Tensor, Tensor]:
    """Apply a step to each picture's rows in turn. Returns the state after each, and after the last."""
    states = []
    for picture in zip(*(_by_picture(each, state) for each in inputs), strict=True):
        state = step(state, *picture)
        states.append(state)
    return _joined(states), state


def _by_picture(rows: Tensor, state: Tensor) -> Sequence[Tensor]:
    return [rows] if rows.shape[0] == state.shape[0] else torch.split(rows, len(state))


def _joined(pictures: list[Tensor]) -> Tensor:
    return pictures[0] if len(pictures) == 1 else torch.cat(pictures)
