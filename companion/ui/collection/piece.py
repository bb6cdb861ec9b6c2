"""Adding one piece to the collection, or correcting it. Nothing is stored until Save."""

from collections.abc import Collection as Names
from functools import partial

from kivy.uix.widget import Widget

from companion.collection import Collection, Item
from companion.rules import Bakugan
from companion.rules.pieces import Piece
from companion.ui.collection.form import Form
from companion.ui.collection.photos import Seen, photo_entries
from companion.ui.kit import Button, Confirm, Menu, NumberSheet, Shell, look
from models.pictures import Picture


class PieceSheet(Form):
    """With no `item`, the piece is new."""

    def __init__(
        self,
        app: Shell,
        piece: Piece,
        item: Item | None = None,
        photo: Picture | None = None,
        doubtful: Names[str] = (),
    ) -> None:
        self._collection = Collection(app.store)
        self._stored = self._collection.looks.portrait(item.id) if item else None
        super().__init__(app, piece, self._stored if photo is None else photo, doubtful)
        self._item, self._copies, self._scanned = item, item.copies if item else 1, photo is not None
        self.title = "Is this right?" if self._scanned else f"{'Your' if item else 'A new'} {self.sort.label}"

    def actions(self) -> list[Widget]:
        app = self.app

        def photograph() -> None:
            app.show(Menu(app, "Its photo", photo_entries(app, self.sort, self._photographed)))

        buttons = [Button("", photograph, icon="camera", name="Its photo", w=56)]
        if self._item:
            text = (
                f"{self._item.piece.name} leaves the collection and its decks, and its photos are forgotten."
            )
            confirm = Confirm(app, "Remove it?", text, "Remove", self._remove)
            buttons.append(Button("", partial(app.show, confirm), look.RED, icon="bin", name="Remove", w=56))
        return list(buttons)

    def foot(self) -> list[Widget]:
        ask = partial(
            self.app.show, NumberSheet(self.app, "How many do you own?", self._count, self._copies, digits=3)
        )
        ready = not isinstance(self.piece, Bakugan) or self.piece.g
        return [
            Button(f"You own {self._copies}", ask, name="Owned"),
            Button("Save", self._save if ready else None, look.GREEN, icon="tick", size=28),
        ]

    def _photographed(self, seen: Seen) -> None:
        self.photo, self._scanned = seen.photo, True
        self.refresh()

    def _count(self, copies: int) -> None:
        self._copies = max(copies, 1)
        self.refresh()

    def _save(self) -> None:
        collection, photo, scan = self._collection, self.photo, self._scanned and self.sort.is_card
        with self.app.store.writing():
            if self._item:
                item = collection.put(self.piece, self._copies, self._item.id)
            elif scan and (owned := collection.find(self.piece)):
                item = owned  # It is scanned for its picture, and is not a second copy.
            else:
                item = collection.add(self.piece, self._copies)
            if photo is not None and photo is not self._stored:
                (collection.looks.add_scan if scan else collection.looks.set_portrait)(item.id, photo)
        self.finish(self.app.page.refresh)

    def _remove(self) -> None:
        assert self._item
        self._collection.remove(self._item)
        self.finish(self.app.page.refresh)
