class SourceError(Exception):
    """The input can't be used. The message is one line: the cause, and what to try."""
