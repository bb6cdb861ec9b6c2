import logging
import ssl
import threading

import av
import cv2
import pytest

from companion.common import logs
from companion.common.logs import log_path, logging_on
from companion.common.passwords import without_password, without_passwords
from vision.sources import cameras

log = logging.getLogger("vision.test")
SECRET_ADDRESSES = [
    "rtsp://admin:hunter2@127.0.0.1:1/live",
    "rtsp://admin:hun@ter2/hunter2?=hunter2@127.0.0.1:1/live",
    "admin:hunter2@127.0.0.1:1/video",
    "http:/admin:hunter2@127.0.0.1:1/video",
    "http://127.0.0.1:1/video.cgi?user=a&pwd=hunter2",
    "http://127.0.0.1:1/video.cgi?loginuse=a@b.org&loginpas=x@hunter2&hunter2&resolution=32",
    "rtsp://127.0.0.1:1/user=a&password=hunter2&channel=1&stream=0.sdp?",
    "rtsp://127.0.0.1:1/user=a_password=hunter2_channel=1_stream=0.sdp",
    "127.0.0.1:1/user=a&password=hunter2",
    "http://127.0.0.1:1/?action=stream&p=hunter2",
]


@pytest.mark.parametrize("address", SECRET_ADDRESSES)
def test_no_password_is_logged_or_printed(bakuref, address, monkeypatch):
    def refuse(address, **_):
        raise ConnectionRefusedError(111, "Connection refused", address)

    monkeypatch.setattr(av, "open", refuse)  # Nothing is connected to.
    monkeypatch.setattr(ssl, "get_server_certificate", refuse)
    with logging_on():
        log.warning("Lost %r", address, exc_info=ValueError(address))
    said = [
        bakuref(*words)
        for words in (["watch", address, "--verbose"], ["cards", "x", "--json", "--y", address])
    ]
    assert [status for status, *_ in said] == [2, 2]
    assert "127.0.0.1" in log_path().read_text()
    assert "hunter2" not in log_path().read_text() + str(said)


@pytest.mark.parametrize(
    "address", ["http://pi.local:8080/?action=stream", "rtsp://10.0.0.2/cam?channel=1&subtype=0", "0"]
)
def test_an_address_with_no_password_is_kept_whole(address):
    assert without_password(address) == address


def test_a_windows_path_is_no_address():
    assert without_passwords(said := r"G:\mia@home\a.csv: No such file") == said


def test_the_log_is_bounded_and_keeps_the_latest(home, monkeypatch):
    monkeypatch.setattr(logs, "MOST_BYTES", 2000)
    with logging_on():
        for number in range(500):
            log.info("Entry %d", number)
        log.debug("Detail")
    assert log_path().read_text().endswith("Entry 499\n")
    assert sum(file.stat().st_size for file in home.iterdir()) <= 4000


@pytest.mark.parametrize("words", [("--verbose", "score", "gone.json"), ("score", "gone.json", "--verbose")])
def test_verbose_goes_before_or_after_the_command(bakuref, words):
    assert "DEBUG" in bakuref(*words)[2]
    assert "DEBUG" not in bakuref("score", "gone.json")[2]
    assert "gone.json: No such file" in log_path().read_text()


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_crash_is_logged_on_any_thread():
    def crash():
        (thread := threading.Thread(target=int, args=["threaded"])).start()
        thread.join()
        int("main")

    with pytest.raises(ValueError, match="main"), logging_on():
        crash()
    assert all(f"base 10: '{word}'" in log_path().read_text() for word in ("threaded", "main"))


def test_a_log_that_cannot_be_written_troubles_nobody(bakuref):
    log_path().mkdir()
    assert bakuref("score", "gone.json")[2] == "bakuref: gone.json: No such file or directory\n"


def test_the_doctor_names_the_log_and_the_versions(bakuref, monkeypatch):
    monkeypatch.setattr(cameras, "find_cameras", list)
    said = bakuref("doctor")[1]
    assert all(part in said for part in (str(log_path()), "bakuref 0.2.0", f"opencv {cv2.__version__}"))


def test_an_error_that_is_passed_over_is_logged():
    with logging_on(), logs.passing_over(OSError):
        raise PermissionError("the disk says no")
    assert "Passed over PermissionError: the disk says no" in log_path().read_text()
