"""Many cards at once: shown to the camera one after another, or laid out in one photo."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.collection import Collection, Sort
from companion.collection.pile import Pile, Scanned
from companion.common.messages import counted, say
from companion.ui.collection.piece import PieceSheet
from companion.ui.files import choose_file
from companion.ui.kit import (
    Busy,
    Button,
    Column,
    Grid,
    Likeness,
    Menu,
    MenuEntry,
    Page,
    PictureView,
    Row,
    Scroll,
    Shell,
    Text,
    Tile,
    look,
)
from companion.ui.rig.saved_cameras import camera_opener
from companion.ui.viewfinder import Viewfinder
from models.pictures import read_picture
from vision.recognition.scanning.reading import scan_all
from vision.sources import Source
from vision.sources.files import PICTURE_ENDINGS

_MOST_SHOWN = 48


def offer_a_pile(app: Shell, sort: Sort) -> None:
    def read(path: Path) -> Pile:
        pile = Pile(Collection(app.store), sort)
        pile.add(scan_all(read_picture(path)))
        return pile

    def from_photo(path: Path) -> None:
        app.in_background(
            partial(read, path), lambda pile: app.open(PilePage(app, pile)), Busy(app, say("Reading..."))
        )

    choose = partial(choose_file, app, say("Which photo?"), PICTURE_ENDINGS, from_photo)
    entries: list[MenuEntry] = [
        (say("One photo of many"), choose, {"icon": "photo", "note": say("laid out apart")})
    ]
    if opener := camera_opener(app):
        show = partial(app.open, PilePage(app, Pile(Collection(app.store), sort), opener))
        entries.insert(0, (say("One after another"), show, {"icon": "camera", "colour": look.GOLD}))
    app.show(Menu(app, say("A pile of cards"), entries))


class PilePage(Page):
    """Leaving it keeps the cards that were read for sure, so that no work is lost."""

    title = say("A pile of cards")

    def __init__(self, app: Shell, pile: Pile, opener: Callable[[], Source] | None = None) -> None:
        super().__init__(app)
        self._pile, self._opener = pile, opener
        self._finder: Viewfinder | None = None
        self._picture, self._hint = PictureView(), Text("")
        self._looking = False
        self._drawn: list[Scanned] = []

    def enter(self) -> None:
        self._finder = Viewfinder(self._opener) if self._opener else None
        self._ticking = Clock.schedule_interval(lambda _: self._tick(), 1 / 15)

    def leave(self) -> None:
        self._ticking.cancel()
        if self._finder:
            self._finder.stop()
        self.app.attempt(self._pile.keep)

    def build(self) -> Widget:
        self._drawn = cards = list(self._pile.cards)
        sure = sum(each.sure for each in cards)
        tiles = [
            self._tile(each) for each in sorted(cards, key=lambda each: not each.sure)[::-1][:_MOST_SHOWN]
        ]
        columns = 4 if look.portrait() or self._finder else 7
        said = counted("{count} card read", "{count} cards read", sure)
        if sure < len(cards):
            said = say("{read}, and {count} to check", read=said, count=len(cards) - sure)
        done = Button(
            say("Keep {sure}", sure=sure), self.back, look.GREEN, icon="tick", name="Keep", size=26, w=190
        )
        listed = Column(
            Scroll(Grid(tiles, columns, row=216, gap=6)), Row(Text(said, 22), done, h=62), grow=1.5
        )
        if not self._finder:
            return listed
        self._picture, self._hint = PictureView(), Text("", 20, look.GOLD, h=56)
        return (Column if look.portrait() else Row)(Column(self._picture, self._hint), listed)

    def _tile(self, each: Scanned) -> Tile:
        words = Text(
            say("Read") if each.sure else say("Check it"), 16, look.GREEN if each.sure else look.GOLD, h=20
        )
        likeness = Likeness(each.card, each.reading.face)
        rim = None if each.sure else look.GOLD
        return Tile(each.card.name, partial(self._choose, each), likeness, words, rim=rim, pad=4, gap=2)

    def _choose(self, each: Scanned) -> None:
        def drop() -> None:
            self._pile.cards = [other for other in self._pile.cards if other is not each]
            self.refresh()

        def check() -> None:
            drop()
            self.app.show(PieceSheet(self.app, each.card, None, each.reading.face, each.reading.doubtful))

        if each.sure:
            self.app.show(
                Menu(self.app, each.card.name, [(say("Put it right"), check), (say("Leave it out"), drop)])
            )
        else:
            check()

    def _tick(self) -> None:
        if not (finder := self._finder):
            return
        self._hint.show(finder.trouble or say("Hold each card up until it shows here, and then the next"))
        if (frame := finder.frame) and not frame.stale:
            self._picture.show(frame.picture)
            if not (self._looking or self.app.sheets):
                self._looking = True
                self.app.in_background(partial(self._pile.look, frame.picture), self._looked)

    def _looked(self, _: None) -> None:
        self._looking = False
        if self._pile.cards != self._drawn and self in self.app.pages[-1:]:
            self.app.sounds.play("card")
            self.refresh()
