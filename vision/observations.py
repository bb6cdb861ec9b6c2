"""What a sensor reports: plain data in table millimetres, with its doubt. It names no rule and no player."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from calibration.outline import Outline
from calibration.rig import Point
from models.pictures import Picture

SURE = 0.9  # The probability from which `bakuref watch` prints a call as sure.


class Kind(StrEnum):
    CARD_LAID = "card_laid"  # Also one that was there all along, and is found only now.
    CARD_FLIPPED = "card_flipped"
    CARD_TAKEN = "card_taken"  # Also a phantom that has gone away.
    CARD_SHOWN = "card_shown"  # A face, read in a hand or on a won pile.
    STAND = "stand"  # A rolled ball at rest on a card, open or closed.
    MISS = "miss"
    KNOCKED_OFF = "knocked_off"  # Always followed by the stand or miss that did it.
    PLACED = "placed"  # A toy came onto a card with no roll seen.
    OPENED = "opened"  # A ball that was called closed has opened after all.
    VIEW_LOST = "view_lost"
    VIEW_FOUND = "view_found"
    VIEW_DOUBTED = "view_doubted"  # Something cannot be explained, so calls go on but are not sure.
    VIEW_TRUSTED = "view_trusted"
    AT_REST = "at_rest"  # The whole table, once every call about its last change has been made.


@dataclass(frozen=True)
class CardAtRest:
    id: int  # Stays with a card however it is shoved. One that is lifted and put back may get another.
    outline: Outline
    face_up: float = 0.0  # The probability.
    chance: float = 1.0  # That it is a card at all.
    hidden: bool = False  # Under a hand, so that it and its toys are as they were last seen.
    piled: bool = False  # Put down away from the game, as on a won pile.

    @property
    def centre(self) -> Point:
        return self.outline.x, self.outline.y


@dataclass(frozen=True)
class ToyAtRest:
    at: Point  # Where it touches the table.
    on_cards: Mapping[int, float]  # The probability of each card; what is left over is the bare table's.
    open: float  # The probability.
    colours: Mapping[str, float]  # The probability of each attribute.
    chance: float = 1.0  # That it is a toy at all.
    error_mm: float = 3.0  # One standard deviation of `at`.

    @property
    def card_id(self) -> int | None:
        return likeliest_card(self.on_cards)

    @property
    def attribute(self) -> str | None:
        return likeliest_attribute(self.colours)


@dataclass(frozen=True)
class Layout:
    """All that is seen to lie on the field."""

    cards: tuple[CardAtRest, ...] = ()
    toys: tuple[ToyAtRest, ...] = ()


@dataclass(frozen=True)
class Observation:
    t: float
    kind: Kind
    chance: float = 1.0  # That the thing happened: for a stand or a miss, that a ball was rolled.
    at: Point | None = None  # A card's centre, or where a toy touches the table.
    error_mm: float = 3.0  # One standard deviation of `at`.
    card_id: int | None = None  # The card meant. For a face that is shown, the card it came from, if known.
    card: Point | None = None  # The centre of the card that a toy is on.
    # For a stand, a miss or a placing: the probability of each card. What is left over is a miss's.
    on_cards: Mapping[int, float] = field(default_factory=dict)
    open: float | None = None  # The probability, where the toy was seen at rest.
    colours: Mapping[str, float] = field(default_factory=dict)  # Empty from the mat.
    # The unit direction in which a roll set out, or in which the arm reached that moved a card or toy.
    heading: Point | None = None
    hidden_s: float = 0.0  # For how long a hand, or a lost view, hid the place just before.
    face_up: float = 0.0  # The probability that a card laid shows its face.
    touching: bool = True  # Whether a card laid shares a full side with another, or lies alone.
    piled: bool = False  # Whether a face that is shown has been put down away from the game.
    felt: bool = False  # It comes from the magnet mat.
    why: str = ""  # With VIEW_LOST and VIEW_DOUBTED, in the players' words.
    table: Layout | None = None  # With AT_REST.
    face: Picture | None = field(default=None, compare=False, repr=False)  # BGRA; clear where hidden.
    # A BGR square of CROP_MM round the call, and the same square before the change. AT_REST has the field.
    picture: Picture | None = field(default=None, compare=False, repr=False)
    behind: Picture | None = field(default=None, compare=False, repr=False)

    @property
    def attribute(self) -> str | None:
        return likeliest_attribute(self.colours)

    @property
    def is_open(self) -> bool | None:
        return None if self.open is None else self.open > 0.5

    @property
    def probability(self) -> float:
        """That the call is right as it is printed, its colour aside."""
        if self.kind is Kind.MISS:
            return self.chance * (1 - sum(self.on_cards.values()))
        if self.kind is Kind.STAND and self.card_id is not None:
            state = 1.0 if self.open is None else max(self.open, 1 - self.open)
            return self.chance * self.on_cards.get(self.card_id, 0) * state
        return self.chance

    @property
    def sure(self) -> bool:
        return self.probability >= SURE

    @property
    def is_call(self) -> bool:
        """Whether `bakuref watch` prints it."""
        return self.kind not in (Kind.AT_REST, Kind.CARD_SHOWN)

    def __str__(self) -> str:
        words = [self.kind.replace("_", " ")]
        if self.attribute:
            state = {True: "open ", False: "closed ", None: ""}[self.is_open]
            words.append(f"({state}{self.attribute.title()})")
        for name, point in (("at", self.at), ("on the card at", self.card)):
            if point:
                words.append(f"{name} {point[0]:.0f},{point[1]:.0f}")
        return " ".join(words) + f": {self.why}" * bool(self.why) + " - not sure" * (not self.sure)

    def fields(self) -> dict[str, object]:
        """The call as `bakuref watch --json` prints it."""
        given = {
            "t": round(self.t, 3),
            "event": self.kind.value,
            "at": self.at and [round(part, 1) for part in self.at],
            "card": self.card and [round(part, 1) for part in self.card],
            "open": self.is_open,
            "attribute": self.attribute,
            "sure": self.sure,
            "probability": round(self.probability, 3),
            "why": self.why or None,
        }
        return {key: value for key, value in given.items() if value is not None}


def likeliest_attribute(colours: Mapping[str, float]) -> str | None:
    return max(colours, key=colours.__getitem__, default=None)


def likeliest_card(on_cards: Mapping[int, float]) -> int | None:
    """None where the bare table is likelier than any card."""
    card = max(on_cards, key=on_cards.__getitem__, default=None)
    return card if card is not None and on_cards[card] >= 1 - sum(on_cards.values()) else None
