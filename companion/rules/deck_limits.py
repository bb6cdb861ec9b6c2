"""How many of each sort of piece a deck takes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from companion.common.messages import Message, Words, counted, listed, say
from companion.rules.pieces import (
    AbilityCard,
    Bakugan,
    GateCard,
    Piece,
    Player,
    SupportKind,
    SupportPiece,
    kind_called,
    plain,
)

TRAPS, NANO = (SupportKind.TRAP,), (SupportKind.BAKUNANO,)
MOST_SPECIAL = 1  # Special Ability cards among the gates of a deck that scores HSP.


@dataclass(frozen=True)
class Limit:
    """Room for pieces of one class, and perhaps only of some `kinds`. With no `most`, any number fit."""

    piece: type
    least: int = 0
    most: int | None = None
    kinds: tuple[str, ...] = ()

    def takes(self, piece: Piece) -> bool:
        return isinstance(piece, self.piece) and (
            not self.kinds or plain(getattr(piece, "kind", "")) in self.kinds
        )

    def held_by(self, player: Player) -> int:
        if not self.kinds and self.piece in (GateCard, AbilityCard):
            return player.gate_count if self.piece is GateCard else player.ability_count
        pieces: list[Piece] = [*player.bakugan, *player.gates, *player.abilities, *player.support]
        return sum(map(self.takes, pieces))

    def exceeded_by(self, player: Player) -> bool:
        return self.most is not None and self.held_by(player) > self.most

    def pieces(self, count: int) -> Message:
        """That many of them."""
        return say("{count} {pieces}", count=count, pieces=self.noun(count))

    def noun(self, count: int = 1) -> Words:
        kind = kind_called(self.kinds[0]) if self.kinds else ""
        if self.piece is Bakugan or self.kinds == NANO:
            return "BakuNano" if self.kinds else "Bakugan"
        if self.piece is GateCard:
            gates = counted("{kind} gate", "{kind} gates", count, kind=kind)
            return gates if kind else counted("Gate Card", "Gate Cards", count)
        if self.piece is AbilityCard:
            cards = counted("Ability Card", "Ability Cards", count)
            return say("{kinds} {noun}", kinds=kind, noun=cards) if kind else cards
        if self.kinds == TRAPS:
            return counted("Trap", "Traps", count)
        if SupportKind.BAKUNANO in self.kinds:
            return listed(("Battle Gear", "BakuNano"))
        return counted("support piece", "support pieces", count)


def all_but(kinds: Sequence[SupportKind]) -> tuple[str, ...]:
    return tuple(kind for kind in SupportKind if kind not in kinds)


def plain_limits(least: int, most: int | None) -> tuple[Limit, ...]:
    """For a game that does not go by the cards' colours."""
    return (
        Limit(Bakugan, least, most),
        Limit(GateCard, least, most),
        Limit(AbilityCard),
        Limit(SupportPiece, 0, most, TRAPS),
        Limit(SupportPiece, 0, most, all_but(TRAPS)),
    )


def too_many(player: Player, limits: Iterable[Limit]) -> Iterator[Message]:
    for limit in limits:
        if limit.exceeded_by(player):
            pieces = limit.pieces(limit.held_by(player))
            yield say(
                "{player} has {pieces}, and room for {most}",
                player=player.name,
                pieces=pieces,
                most=limit.most,
            )
