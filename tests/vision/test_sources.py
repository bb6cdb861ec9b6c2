import re
import struct
import threading
import zlib
from contextlib import closing
from itertools import islice, takewhile
from pathlib import Path

import av
import cv2
import numpy as np
import pytest

from companion.common.errors import InputError
from tests.calibration.rigs import table
from tests.vision.camera_apps import Mjpeg, Mpeg, Rtsp, camera_app, encrypt, grey
from vision.sources import LiveSource, SourceError, live, network_cameras, one_picture, open_source


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(live, "STALE_S", 0.2)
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


def filmed(path, codec="libx264", pixels="yuv420p", colours=None, first=0, sound_s=0, **options):
    """Three seconds of one colour. Frames before time 0 are there only to decode the others from."""
    with av.open(str(path), "w") as film:
        video = film.add_stream(codec, 10, options, width=96, height=64, pix_fmt=pixels)
        audio = sound_s and film.add_stream("aac", 8000, layout="mono")
        frame = av.VideoFrame.from_ndarray(np.full((64, 96, 3), (40, 90, 200), np.uint8), "bgr24")
        frame = frame.reformat(format=pixels, dst_colorspace=colours)
        video.codec_context.colorspace = frame.colorspace
        for frame.pts in range(first, 30):
            film.mux(video.encode(frame))
        film.mux(video.encode())
        if audio:
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * sound_s), np.float32), "fltp", "mono")
            silence.sample_rate = 8000
            film.mux(audio.encode(silence) + audio.encode())
    return str(path)


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("trimmed.mp4", {"first": -40}),
        ("sound.mp4", {"sound_s": 9}),
        ("sound.mkv", {"sound_s": 9}),
        ("av1.mp4", {"codec": "libsvtav1"}),
        ("hd.mp4", {"colours": "ITU709"}),
        ("deep.mov", {"codec": "libx265", "pixels": "yuv420p10le", "x265-params": "log-level=none"}),
        ("webcam.avi", {"codec": "mjpeg", "pixels": "yuvj422p"}),
    ],
)
def test_video_as_people_have_it_is_read_whole_and_in_its_colours(tmp_path, name, how):
    frames = list(open_source(filmed(tmp_path / name, **how)).frames())
    assert [frame.t for frame in frames] == pytest.approx(np.arange(30) / 10)
    for halvings in range(3):
        picture = frames[7].pyramid.level(halvings)
        assert picture.shape == (64 >> halvings, 96 >> halvings, 3)
        assert picture.mean((0, 1)) == pytest.approx((40, 90, 200), abs=4)


def test_a_matroska_file_cut_short_says_so_too(tmp_path):
    path = Path(filmed(tmp_path / "game.mkv", "mjpeg", "yuvj420p"))
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 3])
    with pytest.raises(SourceError, match="cut short"):
        list(open_source(str(path)).frames())


def test_a_camera_that_vouches_for_itself_is_trusted_once_and_no_other_in_its_place(tmp_path):
    with camera_app(Mjpeg) as app:
        url = encrypt(app, tmp_path)
        with pytest.raises(SourceError, match="nobody vouches") as refusal:
            open_source(url)
        url += re.search(r"#trust-\w+", str(refusal.value))[0]
        with closing(open_source(url).frames()) as frames:
            assert showing(40)(next(frames))
        encrypt(app, tmp_path)
        with pytest.raises(SourceError, match="not the camera that you trusted"):
            open_source(url)


def until(frames, wanted):
    """The first such frame. A source that never gives one runs out of patience."""
    return next(frame for frame in frames if wanted(frame) or frame.t > 60)


def showing(level):
    return lambda frame: not frame.stale and abs(frame.picture.mean() - level) < 8


@pytest.mark.parametrize("kind", [Mjpeg, Rtsp])
def test_a_stream_that_stalls_or_drops_is_waited_for_and_taken_up_again(kind, monkeypatch):
    monkeypatch.setattr(network_cameras, "_READ_S", 0.5)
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


@pytest.mark.parametrize("kind", [Mjpeg, Rtsp])
def test_a_wrong_password_is_said_to_be_that(kind):
    with camera_app(kind) as app:
        app.login = "mia:secret"
        with pytest.raises(
            SourceError, match=f"^{app.url}: cannot be opened; the user name or password is wrong"
        ):
            open_source(app.url.replace("//", "//mia:guess@"))
        if kind is Mjpeg:
            with pytest.raises(SourceError, match="has no video at that address"):
                open_source(app.url.replace("//", "//mia:secret@").replace("video", "wrong"))


@pytest.mark.parametrize(
    ("kind", "scheme", "front_page"),
    [
        (Mjpeg, "http://", "200 OK"),
        (Mjpeg, "", "404 Not Found"),
        (Mjpeg, "", "302 Found"),
        (Rtsp, "rtsp://", ""),
        (Rtsp, "", ""),
    ],
)
def test_a_host_and_port_lead_to_the_video(kind, scheme, front_page):
    with camera_app(kind) as app:
        app.front_page = front_page
        with closing(open_source(scheme + app.url.split("/")[2]).frames()) as frames:
            assert showing(40)(next(frames))


@pytest.mark.parametrize("kind", [Mjpeg, Rtsp])
def test_a_phone_that_is_turned_is_not_stretched(kind):
    with camera_app(kind) as app, closing(open_source(app.url).frames()) as frames:
        assert next(frames).picture.shape == (48, 64, 3)
        app.level, app.turned = 180, True
        assert until(frames, showing(180)).picture.shape == (64, 48, 3)


def test_a_turn_shows_in_compressed_video_too(tmp_path):
    def clip(pictures):
        path, size = tmp_path / "clip.ts", pictures[0].shape[1::-1]
        writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mp4v"), 30, size)
        for picture in pictures:
            writer.write(picture)
        writer.release()
        return path.read_bytes()

    picture = table(4, size=(320, 176)).stage.picture(99)
    with camera_app(Mpeg) as app:
        turned = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
        app.clips = [clip([picture] * 5), clip([turned] * 5)]
        with closing(open_source(app.url).frames()) as frames:
            assert {frame.picture.shape for frame in islice(frames, 20)} == {picture.shape}
            app.turned = True
            assert until(frames, lambda frame: frame.picture.shape == turned.shape).t < 60


@pytest.mark.parametrize("name", ["toy.heic", "toy.jpg", "toy"])
def test_a_phones_tiled_photo_is_refused_whatever_it_is_called(tmp_path, name):
    (tmp_path / name).write_bytes(b"\0\0\0\x18ftypheic" + bytes(99))
    with pytest.raises(InputError, match="export it as a JPEG"):
        one_picture(str(tmp_path / name))


def test_a_vast_picture_is_refused_from_its_header(tmp_path):
    png = bytearray(cv2.imencode(".png", grey(0))[1])
    png[16:24] = struct.pack("!II", 30_000, 30_000)
    png[29:33] = struct.pack("!I", zlib.crc32(png[12:29]))
    (tmp_path / "vast.png").write_bytes(png)
    with pytest.raises(InputError, match="120 megapixels at most"):
        one_picture(str(tmp_path / "vast.png"))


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


def test_reading_ahead_gives_the_wanted_frames_and_leaves_no_thread(tmp_path):
    path = tmp_path / "count.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for n in range(100):
        writer.write(np.full((48, 64, 3), 2 * n, np.uint8))
    writer.release()
    due, seen = 0, []
    with closing(open_source(str(path)).only(lambda t: t >= due)) as frames:
        for frame in islice(frames, 9):
            seen.append(round(frame.picture.mean() / 2))
            due = frame.t + (0.05 if len(seen) % 2 else 0.75)
    assert seen == pytest.approx([0, 1, 9, 10, 18, 19, 27, 28, 36], abs=1)
    assert not any("decoding" in thread.name for thread in threading.enumerate())
