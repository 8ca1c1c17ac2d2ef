class RefereeError(Exception):
    """Something that the user gave or owns can't be used. The message is one line: the cause, and what to try."""
