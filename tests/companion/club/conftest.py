import pytest

from companion.store import Store


@pytest.fixture
def store():
    with Store.open() as opened:
        yield opened
