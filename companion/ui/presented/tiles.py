"""Cards to pick from."""

from companion.presenter.sheets import PieceChoice
from companion.ui.kit import Bonuses, Column, Likeness, PictureView, Row, Text, Tile, colour_of, look
from companion.ui.presented.sender import Sender


def card_tile(sender: Sender, tile: PieceChoice) -> Tile:
    control, card, photo = tile.control, tile.piece, sender.picture(tile.piece.photo)
    about = Text(control.note, 14, look.DIM, h=16) if control.note else None
    words = Column(Text(card.name, 17, display=True), about, gap=0)
    return Tile(
        card.name,
        sender.action(control),
        Row(None if photo is None else PictureView(photo, w=30), words, gap=2, h=46),
        Bonuses(card, 2) if card.amounts else Likeness(card, w=56),
        colour=look.mix(look.WELL, colour_of(card), 0.2),
        rim=colour_of(card),
        pad=5,
        gap=1,
    )


def play_tile(sender: Sender, tile: PieceChoice) -> Tile:
    control, piece = tile.control, tile.piece
    return Tile(
        piece.name,
        sender.action(control),
        Likeness(piece, sender.picture(piece.photo), w=60),
        Column(
            Text(
                piece.name, 23, look.WHITE if control.enabled else look.DIM, align="left", display=True, h=28
            ),
            Text(control.note, 16, look.DIM, align="left"),
            gap=0,
        ),
        orientation="horizontal",
        colour=look.WELL,
        rim=colour_of(piece) if control.enabled else None,
        pad=8,
    )
