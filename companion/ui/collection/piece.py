"""Adding one piece to the collection, or correcting it. Nothing is stored until Save."""

from collections.abc import Collection as Names
from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from companion.collection import Collection, Item, Sort
from companion.collection.own_columns import Own, changed
from companion.common.messages import say
from companion.rules import Bakugan
from companion.rules.pieces import Detail, Piece
from companion.ui.collection.form import Form
from companion.ui.collection.notes import NotesSheet, notes_tile
from companion.ui.collection.photos import Seen, photo_entries
from companion.ui.kit import Button, Confirm, Menu, NumberSheet, Shell, look
from models.pictures import Picture

NEW = dict(
    zip(
        Sort,
        (say("A new Bakugan"), say("A new Gate Card"), say("A new Ability Card"), say("A new Support piece")),
        strict=True,
    )
)
_OWN = dict(
    zip(
        Sort,
        (say("Your Bakugan"), say("Your Gate Card"), say("Your Ability Card"), say("Your Support piece")),
        strict=True,
    )
)


class PieceSheet(Form):
    """With no `item`, the piece is new."""

    def __init__(
        self,
        app: Shell,
        piece: Piece,
        item: Item | None = None,
        photo: Picture | None = None,
        doubtful: Names[str] = (),
        *,
        wanted: bool = False,
    ) -> None:
        self._collection = Collection(app.store)
        self._stored = self._collection.looks.portrait(item.id) if item else None
        super().__init__(app, piece, self._stored if photo is None else photo, doubtful)
        self._item, self._copies, self._scanned = (
            item,
            item.owned if item else int(not wanted),
            photo is not None,
        )
        self._own = item.own if item else {}
        self.title = say("Is this right?") if self._scanned else (_OWN if item else NEW)[self.sort]

    def actions(self) -> list[Widget]:
        app = self.app

        def photograph() -> None:
            app.show(Menu(app, say("Its photo"), photo_entries(app, self.sort, self._photographed)))

        buttons = [Button("", photograph, icon="camera", name="Its photo", w=56)]
        if self._item:
            text = say(
                "{name} leaves the collection and its decks, and its photos are forgotten.",
                name=self._item.piece.name,
            )
            confirm = Confirm(app, say("Remove it?"), text, say("Remove"), self._remove)
            buttons.append(Button("", partial(app.show, confirm), look.RED, icon="bin", name="Remove", w=56))
        return list(buttons)

    def below_picture(self) -> Widget:
        return notes_tile(self._own, lambda: self.app.show(NotesSheet(self.app, self._own, self._note)))

    def foot(self) -> list[Widget]:
        ask = NumberSheet(self.app, say("How many do you own?"), self._count, self._copies, digits=3)
        owned = Button(
            say("You own {copies}", copies=self._copies), partial(self.app.show, ask), name="Owned"
        )
        got = Button(say("Got it!"), partial(self._count, 1), look.BLUE, note=say("on the wish list"))
        return [
            owned if self._copies else got,
            Button(say("Save"), self._save, look.GREEN, icon="tick", size=28),
        ]

    def _note(self, own: Own) -> None:
        self._own = own
        self.refresh()

    def _photographed(self, seen: Seen) -> None:
        self.photo, self._scanned = seen.photo, True
        self.refresh()

    def _count(self, copies: int) -> None:
        """With none, it goes on the wish list."""
        self._copies = copies
        self.refresh()

    def _save(self) -> None:
        collection, photo, scan = self._collection, self.photo, self._scanned and self.sort.is_card
        piece, copies, wanted = self.piece, max(self._copies, 1), not self._copies
        if isinstance(piece, Bakugan) and not piece.g:
            piece = replace(piece, unknown=piece.unknown | {Detail.G})
        with self.app.store.writing():
            if self._item:
                item = collection.put(piece, copies, self._item.id, wanted=wanted, own=self._own)
            elif scan and not wanted and (owned := collection.find(piece)):
                # It is scanned for its picture, and is not a second copy.
                item = collection.put(owned.piece, owned.copies, owned.id, own=changed(owned.own, self._own))
            else:
                item = collection.add(piece, copies, wanted=wanted, own=self._own)
            if photo is not None and photo is not self._stored:
                (collection.looks.add_scan if scan else collection.looks.set_portrait)(item.id, photo)
        self.finish(self.app.page.refresh)

    def _remove(self) -> None:
        assert self._item
        self._collection.remove(self._item)
        self.finish(self.app.page.refresh)
