"""The wire protocol: SLIP frames of a kind, a sequence number, a payload and a CRC-32."""

import struct
import zlib
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

VERSION = 1
BAUD = 115_200
MOST_SENSORS = 256
LONGEST_FRAME = 2 * (2 * MOST_SENSORS + 7)  # On the wire, with every byte escaped.

_END, _ESC = b"\xc0", b"\xdb"
_HEAD = struct.Struct("<cH")
_HELLO = struct.Struct("<BBBHHBH")
_WORD = struct.Struct("<I")

Values: TypeAlias = NDArray[np.float64]


@dataclass(frozen=True)
class Hello:
    """A mat's description of itself. Raises ValueError for one that no mat could give."""

    columns: int = 8
    rows: int = 8
    pitch_mm: tuple[float, float] = (24.0, 24.0)
    rate: int = 60  # Scans a second.
    full_scale: int = 4092
    name: str = "Bakuref mat"

    def __post_init__(self) -> None:
        if not (min(self.columns, self.rows) >= 1 and self.sensors <= MOST_SENSORS):
            raise ValueError(f"a grid of {self.columns}x{self.rows} is not 1 to {MOST_SENSORS} sensors")
        if not all(5 <= pitch <= 100 for pitch in self.pitch_mm):
            raise ValueError("sensors must be 5 to 100 mm apart")
        if not (20 <= self.rate <= 255 and 255 <= self.full_scale <= 0xFFFF):
            raise ValueError("a mat must scan 20 to 255 times a second, with 8 to 16 bits")

    @property
    def sensors(self) -> int:
        return self.columns * self.rows

    @property
    def places(self) -> Values:
        """Each sensor's place in the mat's own millimetres, with the first at (0, 0)."""
        row, column = np.divmod(np.arange(self.sensors), self.columns)
        return np.asarray(np.column_stack([column, row]) * self.pitch_mm, float)

    def __str__(self) -> str:
        across, down = self.pitch_mm
        return f"{self.name}: {self.columns}x{self.rows} sensors, {across:g}x{down:g} mm apart"


@dataclass(frozen=True, eq=False)
class Readings:
    counts: NDArray[np.uint16]  # Row by row.


@dataclass(frozen=True)
class Heartbeat:
    scans: int  # Since the board started.


@dataclass(frozen=True)
class Trouble:
    """Why there are no readings, and what to do about it. It is never sent."""

    advice: str


Message: TypeAlias = Hello | Readings | Heartbeat | Trouble


def frame(message: Hello | Readings | Heartbeat, sequence: int) -> bytes:
    if isinstance(message, Readings):
        kind, payload = b"R", message.counts.astype("<u2").tobytes()
    elif isinstance(message, Heartbeat):
        kind, payload = b"B", _WORD.pack(message.scans & 0xFFFF_FFFF)
    else:
        pitch = (round(10 * each) for each in message.pitch_mm)
        fixed = _HELLO.pack(VERSION, message.columns, message.rows, *pitch, message.rate, message.full_scale)
        kind, payload = b"H", fixed + message.name.encode("ascii")
    body = _HEAD.pack(kind, sequence & 0xFFFF) + payload
    body += _WORD.pack(zlib.crc32(body))
    return _END + body.replace(_ESC, b"\xdb\xdd").replace(_END, b"\xdb\xdc") + _END


@dataclass
class LineHealth:
    frames: int = 0
    corrupt: int = 0
    lost: int = 0  # Gaps in the sequence numbers.
    restarts: int = 0


class Decoder:
    """Bytes in, however they are cut up, and messages out. Readings only follow a hello that they fit."""

    def __init__(self, health: LineHealth | None = None) -> None:
        self.health = health or LineHealth()
        self._unfinished = b""
        self._hello: Hello | None = None
        self._sequence: int | None = None
        self._scans = 0

    def feed(self, data: bytes) -> list[Message]:
        *pieces, rest = (self._unfinished + data).split(_END)
        self._unfinished = rest[: LONGEST_FRAME + 1]
        return [message for piece in pieces if piece and (message := self._read(piece))]

    def _read(self, piece: bytes) -> Message | None:
        whole = piece.replace(b"\xdb\xdc", _END).replace(b"\xdb\xdd", _ESC)
        body, check = whole[: -_WORD.size], whole[-_WORD.size :]
        if len(piece) > LONGEST_FRAME or len(body) < _HEAD.size or _WORD.pack(zlib.crc32(body)) != check:
            self.health.corrupt += self._sequence is not None  # Boot noise is no fault of the line.
            return None
        kind, sequence = _HEAD.unpack_from(body)
        if not self._is_next(sequence):
            return None
        payload = body[_HEAD.size :]
        if kind == b"H":
            greeting = _greeting(payload)
            self._hello = greeting if isinstance(greeting, Hello) else None
            return greeting
        if kind == b"R" and self._hello and len(payload) == 2 * self._hello.sensors:
            return Readings(np.frombuffer(payload, "<u2"))
        if kind == b"B" and self._hello and len(payload) >= _WORD.size:
            before, (self._scans,) = self._scans, _WORD.unpack_from(payload)
            self.health.restarts += self._scans < before
            return Heartbeat(self._scans)
        return None

    def _is_next(self, sequence: int) -> bool:
        """False for a frame that came twice."""
        step = 1 if self._sequence is None or not sequence else (sequence - self._sequence) & 0xFFFF
        self._sequence = sequence
        self.health.frames += 1
        self.health.lost += step - 1 if 0 < step < 0x8000 else 0
        return step > 0


def _greeting(payload: bytes) -> Hello | Trouble:
    if payload and payload[0] != VERSION:
        return Trouble(f"it speaks protocol {payload[0]}, and this Bakuref {VERSION}; update the older one")
    try:
        _, columns, rows, across, down, rate, full_scale = _HELLO.unpack_from(payload)
        name = "".join(chr(c) if 32 <= c < 127 else "?" for c in payload[_HELLO.size :][:24])
        return Hello(columns, rows, (across / 10, down / 10), rate, full_scale, name)
    except (struct.error, ValueError) as error:
        return Trouble(f"its hello is wrong: {error}")
