"""Settings that OpenCV and NumPy read only as they load."""

import os

MOST_PIXELS = 120_000_000


def configure_libraries() -> None:
    """Call it before either is imported."""
    # Our own messages name the cause; OpenCV's and FFmpeg's only bury it, and may quote a password.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    # A small file may hold a vast picture, which is then refused from its header.
    os.environ.setdefault("OPENCV_IO_MAX_IMAGE_PIXELS", str(MOST_PIXELS))
    # OpenCV's threads spin while they wait, so half the cores are left to the decoder and the screen.
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", str(max((os.cpu_count() or 1) // 2, 1)))
    # Our matrices are small, and on a busy processor BLAS's threads make them several times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
