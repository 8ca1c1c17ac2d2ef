from pathlib import Path

from tests.surface import surface


def test_every_name_argument_flag_and_route_that_was_released_is_still_there():
    released = set((Path(__file__).parent / "stored/surface-1.txt").read_text().splitlines())
    assert released
    assert released - surface() == set()
