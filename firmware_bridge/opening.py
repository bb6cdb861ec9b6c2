"""From what the user typed to a mat."""

import os
from pathlib import Path

from firmware_bridge.link import Link
from firmware_bridge.mat import Feed, Mat
from firmware_bridge.ports import AUTO, WINDOWS_PORT, MatError
from firmware_bridge.recording import Replay
from firmware_bridge.settings import read_settings


def _feed(name: str) -> Feed:
    if not name.strip() or len(name) > 255:
        raise MatError(f"{name:.40}: the name of a port must be 1 to 255 characters")
    return Replay(Path(name)) if _is_recording(name) else Link(name)


def _is_recording(name: str) -> bool:
    if name == AUTO or "://" in name or WINDOWS_PORT.fullmatch(name):
        return False
    return name.lower().endswith(".jsonl") or os.path.isfile(name)  # noqa: PTH113 (Path's may raise.)


def open_mat(name: str) -> Mat:
    """`name` is "auto", a port, a pyserial URL or a recording. It does not wait for the mat to answer."""
    settings = read_settings()
    return Mat(_feed(name), settings)
