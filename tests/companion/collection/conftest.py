import pytest

from companion.collection import Collection
from companion.store import Store


@pytest.fixture
def collection(home):
    with Store.open() as store:
        yield Collection(store)
