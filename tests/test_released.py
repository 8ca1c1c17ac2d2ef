from pathlib import Path

from tests.surface import surface


def test_every_name_argument_flag_and_route_that_was_released_is_still_there():
    released = {
        line for path in Path(__file__).parent.glob("stored/surface-*") for line in path.read_text().splitlines()
    }
    assert released
    assert released - surface() == set()
