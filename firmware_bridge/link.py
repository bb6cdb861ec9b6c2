"""The serial link: a thread that finds the mat, listens to it, and finds it again."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing

from companion.common.messages import translatable
from firmware_bridge import ports
from firmware_bridge.protocol import BAUD, Decoder, LineHealth, Message, Readings, Trouble

BOOT_S = 3.5  # Opening the port resets an Arduino, and an old Nano takes 2 s to start.
_SILENCE_S = 1.0
_RETRY_S = 0.15
_LEAVE_ALONE_S = 60  # Each try resets the board, which may be somebody's other project.
_QUEUED = 1024
_READ_BYTES = 4096
_NO_BOARD = translatable("no mat found; plug it in with a cable that carries data, or name its port")
_log = logging.getLogger(__name__)


def listen(name: str, health: LineHealth, stop: threading.Event) -> Generator[Message, None, None]:
    """What a port says, for as long as it is a working mat. Unless stopped, it ends with a Trouble.

    Nothing is ever written, so a board that is no mat gets no commands.
    """
    try:
        port = ports.unopened(name)
        port.open()
    except Exception as error:  # pyserial also lets termios errors and its URL handlers' own through.
        _log.debug("%s cannot be opened: %r", name, error)
        yield Trouble(ports.advice_for(name, error))
        return
    try:
        with closing(port):
            yield from _messages(port.read, name, Decoder(health), stop)
    except OSError as error:
        _log.info("%s failed: %r", name, error)
        yield Trouble(translatable("{name} was unplugged", name=name))


def _messages(
    read: Callable[[int], bytes], name: str, decoder: Decoder, stop: threading.Event
) -> Iterator[Message]:
    complaint = translatable(
        "{name} sends no mat's readings at {baud} baud; flash the sketch from `bakuref mat firmware`",
        name=name,
        baud=BAUD,
    )
    deadline = time.monotonic() + BOOT_S
    while not stop.is_set():
        # Taken before reading, so that a stall of this thread is not blamed on the mat.
        overdue = time.monotonic() > deadline
        for message in decoder.feed(read(_READ_BYTES)):
            if isinstance(message, Trouble):
                yield Trouble(f"{name}: {message.advice}")
                return
            if isinstance(message, Readings):
                complaint = translatable(
                    "{name} has fallen silent; check the mat's cable and power", name=name
                )
                deadline, overdue = time.monotonic() + _SILENCE_S, False
            yield message
        if overdue:
            yield Trouble(complaint)
            return


class Link:
    """Nothing here waits for the mat. `name` is a port, a pyserial URL or "auto"."""

    def __init__(self, name: str) -> None:
        if name != ports.AUTO:
            ports.unopened(name)
        self.health = LineHealth()
        self._name = name
        self._known: ports.Port | None = None  # The USB device that has answered as a mat.
        self._refused: dict[str, tuple[float, Trouble]] = {}
        self._queue: deque[tuple[float, Message]] = deque(maxlen=_QUEUED)
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="mat", daemon=True)
        self._thread.start()

    def take(self, t: float) -> list[tuple[float, Message]]:
        """What has come since the last call, timed on a clock that now reads `t`."""
        taken = [self._queue.popleft() for _ in range(len(self._queue))]
        now = time.monotonic()
        return [(t - (now - came), message) for came, message in taken]

    def close(self) -> None:
        self._stop.set()
        self._thread.join(_SILENCE_S)

    def _run(self) -> None:
        while not self._stop.is_set():
            names = self._candidates()
            self._refused = {name: kept for name, kept in self._refused.items() if name in names}
            troubles = [self._try(name) for name in names]
            self._queue.append((time.monotonic(), troubles[0] if troubles else Trouble(_NO_BOARD)))
            self._stop.wait(_RETRY_S)

    def _candidates(self) -> list[str]:
        named = [] if self._name == ports.AUTO else [self._name]
        if self._known:
            # Plugged in again, it may have another name.
            same = [port.device for port in ports.list_ports() if port.usb == self._known.usb]
            return sorted(same, key=self._known.device.__ne__) or named
        return named or [port.device for port in ports.list_ports() if port.is_board]

    def _try(self, name: str) -> Trouble:
        began = time.monotonic()
        until, trouble = self._refused.get(name, (began, Trouble(_NO_BOARD)))
        if began < until or self._stop.is_set():
            return trouble
        greeted = False
        for message in listen(name, self.health, self._stop):
            if isinstance(message, Trouble):
                trouble = message
                continue
            if not greeted and "://" not in name:
                self._known = next((p for p in ports.list_ports() if p.usb and p.is_named(name)), None)
            greeted = True
            self._queue.append((time.monotonic(), message))
        if greeted:
            _log.info("The mat has gone: %s; %s", trouble.advice, self.health)
            self._queue.append((time.monotonic(), trouble))
        elif time.monotonic() - began > BOOT_S and not self._is_mat(name):
            self._refused[name] = time.monotonic() + _LEAVE_ALONE_S, trouble
        return trouble

    def _is_mat(self, name: str) -> bool:
        return name == self._name or (self._known is not None and name == self._known.device)
