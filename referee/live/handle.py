"""The one place at which other threads meet the run."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from queue import SimpleQueue

from referee.live.commands import Command
from referee.live.snapshot import Snapshot
from referee.sheet import RefusedError
from referee.words import Message

_PATIENCE_S = 10


class RunHandle:
    """A run as other threads see it. Any may read `snapshot`, and `send` or `do` a command.

    The rest is the run's own.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.listeners: list[Callable[[], None]] = []  # told of each new snapshot, on the run's thread
        self._commands = SimpleQueue[tuple[Command, Future[Snapshot]]]()

    def send(self, command: Command) -> Future[Snapshot]:
        """Queues a command. The future has the first snapshot after it, or else its refusal."""
        answer: Future[Snapshot] = Future()
        self._commands.put((command, answer))
        return answer

    def do(self, command: Command) -> Snapshot:
        """Sends a command, and waits until it has been carried out between two pictures."""
        answer = self.send(command)
        if wait([answer], _PATIENCE_S).not_done and answer.cancel():
            raise RefusedError(Message("The referee is busy with its camera, and nothing was changed. Try again."))
        return answer.result()

    def take(self) -> Iterator[tuple[Command, Future[Snapshot]]]:
        """Gives the commands that are waiting now, and no later one, so that a crowd can't keep a picture waiting."""
        for _ in range(self._commands.qsize()):
            command, answer = self._commands.get()
            if answer.set_running_or_notify_cancel():
                yield command, answer

    def publish(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        for listener in self.listeners:
            listener()
