"""The reader between a camera's frames and the referee."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from calibration.rig import Rig
from calibration.view import View
from companion import catalogue, rules
from companion.live.reader import Reader
from companion.live.session import Session
from companion.referee.referee import Referee
from tests.support import printed_cards as cards
from tests.support.calls import flipped, laid, rest, stand
from tests.support.decks import BLUE, RED
from vision.pipeline import Scene
from vision.sources import Frame

TRICKY = catalogue.numbered("20/48b")
TABLE = rest([1, 2]).table


def view_of(wide, high):
    return View.of(Rig((wide, high), ((0, 0), (wide, 0), (wide, high), (0, high)), (760, 400)))


@pytest.mark.parametrize("takes_stills", [True, False])
def test_print_that_is_too_small_in_the_frames_is_read_from_a_still_or_else_asked(takes_stills):
    face = cv2.resize(
        cards.printed(TRICKY, cards.plain_layout(), np.random.default_rng(0)),
        (180, 285),
        interpolation=cv2.INTER_AREA,
    )
    still = np.full((1000, 1900, 3), 110, np.uint8)
    mapping = view_of(1900, 1000).matrix @ TABLE.cards[0].outline.onto_table((180, 285))
    cv2.warpPerspective(face, mapping, (1900, 1000), still, borderMode=cv2.BORDER_TRANSPARENT)
    small, scene = (
        cv2.resize(still, (475, 250), interpolation=cv2.INTER_AREA),
        Scene(view_of(475, 250), TABLE),
    )
    start = rules.start("three-gates", [replace(each, gates=(), unlisted_gates=3) for each in (RED, BLUE)])
    session = Session(referee := Referee(start, attended=True))
    stills = SimpleNamespace(take=lambda: still) if takes_stills else None
    reader = Reader(session, lambda job: session.do(job).result(), stills, waits=True)
    referee.start_reading()
    turned = replace(flipped(1), face=np.full((95, 60, 4), 120, np.uint8))
    for t, seen in enumerate((laid(1), laid(2), stand("pyrus", 1), stand("aquos", 1), turned, *[None] * 4)):
        seen = [replace(seen, t=2.0 * t)] if seen else []
        session.do(lambda referee, seen=seen: [call for each in seen for call in referee.see(each)]).result()
        reader.see(2.0 * t, Frame(2.0 * t, small), scene, seen)
    session.close()
    assert len(referee.open_questions) == (not takes_stills)
    assert (referee.game.gate("1").card == TRICKY) is takes_stills
