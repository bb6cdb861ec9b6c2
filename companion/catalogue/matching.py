"""The one matcher: from whatever is known of a card, be it read, photographed or typed, to which card it is.

Each clue gives every card its odds against a card that nobody has listed. So a misread digit is outvoted
by the rest, and a card in another language is known by its numbers.
"""

import math
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple, TypeVar

from companion import catalogue
from companion.catalogue import Card
from companion.rules import AbilityCard, Attribute, GateCard
from companion.rules.pieces import METALS, UNREAD, plain
from vision.recognition.verdict import Verdict

Chances = Mapping[int, float]  # Of each value. What is left over is for a number that could not be read.
_T = TypeVar("_T")

SURE = 0.99
FIRM = 0.96  # The chance from which a number is used with no question.
_OBJECTION = 0.15  # And from which it puts in doubt a listed number that is not half as likely.
_SURELY_NEW, _LEGIBLE = 0.9, 0.75
_WORTH_OFFERING, _WORTH_A_GUESS = 0.02, 0.3
_MOST_OFFERED = 4
# How many catalogue cards each is as likely as, before any clue.
_NEW, _IN_DECK, _KNOWN, _PICTURED = 80, 40, 8, 20
_SLIP = 0.03  # That a clear clue is wrong all the same, or the catalogue is.
_USUAL_BONUSES = range(-150, 401)  # Any other is likelier to be a slip of the reader's.
_USUAL_HSP = range(0, 1000, 50)
_ANY_BONUS, _ANY_HSP, _ANY_KIND = 1 / 22, 1 / 8, 1 / 4
_SET_NUMBER, _WHOLE_NAME = 7.0, 11.0  # Log odds.
_ABILITY_KINDS = ("red", "blue", "green")


@dataclass(frozen=True)
class Clues:
    titles: Mapping[str, float] = field(default_factory=dict)  # The chance that each line is its name.
    numbers: Collection[str] = ()  # What may be its set number.
    kinds: Mapping[str, float] = field(default_factory=dict)  # The chance of each colour of border.
    hsp: Chances = field(default_factory=dict)
    bonus: Mapping[Attribute, Chances] = field(default_factory=dict)
    doubles: str | None = None
    prose: bool = False  # It has text that says more than that.

    @classmethod
    def typed(cls, card: GateCard, *, with_hsp: bool) -> "Clues":
        """What has been said so far of a card that is being entered."""
        return cls(
            kinds={card.kind: 1.0} if card.kind in METALS else {},
            hsp={card.hsp: 1.0} if with_hsp else {},
            bonus={each: {card.bonus.get(each, 0): 1.0} for each in Attribute if each not in card.unknown},
        )


class Fit(NamedTuple):
    card: Card
    chance: float


def fits(
    clues: Clues,
    deck: Sequence[Card] = (),
    known: Sequence[Card] = (),
    pictured: Sequence[Card] = (),
    sorts: tuple[type[Card], ...] = (GateCard, AbilityCard),
) -> list[Fit]:
    """The likeliest first. The chance that is left over is that of a card which nobody has listed."""
    odds = [
        (card, math.log(weight * (_PICTURED if card in pictured else 1)) + _log_odds(card, clues))
        for card, weight in _candidates(deck, [*pictured, *known])
        if isinstance(card, sorts)
    ]
    whole = _NEW + sum(math.exp(each) for _, each in odds)
    return sorted((Fit(card, math.exp(each) / whole) for card, each in odds), key=lambda fit: -fit.chance)


def narrowed(clues: Clues, deck: Sequence[Card] = (), known: Sequence[Card] = ()) -> list[GateCard]:
    """The gates that agree with every typed clue: those of the deck, then known ones, then the rest."""
    found = (fit.card for fit in fits(clues, deck, known, sorts=(GateCard,)))
    agreeing = [card for card in found if isinstance(card, GateCard) and _agrees(card, clues)]
    return sorted(agreeing, key=lambda card: (card not in deck, card not in known))


def identified(
    clues: Clues,
    deck: Sequence[Card] = (),
    known: Sequence[Card] = (),
    pictured: Sequence[Card] = (),
    sorts: tuple[type[Card], ...] = (GateCard, AbilityCard),
) -> Verdict[Card]:
    """A card that fits nothing is a new gate, as far as it was read. A bonus in doubt is left unknown."""
    found = fits(clues, deck, known, pictured, sorts)
    best, unlisted = found[0], 1 - sum(fit.chance for fit in found)
    if sum(fit.chance for fit in found if _plays_alike(fit.card, best.card)) >= SURE:
        card, hints = _corrected(best.card, clues)
        return Verdict((card,), sure=True, hints=hints)
    likely = [fit.card for fit in found[:_MOST_OFFERED] if fit.chance > _WORTH_OFFERING]
    if unlisted > best.chance and GateCard in sorts and _is_a_gate(clues):
        # Print that is too small to be found is still part of a picture.
        prose = clues.prose or any(each.text for each in pictured)
        card, hints = _corrected(new_gate(replace(clues, prose=prose)), clues)
        sure = unlisted > _SURELY_NEW and (firm_hsp(clues) or 0) == getattr(card, "hsp", 0)
        return Verdict((card,) if sure else (card, *likely), sure, not sure, hints)
    # With nothing legible, a deck's cards are all likely, and none of them has been seen.
    seen = _log_odds(best.card, clues) > -math.log(_ANY_BONUS) and best.chance > _WORTH_A_GUESS
    shown = seen or best.card in pictured
    if not (likely and shown):
        return Verdict()
    card, hints = _corrected(best.card, clues)
    return Verdict((card, *likely[1:]), to_confirm=True, hints=hints)


def firm_hsp(clues: Clues) -> int | None:
    """One that needs no question. A last nought is easily lost."""
    return hsp if (hsp := likeliest(clues.hsp, FIRM)) in _USUAL_HSP else None


def new_gate(clues: Clues) -> GateCard:
    """With no bonus yet. Most gates with no HSP have text, in print so small that it may go unseen."""
    kind = likeliest(clues.kinds, 0.5)
    hsp, title = likeliest(clues.hsp, 0.3), likeliest(clues.titles, 0.5)
    kind = kind if kind in METALS and not hsp else None
    card = GateCard.unnamed(kind, hsp)
    texted = clues.prose or not (hsp or kind == "silver" or clues.doubles)
    return replace(card, name=title or card.name, doubles=clues.doubles, text=UNREAD if texted else "")


def likeliest(chances: Mapping[_T, float], least: float) -> _T | None:
    best = max(chances, key=chances.__getitem__, default=None)
    return best if best is not None and chances[best] >= least else None


def _is_a_gate(clues: Clues) -> bool:
    legible = sum(likeliest(each, _LEGIBLE) is not None for each in clues.bonus.values())
    has_hsp = likeliest(clues.hsp, _LEGIBLE) is not None
    return has_hsp or (legible >= 3 and likeliest(clues.kinds, 0.5) not in _ABILITY_KINDS)


def _candidates(deck: Sequence[Card], known: Sequence[Card]) -> Iterable[tuple[Card, int]]:
    """An owner's card hides the catalogue's, whose numbers they may have corrected."""
    kept: dict[tuple[object, ...], list[tuple[Card, int]]] = {}
    for cards, weight in ((deck, _IN_DECK), (known, _KNOWN), (catalogue.cards(), 1)):
        for card in cards:
            namesakes = kept.setdefault((type(card), card.name, card.number), [])
            if not any(card.number or card == other for other, _ in namesakes):
                namesakes.append((card, weight))
    return (each for namesakes in kept.values() for each in namesakes)


def _log_odds(card: Card, clues: Clues) -> float:
    odds = 0.0 if getattr(card, "nameless", False) else _name_odds(card.name, clues.titles)
    if card.number and any(catalogue.is_numbered(card, each) for each in clues.numbers):
        odds += _SET_NUMBER
    if clues.kinds and (kind := plain(card.kind)) in (*METALS, *_ABILITY_KINDS):
        odds += _agreement(clues.kinds, kind, _ANY_KIND)
    if clues.hsp:
        odds += _agreement(clues.hsp, getattr(card, "hsp", 0), _ANY_HSP)
    unknown = getattr(card, "unknown", ())
    return odds + sum(
        _agreement(chances, card.bonus.get(attribute, 0), _ANY_BONUS)
        for attribute, chances in clues.bonus.items()
        if attribute not in unknown
    )


def _agreement(chances: Mapping[_T, float], value: _T, by_chance: float) -> float:
    unread = max(1 - sum(chances.values()), 0)
    return math.log((1 - _SLIP) * (chances.get(value, 0) / by_chance + unread) + _SLIP)


def _name_odds(name: str, titles: Mapping[str, float]) -> float:
    """A title that is plainly another's counts against it, though it may only be in another language."""
    unread = max(1 - sum(titles.values()), 0)
    alike = sum(chance * _likeness(_letters(name), _letters(title)) for title, chance in titles.items())
    return math.log(alike + unread + _SLIP / 2)


@lru_cache(maxsize=4096)
def _letters(name: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", name.casefold()) if each.isalnum())


@lru_cache(maxsize=20_000)
def _likeness(name: str, title: str) -> float:
    matcher = SequenceMatcher(None, name, title, autojunk=False)
    if matcher.real_quick_ratio() < 0.6 or matcher.quick_ratio() < 0.6:
        return 0.0
    right = sum(block.size for block in matcher.get_matching_blocks())
    wrong = max(len(name), len(title)) - right
    # The longer the name, the more slips it can bear.
    return math.exp(min(2.0 * right, _WHOLE_NAME) - wrong * max(24 / max(right, 1), 1.5))


def _agrees(card: GateCard, clues: Clues) -> bool:
    return (
        all(plain(card.kind) == kind for kind in clues.kinds)
        and all(card.hsp == hsp for hsp in clues.hsp)
        and all(a in card.unknown or card.bonus.get(a, 0) in chances for a, chances in clues.bonus.items())
    )


def _plays_alike(first: Card, second: Card) -> bool:
    """A card may be printed again in another set."""
    return first.name == second.name and replace(first, number=None) == replace(second, number=None)


def _corrected(card: Card, clues: Clues) -> tuple[Card, tuple[tuple[str, int], ...]]:
    """What was read fills the card's gaps. Where the two disagree, neither is trusted."""
    if not isinstance(card, GateCard):
        return card, ()
    bonus, unknown, hints = dict(card.bonus), set(card.unknown), dict[str, int]()
    for attribute, chances in clues.bonus.items():
        if (read := likeliest(chances, _OBJECTION)) is None:
            continue
        listed = bonus.get(attribute, 0)
        if attribute in unknown and chances[read] >= FIRM and read in _USUAL_BONUSES:
            bonus[attribute] = read
            unknown.remove(attribute)
        elif attribute in unknown:
            hints |= {attribute: read} if chances[read] >= _WORTH_A_GUESS else {}
        elif chances.get(listed, 0) < chances[read] / 2:
            hints[attribute] = read if chances[read] >= SURE else listed
            bonus.pop(attribute, None)
            unknown.add(attribute)
    return replace(card, bonus=bonus, unknown=frozenset(unknown)), tuple(hints.items())
