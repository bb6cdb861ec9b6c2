"""What a process holds, on Linux."""

import re
import threading
from pathlib import Path


def megabytes(kind):
    return int(re.search(rf"{kind}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) // 1024


def threads_and_files():
    return threading.active_count(), len(list(Path("/proc/self/fd").iterdir()))
