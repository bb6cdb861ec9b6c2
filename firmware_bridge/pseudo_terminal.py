"""An emulated board on a pseudo-terminal, which any serial program can open. Not on Windows."""

import os
import sys
import threading
import time
from contextlib import suppress

from firmware_bridge.emulator import Board
from firmware_bridge.ports import MatError

_BOOT_NOISE = b"\x00\xfe\xf0boot\xc0\x80\xdb\xff\r\n"


class PseudoTerminal:
    def __init__(self, board: Board, boot_s: float = 0) -> None:
        if sys.platform == "win32":
            raise MatError("Windows has no pseudo-terminals; `bakuref demo --mat` shows an emulated mat")
        import tty

        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        self.port = os.ttyname(self._far)
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(board, boot_s), name="board", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """As good as pulling the plug."""
        self._stop.set()
        self._thread.join()
        os.close(self._near)
        os.close(self._far)

    def _run(self, board: Board, boot_s: float) -> None:
        self._stop.wait(boot_s)
        board.reset()
        self._send(_BOOT_NOISE)
        began, t = time.monotonic(), 0.0
        while not self._stop.wait(max(began + t - time.monotonic(), 0)):
            self._send(board.scan(t))
            t += 1 / board.build.hello.rate

    def _send(self, data: bytes) -> None:
        with suppress(BlockingIOError):  # Like a real board, it does not care whether anyone listens.
            os.write(self._near, data)
