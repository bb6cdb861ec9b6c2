"""The sheet that labels a folder of toy photos."""

import pytest

from companion.common.errors import InputError
from models.training.photos import Photo, read_photos


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_labels_are_read_as_a_spreadsheet_saves_them(tmp_path, encoding):
    sheet = "File, State,attribute,species,plain\r\na.jpg, open,pyrus,drago,1\r\n\r\nb.jpg,open\r\n"
    (tmp_path / "labels.csv").write_bytes(sheet.encode(encoding))
    assert read_photos(tmp_path) == [Photo(tmp_path / "a.jpg", True, "pyrus", "drago")]


def test_a_missing_column_is_named(tmp_path):
    (tmp_path / "labels.csv").write_text("file,state,species,plain\n")
    with pytest.raises(InputError, match="no column 'attribute'"):
        read_photos(tmp_path)
