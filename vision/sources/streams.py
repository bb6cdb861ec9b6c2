"""The addresses of phone apps and network cameras."""

import re

from companion.common.passwords import without_password
from vision.sources.frames import Source

_URL = re.compile(r"(https?|rtsps?|rtmp|tcp)://", re.IGNORECASE)


def is_url(name: str) -> bool:
    return bool(_URL.match(name))


def is_host_and_port(name: str) -> bool:
    return bool(re.fullmatch(r"\s*[\d.]+:\d+/?\s*", name))


def shown(url: str) -> str:
    """Without a password, wherever it stands."""
    return without_password(url).partition("?")[0]


def open_stream(url: str, patience: float) -> Source:
    from vision.sources.network_cameras import open_camera  # Android has no FFmpeg.

    url = _URL.sub(lambda scheme: scheme[0].lower(), url.strip(), count=1)  # Phone keyboards write Http.
    return open_camera(url, patience)
