"""A call's clip in slow motion."""

from collections.abc import Sequence

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.common.messages import Words
from companion.presenter.match.clips import unpacked
from companion.presenter.match.marked_frame import MarkedFrame
from companion.ui.kit import Bar, Button, Column, Row, Sheet, Shell, look
from companion.ui.match.live_picture import MarkedPicture

_SLOWER = 4


class ReplaySheet(Sheet):
    wanted = (1000, 700)

    def __init__(self, app: Shell, title: Words, clip: Sequence[MarkedFrame]) -> None:
        super().__init__(app)
        self.title, self._clip, self._at = title, clip, 0
        self._next = Clock.create_trigger(lambda _: self._play(self._at + 1))

    def leave(self) -> None:
        self._next.cancel()

    def build(self) -> Widget:
        self._picture, self._bar = MarkedPicture(), Bar(0, look.GOLD)
        self._play(self._at)
        return Column(
            self._picture,
            Row(
                Button("", lambda: self._hold(self._at - 1), icon="back", name="Frame before", w=72),
                Button("", lambda: self._play(0), look.GOLD, icon="again", name="Again", w=96),
                Button("", lambda: self._hold(self._at + 1), icon="next", name="Frame after", w=72),
                self._bar,
                h=56,
            ),
        )

    def _hold(self, at: int) -> None:
        self._next.cancel()
        self._at = min(max(at, 0), len(self._clip) - 1)
        self._picture.see(unpacked(self._clip[self._at]))
        self._bar.show((self._at + 1) / len(self._clip))

    def _play(self, at: int) -> None:
        self._hold(at)
        if at + 1 < len(self._clip):
            self._next.timeout = _SLOWER * (self._clip[at + 1].t - self._clip[at].t)
            self._next()
