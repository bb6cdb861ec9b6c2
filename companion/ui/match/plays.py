"""Playing an Ability Card or a support piece. The screen is shared, so it never lists a hand."""

from collections.abc import Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.rules import AbilityCard, Attribute, Play, SupportKind, SupportPiece
from companion.rules.flow.playing import Playable, playable
from companion.rules.naming import named
from companion.rules.pieces import plain
from companion.ui.kit import (
    Button,
    Column,
    Grid,
    Likeness,
    Menu,
    Row,
    Scroll,
    Sheet,
    Text,
    Tile,
    colour_of,
    look,
)
from companion.ui.kit.buttons import Action
from companion.ui.kit.pieces import ABILITY_ICONS
from companion.ui.match.card_search import FindSheet
from companion.ui.match.controls import Controls
from companion.ui.match.printed_numbers import BOOST, PrintedSheet


class PlaySheet(Sheet):
    """A card is told by its colour or its name, once its player has put it on the table."""

    def __init__(self, controls: Controls, seat: int) -> None:
        super().__init__(controls.app)
        self._controls, self._seat = controls, controls.game.seats[seat]
        self._held = playable(controls.game, seat)
        self.title = f"What has {self._seat.name} played?"

    def build(self) -> Widget:
        seat, held = self._seat, self._held
        # A card that may be played again is no secret once it has been seen.
        seen = () if self._controls.game.book.spends_abilities else seat.spent
        secret = [card for card in seat.abilities if card in seat.player.abilities and card not in seen]
        tiles = [self._tile(piece) for n, piece in enumerate(held) if piece not in (*secret, *held[:n])]
        coloured = any(plain(card.kind) in look.ABILITIES for card in seat.player.abilities)
        columns = 1 if look.portrait() else 2
        self.wanted = (860, 176 + 160 * coloured + 106 * -(-len(tiles) // columns))
        boost = not self._controls.refusal(Play(seat.name, _boost(0)))
        support = self._support()
        which = partial(self.finish, self.app.show, Menu(self.app, "Which piece?", support))
        return Column(
            Row(*map(self._colour, look.ABILITIES), h=150) if coloured else None,
            Scroll(Grid(tiles, columns, row=96)) if tiles else None,
            Row(
                Button(
                    "A boost",
                    partial(self.finish, self._ask_boost) if boost else None,
                    look.GOLD,
                    note="type its G",
                ),
                Button("Find a card", partial(self.finish, self._find), note="by name or number"),
                Button("Support", which if support else None, note="Trap, Gear, Nano"),
                h=70,
            ),
        )

    def _colour(self, kind: str) -> Button:
        """All three are always on offer, whichever are left."""
        cards = [card for card in self._seat.abilities if plain(card.kind) == kind]
        act = partial(self._play, cards[0]) if len(cards) == 1 else self._find
        return Button(
            f"{kind.title()} card",
            partial(self.finish, act),
            look.ABILITIES[kind],
            icon=ABILITY_ICONS[kind],
            size=24,
        )

    def _tile(self, piece: Playable) -> Tile:
        refusal = self._controls.refusal(self._move(piece))
        return Tile(
            piece.name,
            None if refusal else partial(self.finish, self._play, piece),
            Likeness(piece, self._controls.photos.of(piece), w=60),
            Column(
                Text(piece.name, 23, look.DIM if refusal else look.WHITE, align="left", display=True, h=28),
                Text(refusal or _about(piece), 16, look.DIM, align="left"),
                gap=0,
            ),
            orientation="horizontal",
            colour=look.WELL,
            rim=None if refusal else colour_of(piece),
            pad=8,
        )

    def _move(self, piece: Playable) -> Play:
        return Play(self._seat.name, named(piece, self._held) if piece in self._held else piece)

    def _play(self, piece: Playable) -> None:
        self._controls.make(self._move(piece))

    def _ask_boost(self) -> None:
        self.app.show(PrintedSheet(self.app, "How much G?", BOOST, lambda g: self._play(_boost(g))))

    def _find(self) -> None:
        self.app.show(FindSheet(self.app, AbilityCard, self._play, self._seat.abilities))

    def _support(self) -> Sequence[tuple[str, Action]]:
        """Pieces that the deck does not list. The game asks for their G, and a Trap's attribute."""
        pieces = (
            SupportPiece(kind.label, kind, inside=tuple(Attribute) * (kind is SupportKind.TRAP))
            for kind in SupportKind
        )
        return [
            (piece.name, partial(self._play, piece))
            for piece in pieces
            if not self._controls.refusal(Play(self._seat.name, piece))
        ]


def _boost(g: int) -> AbilityCard:
    return AbilityCard(f"Ability {g:+}", dict.fromkeys(Attribute, g))


def _about(piece: Playable) -> str:
    if isinstance(piece, SupportPiece):
        return piece.kind.label + (f", +{piece.g} G" if piece.g else "")
    amounts = set(piece.bonus.values())
    if len(piece.bonus) == len(Attribute) and len(amounts) == 1:
        return piece.text or f"{amounts.pop():+} G"
    return piece.text or ", ".join(f"{attribute.title()} {g:+}" for attribute, g in piece.bonus.items() if g)
