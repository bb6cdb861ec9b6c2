"""Taking a piece's photo, or choosing one, and what is seen in it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.catalogue import Card
from companion.collection import Memory, Sort
from companion.collection.scans import proposed
from companion.common.errors import InputError
from companion.common.messages import say
from companion.rules import Attribute, Bakugan
from companion.rules.pieces import Piece
from companion.ui.files import choose_file
from companion.ui.kit import Busy, Button, Column, MenuEntry, PictureView, Sheet, Shell, Text, look
from companion.ui.rig.saved_cameras import camera_opener
from companion.ui.viewfinder import Viewfinder
from models.pictures import Picture, read_picture
from vision.detection.detector import Detector
from vision.detection.identifying import identify, portrait
from vision.recognition.scanning.reading import scan
from vision.sources import Source
from vision.sources.files import PICTURE_ENDINGS


class Seen(NamedTuple):
    photo: Picture
    piece: Piece | None = None
    doubtful: frozenset[str] = frozenset()


def photo_entries(app: Shell, sort: Sort, done: Callable[[Seen], object]) -> list[MenuEntry]:
    """The ways to a photo, for a menu."""

    def study(photo: Callable[[], Picture]) -> None:
        app.in_background(
            lambda: _seen(photo(), sort, Memory(app.store).known_cards()), done, Busy(app, say("Looking..."))
        )

    entries: list[MenuEntry] = []
    if opener := camera_opener(app):
        snap = partial(app.show, SnapSheet(app, opener, lambda photo: study(lambda: photo)))
        entries.append((say("Show it to the camera"), snap, {"icon": "camera", "colour": look.GOLD}))
    choose = partial(
        choose_file,
        app,
        say("Which photo?"),
        PICTURE_ENDINGS,
        lambda path: study(partial(read_picture, path)),
    )
    return [*entries, (say("From a photo"), choose, {"icon": "photo"})]


def _seen(photo: Picture, sort: Sort, known: Sequence[Card]) -> Seen:
    if sort.is_card:
        reading = scan(photo)
        return Seen(reading.face, proposed(reading, sort, known), reading.doubtful)
    if sort is Sort.SUPPORT:
        return Seen(photo)
    if not (toy := identify(photo, Detector())):
        raise InputError(say("No Bakugan was found. Stand it open in the middle of the picture, close up."))
    return Seen(portrait(photo, toy), Bakugan("Bakugan", Attribute(toy.attribute), 0))


class SnapSheet(Sheet):
    title = say("Hold it close, in the middle")
    wanted = (820, 700)

    def __init__(self, app: Shell, opener: Callable[[], Source], taken: Callable[[Picture], object]) -> None:
        super().__init__(app)
        self._opener, self._taken = opener, taken

    def enter(self) -> None:
        self.finder = Viewfinder(self._opener)
        self._ticking = Clock.schedule_interval(lambda _: self._tick(), 1 / 15)

    def leave(self) -> None:
        self._ticking.cancel()
        self.finder.stop()

    def build(self) -> Widget:
        self._picture, self._trouble = PictureView(), Text("", 17, look.RED, h=40)
        self._tick()
        return Column(
            self._picture,
            self._trouble,
            Button(say("Snap"), self._snap, look.GOLD, icon="camera", size=30, h=70),
            gap=4,
        )

    def _tick(self) -> None:
        self._trouble.show(self.finder.trouble)
        if frame := self.finder.frame:
            self._picture.show(frame.picture)

    def _snap(self) -> None:
        if (frame := self.finder.frame) and not frame.stale:
            self.finish(self._taken, frame.picture)
