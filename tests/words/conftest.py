import pytest

from tests.support.made_up import speaking_made_up


@pytest.fixture
def language():
    with speaking_made_up() as code:
        yield code
