import pytest

from companion.store import Store
from tests.support.remote import Remote, Room


@pytest.fixture
def room():
    with Store.open() as store:
        yield (made := Room(store))
        made.table.close()


@pytest.fixture
def players(room):
    """At a screen that they share."""
    return Remote(room)
