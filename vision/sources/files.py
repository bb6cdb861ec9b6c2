"""Pictures and videos that the user names."""

from pathlib import Path

from companion.common.messages import translatable
from models.pictures import refuse_heif
from vision.sources.frames import Source, SourceError

PICTURE_ENDINGS = (".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff")


def open_video(path: Path) -> Source:
    refuse_heif(path)
    try:
        path.open("rb").close()
    except OSError as error:
        raise SourceError(f"{path}: {error.strerror}") from None
    if path.suffix.lower() in PICTURE_ENDINGS:
        raise SourceError(translatable("{path}: this is a still picture, and a video is needed", path=path))
    from vision.sources.recording import Recording  # Android has no FFmpeg.

    return Recording.of_file(path)
