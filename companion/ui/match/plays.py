"""Playing an Ability Card or a support piece."""

from collections.abc import Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.rules import AbilityCard, Attribute, Play, SupportKind, SupportPiece
from companion.rules.flow.playing import playable
from companion.rules.naming import named
from companion.ui.kit import (
    Button,
    Column,
    Grid,
    Icon,
    Menu,
    NumberSheet,
    Row,
    Scroll,
    Sheet,
    Text,
    Tile,
    look,
)
from companion.ui.kit.buttons import Action
from companion.ui.match.choices import USUAL_G
from companion.ui.match.controls import Controls
from companion.ui.match.finding import FindSheet

_KINDS = {"red": look.RED, "blue": look.BLUE, "green": look.GREEN}


class PlaySheet(Sheet):
    """It shows what a player holds, so it opens only when they ask."""

    def __init__(self, controls: Controls, seat: int) -> None:
        super().__init__(controls.app)
        self._controls, self._seat, self._name = controls, seat, controls.game.seats[seat].name
        self.title = f"{self._name} plays"

    def build(self) -> Widget:
        held = playable(self._controls.game, self._seat)
        tiles = [self._tile(piece, held) for n, piece in enumerate(held) if piece not in held[:n]]
        columns = 1 if look.portrait() else 2
        self.wanted = (860, 176 + 106 * -(-len(tiles) // columns))
        boost = not self._controls.refusal(Play(self._name, _boost(0)))
        support = self._support()
        return Column(
            Scroll(Grid(tiles, columns, row=96)) if tiles else None,
            Row(
                Button(
                    "A boost",
                    partial(self.finish, self._ask_boost) if boost else None,
                    look.GOLD,
                    note="type its G",
                ),
                Button("Find a card", partial(self.finish, self._find), note="by name or number"),
                Button(
                    "Support",
                    partial(self.finish, self.app.show, Menu(self.app, "Which piece?", support))
                    if support
                    else None,
                    note="Trap, Gear, Nano",
                ),
                h=70,
            ),
        )

    def _tile(self, piece: AbilityCard | SupportPiece, held: Sequence[AbilityCard | SupportPiece]) -> Tile:
        move = Play(self._name, named(piece, held))
        refusal = self._controls.refusal(move)
        colour = look.SLATE if refusal else _KINDS.get(piece.kind, look.GOLD)
        return Tile(
            piece.name,
            None if refusal else partial(self.finish, self._controls.make, move),
            Icon("card" if isinstance(piece, AbilityCard) else "bolt", colour, 44),
            Column(
                Text(piece.name, 23, look.DIM if refusal else look.WHITE, align="left", display=True, h=28),
                Text(refusal or _about(piece), 16, look.DIM, align="left"),
                gap=0,
            ),
            orientation="horizontal",
            colour=look.WELL,
            rim=None if refusal else colour,
            pad=8,
        )

    def _play(self, piece: AbilityCard | SupportPiece) -> None:
        self._controls.make(Play(self._name, piece))

    def _ask_boost(self) -> None:
        self.app.show(
            NumberSheet(
                self.app,
                "How much G?",
                lambda g: self._play(_boost(g)),
                usual=USUAL_G[1:],
                signed=True,
                unit="G",
            )
        )

    def _find(self) -> None:
        self.app.show(FindSheet(self.app, AbilityCard, self._play))

    def _support(self) -> list[tuple[str, Action]]:
        """Pieces that the deck does not list. The game asks for their G, and a Trap's attribute."""
        pieces = (
            SupportPiece(kind.label, kind, inside=tuple(Attribute) * (kind is SupportKind.TRAP))
            for kind in SupportKind
        )
        return [
            (piece.name, partial(self._play, piece))
            for piece in pieces
            if not self._controls.refusal(Play(self._name, piece))
        ]


def _boost(g: int) -> AbilityCard:
    return AbilityCard(f"Ability {g:+}", dict.fromkeys(Attribute, g))


def _about(piece: AbilityCard | SupportPiece) -> str:
    if isinstance(piece, SupportPiece):
        return piece.kind.label + (f", +{piece.g} G" if piece.g else "")
    return piece.text or ", ".join(f"{attribute.title()} {g:+}" for attribute, g in piece.bonus.items() if g)
