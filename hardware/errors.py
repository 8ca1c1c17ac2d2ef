"""What goes wrong on the way to the LEDs, in words that whoever shows them can translate."""


class LinkError(Exception):
    """Why the controller gets no frames. Its one line, the cause and the cure, is also kept as a template."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values) if values else template)
        self.template = template
        self.values = values
