import itertools
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import cv2
import numpy as np
import pytest

from vision.sources import SourceError, one_picture, open_source


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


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


class CameraApp(BaseHTTPRequestHandler):
    """Serves 200 ever brighter frames as MJPEG, as fast as they are taken, and hangs up."""

    def do_GET(self):
        if self.path != "/video":
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        for level in range(200):
            jpeg = cv2.imencode(".jpg", grey(level))[1].tobytes()
            head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
            self.wfile.write(head.encode() + jpeg + b"\r\n")

    def log_message(self, *_):
        pass


@pytest.fixture
def camera_app():
    with HTTPServer(("127.0.0.1", 0), CameraApp) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_slow_reader_of_a_stream_gets_fresh_frames_and_hears_when_it_stops(camera_app):
    frames = open_source(f"http://{camera_app}/video").frames()
    next(frames)
    for thread in threading.enumerate():
        if thread.name == "camera":
            thread.join()
    rest = []
    with pytest.raises(SourceError, match="the picture stopped"):
        rest.extend(itertools.islice(frames, 200))
    assert 0 < len(rest) <= 8
    assert rest[-1].picture.mean() == pytest.approx(199, abs=3)


def test_a_stream_that_will_not_open_is_named_without_its_password(camera_app):
    with pytest.raises(SourceError, match=f"^http://{camera_app}/wrong: cannot be opened"):
        open_source(f"http://mia:secret@{camera_app}/wrong")
