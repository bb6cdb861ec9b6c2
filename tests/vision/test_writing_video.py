import errno
import io
from contextlib import closing
from types import SimpleNamespace

import av
import pytest

from companion.common.errors import InputError
from tests.vision.camera_apps import grey
from vision import video
from vision.sources import open_source


class FullDisk(io.BytesIO):
    def write(self, _):
        raise OSError(errno.ENOSPC, "No space left on device")


def film(path, pictures):
    with closing(video.VideoFile(path)) as file:
        for count, picture in enumerate(pictures):
            file.add(count / video.FPS, picture)


@pytest.mark.parametrize("ending", [".mp4", ".mkv", ".avi"])
def test_a_turned_picture_is_a_pause_and_another_file_of_that_name_is_kept(tmp_path, ending):
    (path := tmp_path / f"game{ending}").write_text("our holiday")
    film(path, [grey(40)] * 5 + [grey(200, turned=True)] * 5)
    assert [round(frame.picture.mean(), -1) for frame in open_source(str(path)).frames()] == [40] * 10
    assert path.with_stem("game-old").read_text() == "our holiday"


def test_as_the_disk_fills_the_video_is_ended_while_it_can_still_be_played(tmp_path, monkeypatch):
    room = iter([9e6, 9e6, 1e6])
    monkeypatch.setattr(video.shutil, "disk_usage", lambda _: SimpleNamespace(free=next(room)))
    with pytest.raises(InputError, match="the disk is full, so the video ends at 1 s"):
        film(tmp_path / "game.mp4", [grey(40)] * 99)
    assert len(list(open_source(str(tmp_path / "game.mp4")).frames())) == 30


def test_a_write_that_fails_is_explained_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(av, "open", lambda _, *how, opening=av.open: opening(FullDisk(), *how))
    with pytest.raises(InputError, match="cannot write it: No space"):
        film(tmp_path / "game.mp4", [grey(40)] * 5)
    assert not list(tmp_path.iterdir())
