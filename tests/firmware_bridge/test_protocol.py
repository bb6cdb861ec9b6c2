import random
import tracemalloc
import zlib
from pathlib import Path

import numpy as np
import pytest

from firmware_bridge.emulator import Ball, Board, Build
from firmware_bridge.magnets import MagnetChange
from firmware_bridge.mat import Mat
from firmware_bridge.protocol import Decoder, Heartbeat, Hello, Readings, Trouble, frame
from firmware_bridge.settings import Settings
from tests.support.mats import Bytes

SMALL = Hello(2, 1, (24, 30), 60, 4092, "Mat")


def sealed(body):
    body += zlib.crc32(body).to_bytes(4, "little")
    return b"\xc0" + body.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc") + b"\xc0"


def readings(*counts):
    return Readings(np.array(counts, np.uint16))


def test_the_manuals_example_is_what_goes_on_the_wire():
    manual = (Path(__file__).parents[2] / "docs" / "mat.md").read_text(encoding="utf-8")
    for sequence, message in enumerate([SMALL, Heartbeat(0), readings(2048, 1984)]):
        assert frame(message, sequence).hex(" ").upper() in manual
    assert frame(SMALL, 0) == sealed(bytes.fromhex("48 0000 01 02 01 f000 2c01 3c fc0f 4d6174"))
    assert frame(readings(2048, 1984), 2) == sealed(bytes.fromhex("52 0200 0008 c007"))


@pytest.mark.parametrize("size", [1, 2, 7, 1000])
def test_frames_may_be_cut_anywhere(size):
    awkward = [(0xC0DB, 0xDCDB), (0xDDDB, 0xDBC0), (0, 0xFFFF)]
    sent = [SMALL, Heartbeat(7), *(readings(*counts) for counts in awkward)]
    data, decoder = b"\xff\x00boot" + b"".join(frame(each, n) for n, each in enumerate(sent)), Decoder()
    got = [message for n in range(0, len(data), size) for message in decoder.feed(data[n : n + size])]
    assert got[:2] == sent[:2]
    assert [tuple(each.counts) for each in got[2:]] == awkward
    assert (decoder.health.corrupt, decoder.health.lost) == (0, 0)


def test_gaps_repeats_and_restarts_are_counted():
    decoder = Decoder()
    sent = [(SMALL, 65533), (Heartbeat(900), 65534), (readings(1, 2), 2), (readings(1, 2), 2)]
    sent += [(SMALL, 0), (Heartbeat(0), 1)]
    got = decoder.feed(b"".join(frame(*each) for each in sent))
    assert sum(isinstance(each, Readings) for each in got) == 1
    assert (decoder.health.lost, decoder.health.restarts) == (3, 1)


def test_readings_need_a_hello_that_they_fit_and_unknown_frames_are_skipped():
    data = frame(readings(1, 2), 0) + frame(SMALL, 1) + frame(readings(1, 2, 3), 2) + sealed(b"Z\x03\x00new")
    assert Decoder().feed(data) == [SMALL]


@pytest.mark.parametrize(
    ("payload", "cause"),
    [
        ("02 ffff", "protocol 2"),
        ("01 00 08 f000 f000 3c fc0f", "0x8"),
        ("01 ff ff f000 f000 3c fc0f", "255x255"),
        ("01 08 08 0000 f000 3c fc0f", "5 to 100 mm"),
        ("01 08 08 f000 f000 00 fc0f", "20 to 255 times"),
        ("01 08", "hello is wrong"),
    ],
)
def test_a_hello_that_cannot_be_used_says_why(payload, cause):
    (answer,) = Decoder().feed(sealed(b"H\0\0" + bytes.fromhex(payload)))
    assert isinstance(answer, Trouble)
    assert cause in answer.advice


def test_a_line_that_never_ends_a_frame_takes_no_memory():
    decoder = Decoder()
    tracemalloc.start()
    for _ in range(2000):
        decoder.feed(b"x" * 4096)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000
    assert decoder.feed(frame(SMALL, 0)) == [SMALL]


def _damaged(chance, whole):
    """Noise, or a frame that shows a toy and has been hurt on its way."""
    body, at = bytearray(whole[1:-1]), chance.randrange(len(whole) - 3)
    match chance.randrange(6):
        case 0:
            return chance.randbytes(chance.randrange(1, 1500))
        case 1:
            return bytes(chance.choices(b"\xc0\xdb\xdc\xddHRB\0", k=200))
        case 2:
            del body[at:]
        case 3:
            del body[at]
        case 4:
            body.insert(at + 1, chance.randrange(256))
        case 5:
            body[at] ^= 1 << chance.randrange(8)
    return b"\xc0" + body + b"\xc0" * chance.randrange(2)


def test_a_million_fuzzed_bytes_make_no_stand_and_cost_no_whole_frame():
    chance, things, line = random.Random(8), [], Bytes()
    board, mat = Board(lambda _: things, Build()), Mat(line, Settings())
    haunted = Board(lambda _: [Ball((72, 72))], Build())
    fuzzed = scans = 0
    while fuzzed < 1_000_000:
        noise = _damaged(chance, frame(readings(*haunted.levels(0) * 4.092), chance.randrange(2**16)))
        line.data = noise + board.scan(scans / 60)
        fuzzed, scans = fuzzed + len(noise), scans + 1
        assert mat.poll(scans / 60) == []
        assert mat.magnets.sensors.scans == scans
    things.append(Ball((72, 72)))
    line.data = b"".join(board.scan(scans / 60) for _ in range(30))
    assert [event.kind for event in mat.poll(0)] == [MagnetChange.ARRIVED]


def test_frames_with_a_good_crc_and_any_content_cause_no_crash():
    chance, line = random.Random(9), Bytes()
    mat = Mat(line, Settings())
    for sequence in range(3000):
        if sequence % 300 == 0:
            hello = Hello(chance.randint(1, 6), chance.randint(1, 6), (5, 100), chance.choice([20, 33]), 255)
            line.data = frame(hello, 2 * sequence)
        if sequence % 20 == 0:
            level = np.array(chance.choices([*range(100, 140), 0, 65535], k=hello.sensors), "<u2").tobytes()
        kind, payload = (b"R", level) if sequence % 50 else (chance.choice([b"B", b"R"]), chance.randbytes(3))
        line.data += sealed(kind + (2 * sequence + 1).to_bytes(2, "little") + payload)
        mat.poll(sequence)
    assert mat.magnets.sensors.hello == hello
