"""What goes wrong with pictures, in words that whoever shows them can translate."""


class TemplatedError(Exception):
    """An error whose one line, the cause and what to try, is also kept as a template and its values."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values) if values else template)
        self.template = template
        self.values = values


class SourceError(TemplatedError):
    """A camera, a film or a photo can't be used."""


class MissingCameraError(SourceError):
    """No one camera has that name or number. The message is for whoever typed it."""


def no_board_in(name: str) -> SourceError:
    return SourceError(
        "No frame of 7 columns and 6 rows shows in {name}. Have all 42 holes in the picture, upright and well lit.",
        name=name,
    )


def no_file_called(name: object) -> SourceError:
    return SourceError("There is no file {name}. Check the name and the folder.", name=name)


def empty_file(name: object) -> SourceError:
    return SourceError("{name} is empty. Copy it from the camera again.", name=name)
