"""What differs between the ways to play."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Variant:
    name: str
    line_length: int = 4
    allows_pops: bool = False


CLASSIC = Variant("classic")
FIVE = Variant("five", line_length=5)
POP_OUT = Variant("pop-out", allows_pops=True)
VARIANTS = {variant.name: variant for variant in (CLASSIC, FIVE, POP_OUT)}
