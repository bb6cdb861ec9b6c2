import numpy as np

from companion.collection.backs import MOST_BACKS, lessons_from
from companion.store import Store


def back(level):
    return np.full((66, 42, 3), level, np.uint8)


def test_the_latest_backs_are_there_at_the_next_game():
    with Store.open() as store:
        lessons = lessons_from(store)
        assert not lessons.backs
        for level in range(MOST_BACKS + 2):
            lessons.learned(back(level))
    with Store.open() as store:
        assert [each.max() for each in lessons_from(store).backs] == list(range(2, MOST_BACKS + 2))


def test_backs_are_backed_up(bakuref, tmp_path):
    with Store.open() as store:
        lessons_from(store).learned(back(7))
    assert bakuref("backup", tmp_path / "kept.zip")[0] == 0
    with Store.open() as store:
        lessons_from(store).learned(back(9))
    assert bakuref("restore", tmp_path / "kept.zip")[0] == 0
    with Store.open() as store:
        assert [each.max() for each in lessons_from(store).backs] == [7]
