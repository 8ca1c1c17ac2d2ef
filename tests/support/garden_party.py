"""A referee at work on a network camera, in front of which the test plays."""

from contextlib import contextmanager

from referee.rules import Position, Side, read_plies
from tests.support.forks import CAN_FORK, Forked
from tests.support.hurry import hurry
from tests.support.media import with_a_hazy_hole
from tests.support.served import Served, until
from tests.support.stream import StreamCamera
from tests.support.table import rows_of


class Hurried(Served):
    def _start(self, module, args):
        return Forked(args, hurry) if CAN_FORK else super()._start(module, args)


class Party:
    def __init__(self, camera, served):
        self.camera, self.served, self.position = camera, served, Position()

    def show(self, drawing):
        self.camera.show(Position.from_grid(rows_of(drawing)[1:]))

    def show_hazy_hole(self, cell):
        """Shows the position with a hole in which a disc might not be seen, until the referee has that picture."""
        before = self.served.api.get("camera/picture").content
        self.camera.show_jpeg(with_a_hazy_hole(self.position, cell))
        until(lambda: self.served.api.get("camera/picture").content != before)

    def play(self, moves, starter=Side.A):
        """Each disc is dropped once the last has been called. Side A is red."""
        for ply in read_plies(moves, self.position.turn or starter):
            self.position = self.position.after(ply)
            self.camera.show(self.position)
            until(lambda: self.served.state["grid"] == self.position.grid)

    def empty(self):
        self.position = Position()
        self.camera.show(self.position)
        until(lambda: self.served.state["grid"] == self.position.grid)

    def side_of(self, name):
        """As the page tells it."""
        return next(Side(key) for key, side in self.served.state["sides"].items() if name in side["names"])

    def win(self, name):
        """Then the frame is emptied."""
        self.play("1212121", self.side_of(name))
        self.empty()


@contextmanager
def party(*flags, real_time=False, served_as=Hurried):
    with StreamCamera() as camera, (Served if real_time else served_as)("watch", camera.url, *flags) as served:
        until(lambda: any(line["type"] == "round_start" for _, line in served.printed))
        yield Party(camera, served)
