class SourceError(Exception):
    """The input can't be used. The message is one line: the cause, and what to try."""


def no_board_in(name: str) -> SourceError:
    return SourceError(
        f"No frame of 7 columns and 6 rows shows in {name}. Have all 42 holes in the picture, upright and well lit."
    )
