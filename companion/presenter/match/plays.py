"""Playing an Ability Card or a support piece. On a shared screen it is told by its colour or its name."""

from functools import partial

from companion.common.messages import Words, say
from companion.presenter.match.card_search import CardFinder
from companion.presenter.match.moves import Moves
from companion.presenter.offers import Item, Offers, item
from companion.presenter.pieces import ABILITY_ICONS, piece_view
from companion.presenter.printed_numbers import BOOST, ask_printed
from companion.presenter.sheets import PieceChoice, PlayForm
from companion.presenter.views import Control, Tone
from companion.rules import Attribute, Play, SupportKind
from companion.rules.effects.wording import card_text
from companion.rules.flow.playing import Playable, playable
from companion.rules.naming import named
from companion.rules.pieces import AbilityCard, SupportPiece, called, plain

_COLOURS = {"red": say("Red card"), "blue": say("Blue card"), "green": say("Green card")}


def offer_plays(moves: Moves, seat: int) -> None:
    title = say("What has {player} played?", player=moves.game.seats[seat].name)
    moves.screen.show(title, _Plays(moves, seat).body)


def hand(offers: Offers, moves: Moves) -> tuple[PieceChoice, ...]:
    return () if moves.viewer.seat is None else _Plays(moves, moves.viewer.seat).tiles(offers)


class _Plays:
    def __init__(self, moves: Moves, seat: int) -> None:
        self._moves, self._seat = moves, moves.game.seats[seat]
        self._held, self._seen = playable(moves.game, seat), moves.viewer.seen_of(moves.game, seat)
        self._whole_hand = moves.viewer.owns(seat)

    def body(self, offers: Offers) -> PlayForm:
        moves, seat = self._moves, self._seat
        coloured = not self._whole_hand and any(
            plain(card.kind) in _COLOURS for card in seat.player.abilities
        )
        boost = not moves.refusal(Play(seat.name, AbilityCard.boost(0)))
        ask = partial(
            ask_printed, moves.screen, say("How much G?"), BOOST, lambda g: self._play(AbilityCard.boost(g))
        )
        which = (
            partial(moves.screen.menu, say("Which piece?"), support) if (support := self._support()) else None
        )
        return PlayForm(
            tuple(self._colour(offers, kind) for kind in _COLOURS if coloured),
            self.tiles(offers),
            (
                offers(
                    "boost", say("A boost"), ask if boost else None, tone=Tone.MAIN, note=say("type its G")
                ),
                offers("find", say("Find a card"), self._find, note=say("by name or number")),
                offers("support", say("Support"), which, note="Trap, Gear, Nano"),
            ),
        )

    def tiles(self, offers: Offers) -> tuple[PieceChoice, ...]:
        return tuple(self._tile(offers, n, piece) for n, piece in enumerate(self._seen))

    def _colour(self, offers: Offers, kind: str) -> Control:
        """All three are always on offer, whichever are left."""
        cards = [card for card in self._seat.abilities if plain(card.kind) == kind]
        act = partial(self._play, cards[0]) if len(cards) == 1 else self._find
        return offers(f"colour/{kind}", _COLOURS[kind], act, tone=kind, icon=ABILITY_ICONS[kind])

    def _tile(self, offers: Offers, number: int, piece: Playable) -> PieceChoice:
        refusal = self._moves.refusal(self._move(piece))
        play = None if refusal else partial(self._play, piece)
        control = offers(f"piece/{number}", called(piece.name), play, note=refusal or _about(piece))
        return PieceChoice(control, piece_view(piece, offers.picture(self._moves.match.photos.of(piece))))

    def _move(self, piece: Playable) -> Play:
        return Play(self._seat.name, named(piece, self._held) if piece in self._held else piece)

    def _play(self, piece: Playable) -> None:
        self._moves.make(self._move(piece))

    def _find(self) -> None:
        CardFinder(self._moves, AbilityCard, self._play, self._seat.abilities)

    def _support(self) -> list[Item]:
        """Pieces that the deck does not list. The game asks for their G, and a Trap's attribute."""
        pieces = (
            SupportPiece(k.label, k, inside=tuple(Attribute) * (k is SupportKind.TRAP)) for k in SupportKind
        )
        return [
            item(piece.kind, piece.name, partial(self._play, piece))
            for piece in pieces
            if not self._moves.refusal(Play(self._seat.name, piece))
        ]


def _about(piece: Playable) -> Words:
    if isinstance(piece, SupportPiece):
        return piece.kind.label + (f", +{piece.g} G" if piece.g else "")
    amounts = set(piece.bonus.values())
    if len(piece.bonus) == len(Attribute) and len(amounts) == 1:
        return card_text(piece) or f"{amounts.pop():+} G"
    return card_text(piece) or ", ".join(f"{each.title()} {g:+}" for each, g in piece.bonus.items() if g)
