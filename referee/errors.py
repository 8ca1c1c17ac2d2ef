"""The root of the errors that a person can put right."""


class RefereeError(Exception):
    """Something that the user gave or owns can't be used. The message is one line: the cause, and what to try."""

    def __init__(self, words: str, /, *, at_terminal: str = "") -> None:
        """Makes the error. `at_terminal` follows the words there alone: it says what to type, which no page needs."""
        super().__init__(words)
        self._at_terminal = at_terminal

    def __str__(self) -> str:
        return f"{self.args[0]} {self._at_terminal}".rstrip()
