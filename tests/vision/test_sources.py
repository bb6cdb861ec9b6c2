import threading
from contextlib import closing
from itertools import takewhile
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.vision.camera_apps import Mjpeg, Rtsp, camera_app, grey
from vision.sources import LiveSource, SourceError, cameras, live, one_picture, open_source, streams
from vision.sources.locks import Locks


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(live, "_STALE_S", 0.2)
    monkeypatch.setattr(live, "_RETRY_S", 0.1)


@pytest.fixture
def video(tmp_path):
    path = tmp_path / "game.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 20, (64, 48))
    for n in range(100):
        writer.write(grey(2 * n))
    writer.release()
    return path


def test_a_file_gives_every_frame_with_its_time(video):
    source = open_source(str(video))
    frames = list(source.frames())
    assert source.seconds == 5
    assert [frame.t for frame in frames] == pytest.approx([n / 20 for n in range(100)])
    assert frames[50].picture.mean() == pytest.approx(100, abs=3)
    assert one_picture(str(video)).mean() < 3


def test_a_file_cut_short_says_so(video):
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    with pytest.raises(SourceError, match=r"game\.avi: the video is damaged or cut short"):
        list(open_source(str(video)).frames())


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.mp4", None, "No such file"),
        ("empty.mp4", b"", "not a video"),
        ("notes.txt", b"Mia rolled first.\n" * 200, "not a video"),
        ("photo.jpg", b"", "still picture"),
    ],
    ids=["missing", "empty", "text", "picture"],
)
def test_what_is_no_video_is_refused_by_name(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(SourceError, match=f"{name}: .*{cause}"):
        open_source(str(tmp_path / name))


def test_a_phones_video_is_turned_upright_and_keeps_its_uneven_times():
    frames = list(open_source(str(Path(__file__).with_name("phone.mp4"))).frames())
    assert [round(frame.t * 30) for frame in frames] == [0, 1, 2, 3, 4, 15, 18, 21, 24, 27]
    assert frames[0].picture.shape == (64, 48, 3)
    assert frames[0].picture[:12].mean() > 200


def until(frames, wanted):
    """The first such frame. A source that never gives one runs out of patience."""
    return next(frame for frame in frames if wanted(frame) or frame.t > 60)


def showing(level):
    return lambda frame: not frame.stale and abs(frame.picture.mean() - level) < 8


@pytest.mark.parametrize("kind", [Mjpeg, Rtsp])
def test_a_stream_that_stalls_or_drops_is_waited_for_and_taken_up_again(kind, monkeypatch):
    monkeypatch.setattr(streams, "_READ_S", 0.5)
    with camera_app(kind) as app, closing(open_source(app.url).frames()) as frames:
        times = [until(frames, showing(40)).t]
        for app.level, trouble in (100, "stalled"), (180, "gone"):
            app.state = trouble
            waiting = until(frames, lambda frame: frame.stale)
            assert "Waiting for" in waiting.note
            until(frames, lambda frame, waiting=waiting: frame.t > waiting.t + 0.6)
            app.state = "running"
            times.append(until(frames, showing(app.level)).t)
        assert times == sorted(times)
        assert times[-1] < 60


def test_a_stream_that_stays_away_ends_with_the_reason():
    with camera_app(Mjpeg) as app:
        frames = open_source(app.url, patience=0.5).frames()
        next(frames)
        app.state = "gone"
        with pytest.raises(SourceError, match="the picture stopped; is the camera app running"):
            list(frames)


def test_a_stream_that_will_not_open_is_named_without_its_password():
    with camera_app(Mjpeg) as app:
        wrong = app.url.replace("video", "wrong")
        with pytest.raises(SourceError, match=f"^{wrong}: cannot be opened"):
            open_source(wrong.replace("http://", "Http://mia:secret@") + "?pwd=secret")


class Counting:
    """A device that gives some ever brighter pictures at once, and then blocks."""

    def __init__(self, levels):
        self._levels, self.drained, self.freed = iter(levels), threading.Event(), threading.Event()

    def read(self):
        if (level := next(self._levels, None)) is None:
            self.drained.set()
            self.freed.wait(60)
            return None
        return grey(level)

    def release(self):
        self.freed.set()


def test_a_slow_reader_gets_fresh_frames_and_the_drops_are_counted():
    device = Counting(range(200))
    source = LiveSource(lambda: device, "camera", "")
    with closing(source.frames()) as frames:
        next(frames)
        device.drained.wait(60)
        levels = [int(frame.picture.mean()) for frame in takewhile(lambda frame: not frame.stale, frames)]
        device.freed.set()
    assert levels[-1] == 199
    assert len(levels) <= 8
    assert source.dropped == 199 - len(levels)


def test_a_read_that_never_returns_is_left_behind(monkeypatch):
    monkeypatch.setattr(live, "_STALLED_S", 0.3)
    devices = [Counting([10]), Counting([90]), Counting([]), Counting([])]
    with closing(LiveSource(iter(devices).__next__, "camera", "").frames()) as frames:
        assert until(frames, showing(90)).t < 60
        for device in devices:
            device.freed.set()


class Webcam:
    """Stands in for OpenCV's capture of a V4L2 camera."""

    def __init__(self):
        self.settings = {cv2.CAP_PROP_AUTO_EXPOSURE: 3, cv2.CAP_PROP_AUTOFOCUS: 1, cv2.CAP_PROP_EXPOSURE: 150}
        self.picture = np.random.default_rng(0).integers(60, 200, (48, 64, 3)).astype(np.uint8)
        self.backend, self.plugged = "V4L2", True

    def isOpened(self):  # noqa: N802
        return True

    def getBackendName(self):  # noqa: N802
        return self.backend

    def get(self, setting):
        return self.settings.get(setting, 0)

    def set(self, setting, value):
        self.settings[setting] = value

    def read(self):
        self.picture = np.roll(self.picture, 1, 1) if self.plugged else self.picture
        return True, self.picture

    @property
    def automatic(self):
        return self.get(cv2.CAP_PROP_AUTO_EXPOSURE), self.get(cv2.CAP_PROP_AUTOFOCUS)


def test_a_webcam_is_asked_for_mjpg_and_its_repeated_last_frame_is_no_picture(monkeypatch):
    webcam = Webcam()
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: webcam)
    monkeypatch.setattr(cameras, "_FROZEN_S", 0.5)
    camera = cameras.Camera(0)
    assert webcam.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"MJPG")
    assert camera.read() is not None
    webcam.plugged = False
    assert camera.read() is None


def shown(locks, picture, start, end):
    for t in np.arange(start, end, 0.3):
        locks.see(t, picture)


def test_exposure_and_focus_are_locked_once_settled_and_again_when_the_light_changes():
    webcam = Webcam()
    locks = Locks(webcam)
    shown(locks, webcam.picture, 0, 2)
    assert webcam.automatic == (3, 1)
    shown(locks, webcam.picture, 2, 20)
    assert webcam.automatic == (1, 0)
    shown(locks, webcam.picture // 2, 20, 22)
    assert webcam.automatic == (3, 1)
    shown(locks, webcam.picture, 22, 27)
    assert webcam.automatic == (1, 0)
    locks.undo()
    assert webcam.automatic == (3, 1)


def test_a_lock_that_blurs_the_picture_is_given_up():
    webcam = Webcam()
    locks = Locks(webcam)
    shown(locks, webcam.picture, 0, 4)
    shown(locks, cv2.blur(webcam.picture, (5, 5)), 4, 6)
    shown(locks, webcam.picture, 6, 30)
    assert webcam.automatic == (3, 1)


def test_on_windows_the_automatic_settings_are_never_written_as_zero():
    webcam = Webcam()
    webcam.backend = "MSMF"
    shown(Locks(webcam), webcam.picture, 0, 5)
    assert webcam.automatic == (3, 1)
    assert cv2.CAP_PROP_FOCUS in webcam.settings


def test_linux_cameras_are_listed_by_name_and_found_again_under_a_new_number(tmp_path, monkeypatch):
    for number, name, index in (
        (0, "Table Cam: Table", 0),
        (1, "Table Cam: Table", 1),
        (10, "bcm2835-codec", 0),
    ):
        (folder := tmp_path / f"video{number}").mkdir()
        (folder / "name").write_text(f"{name}\n")
        (folder / "index").write_text(f"{index}\n")
    monkeypatch.setattr(cameras, "_LINUX_CAMERAS", tmp_path)
    monkeypatch.setattr(cameras, "Camera", lambda number: number)
    assert cameras.find_cameras() == [cameras.Found(0, "Table Cam")]
    plug = cameras.Plug(0)
    (tmp_path / "video0").rename(tmp_path / "video2")
    assert plug() == 2
