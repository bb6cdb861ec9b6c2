"""Adding a piece: from the camera, a photo, the catalogue, or by hand."""

from functools import partial

from kivy.uix.widget import Widget

from companion.collection import Sort
from companion.common.messages import Words, say
from companion.rules import AbilityCard, Attribute, Bakugan, GateCard, SupportKind, SupportPiece
from companion.rules.pieces import Piece
from companion.ui.collection.catalogue import CataloguePage
from companion.ui.collection.photos import Seen, photo_entries
from companion.ui.collection.piece import NEW, PieceSheet
from companion.ui.collection.pile import offer_a_pile
from companion.ui.kit import Button, Column, Gap, Grid, Likeness, Menu, MenuEntry, Row, Shell, Text, look

_BLANK: dict[Sort, Piece] = {
    Sort.BAKUGAN: Bakugan("Bakugan", Attribute.PYRUS, 0),
    Sort.GATE: GateCard("Gate Card", unknown=frozenset(Attribute)),
    Sort.ABILITY: AbilityCard("Ability Card"),
    Sort.SUPPORT: SupportPiece("Support piece", SupportKind.TRAP),
}
_EXAMPLES: dict[Sort, list[Piece]] = {
    Sort.BAKUGAN: [Bakugan("Bakugan", each, 0) for each in Attribute],
    Sort.GATE: [GateCard("Gate Card", kind=kind) for kind in ("gold", "silver", "copper")],
    Sort.ABILITY: [AbilityCard("Ability Card", kind=kind) for kind in ("red", "blue", "green")],
    Sort.SUPPORT: [SupportPiece(kind.label, kind) for kind in SupportKind],
}


def offer_to_add(app: Shell, sort: Sort) -> None:
    app.show(Menu(app, NEW[sort], _ways(app, sort)))


def add_buttons(app: Shell, sort: Sort, words: Words) -> Widget:
    """What stands on a shelf that is empty."""
    buttons = [Button(text, action, **options) for text, action, options in _ways(app, sort)]
    examples = Row(Gap(), *(Likeness(piece, w=84) for piece in _EXAMPLES[sort]), Gap(), h=124)
    return Column(
        Gap(),
        examples,
        Grid(buttons, 3 if len(buttons) % 2 else 2, row=110, w=600),
        Text(words, 21, look.DIM, h=56),
        Gap(),
        gap=16,
    )


def _ways(app: Shell, sort: Sort) -> list[MenuEntry]:
    def confirm(seen: Seen) -> None:
        app.show(PieceSheet(app, seen.piece or _BLANK[sort], None, seen.photo, seen.doubtful))

    ways = photo_entries(app, sort, confirm)
    if sort.is_card:
        ways.append(
            (say("A whole pile"), partial(offer_a_pile, app, sort), {"icon": "cards", "colour": look.GREEN})
        )
        ways.append(
            (
                say("From the catalogue"),
                lambda: app.open(CataloguePage(app, sort)),
                {"icon": "book", "colour": look.BLUE},
            )
        )
    return [*ways, (say("Type it in"), lambda: app.show(PieceSheet(app, _BLANK[sort])), {"icon": "pencil"})]
