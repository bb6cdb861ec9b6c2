"""The price of everything that a history may have to suppose: minus the logarithm of how often it happens.

A price of 3 is one time in twenty. What a sensor measures is priced against pure chance, so a good
fit has a price below nothing.
"""

import math
from collections.abc import Iterable, Mapping, Sequence

from calibration.rig import Point
from companion.referee.evidence import Card, Likeness, Odd
from companion.rules import Attribute, Bakugan, GateCard, Treatment
from vision.recognition.verdict import Verdict

# What goes unseen, and what the players say.
UNSEEN = 3.0  # Something was done on the table, and no sensor called it.
UNNOTICED = 4.0  # The same, of a deed that takes long and leaves a mark.
UNSEEN_MISS = 3.0  # With its outcome. Misses often happen outside the picture.
UNSEEN_KNOCK = 5.0
NO_REST = 1.5  # The table never came to rest between two deeds.
HIDDEN_ROLL = 2.0  # A toy came onto a card by a roll of which only the end was seen.
UNUSUAL = 2.5  # Legal, but not how people mostly play: lifting a card, or leaving a won one lying.
BY_HAND = 7.0  # The table changed in a way that the rules have no move for.
WRONG_DECK = 4.5  # A card is not from the deck of the player who is known to have laid it.
TAP_IGNORED = 12.0
ANSWER_IGNORED = 30.0
TAP_OVER_CAMERA = 1.0  # The most that a tapped roll pays for what the camera made of it.
TYPED_FOR_ANOTHER_COLOUR = 3.0  # A G was typed for a toy that this history has in another colour.
TABLE_IS_RIGHT = 8.0  # How many times dearer a difference is once the players say so.
LOOSE_END = 20.0  # For each move still owed when a pause shows that play has ended.

# Laying cards.
EXTRA_CARD = 1.0  # A shooter who may lay a card does so.
OUT_OF_ORDER = 1.0  # Where either player may go first, the first named usually does.
OTHER_LAYER = 0.7  # The opening cards were laid in another order than was supposed.
LAID_ASKEW = 1.0  # A gate shares no full side with another.
LAID_APART = 3.0  # It does not even lie near one. Likelier, one of the two is a deck.
ANYWHERE = 0.3  # A card is put back, and one of its two places is not known.

# Faces.
ANY_CARD = 2.0  # A face which is no gate's happens to look like one card in particular.
OTHER_FACE, SURELY_OTHER_FACE = 2.2, 8.0  # A face is none of those that it was taken for.
SECOND_GUESS = 0.5  # It is one of them, but not the likeliest.
UNLISTED = 1.0  # A gate is in no deck, though its layer has cards that are not listed.
SAME_CARD = -0.1  # A face in a hand is that of the card which was just lifted.
OTHER_CARD = 0.7  # It is of one that was lifted earlier, or has not been seen to leave.
FLIPPED_ELSEWHERE = 1.0  # A card that is turned over, and is no gate, is one on a won pile.
FETCHED_BACK = 3.5  # A gate that had left the game is put down in the field again.
FACE_HIDDEN = 1.0  # A card is read in the hand, with its face away from the camera.
GIVEN_TO = 1.0  # A gate that left against the rules went to one player in particular.

# Battles whose numbers are not known.
TIE = 3.0
TEXT_DOES_NOTHING, TEXT_LETS_LOWEST_WIN = 0.1, 2.5  # Whatever a text does, one of these gives its winner.

# Toys.
SEEN_TWICE = 1.0  # One ball is followed as two, or sets a toy rolling.
PUT_BACK = 0.7  # A hand lifts a toy to look at it, and stands it where it was.
NO_ROLL = -1.0  # A stand that was no roll was likelier a hand's doing than nothing at all.
UNPLACED = 1.5  # The mat feels a toy on a gate whose place it does not know yet.
FELT_OFF_CARDS = 1.5  # Beyond the mat's simply being wrong, since only steel holds a ball still.
SUPPORT_PLAYED = 1.5  # A player who holds a piece plays it in this battle.
SUPPORT_AWAITED = -1.0  # A toy is set down just after a support piece was tapped in.
BEST_ROLL = -3.0  # The least that a roll can cost: its colour and heading are both just right.

# The share of its price that a difference between table and game costs when it is first seen, after the next
# roll, and after each later one. A camera that is wrong tends to stay wrong, and people lift toys to read.
SHARES = {
    Odd.MISSING_TOY: (0.55, 0.7, 0.3),
    Odd.EXTRA_TOY: (1.8, 1.0, 0.4),
    Odd.COLOUR: (1.45, 0.5, 0.2),  # A toy at rest is seen better than one that has just arrived.
    Odd.SHUT: (0.4, 0.3, 0.0),
    Odd.MISSING_CARD: (1.0, 1.2, 0.5),
    Odd.EXTRA_CARD: (1.1, 0.9, 0.3),
    Odd.STOOD_ON: (1.2, 0.5, 0.2),
    Odd.NOT_TAKEN: (0.1, 0.7, 0.3),
    Odd.LEFT_ON: (0.0, 0.9, 0.4),
    Odd.FACE_UP: (1.0, 0.5, 0.1),
    Odd.PILED: (0.7, 0.5, 0.2),
}
ECHOED = 0.55  # The share for a wrong colour or an extra toy that was paid for at the last call.

HINTED_AIM = 0.3  # What a seating plan or an arm says of a heading, as a share of one roll that was seen.

NEAR_MM = 45  # A card that is put back lies this close to where it was.
BESIDE_MM = 115  # A gate lies this close to another, centre to centre.
AWAY_MM = 170  # And a card this far from them all is well out of the game.

_NEVER = 0.02  # No sensor is believed to be wrong less often than this.
_IDLE_ROLLS = 0.003
_WRONG_COLOUR = 0.015
_LOOKS_THE_SAME, _OTHER_LOOK = -1.2, 3.5
_WORTH_A_QUESTION = 1.5  # A lead so small still leaves one to ask.
_OPENS = 6  # To one, of a ball that comes to rest on a card.
_SUPPORT_COLOUR = 0.05  # Support pieces are less like their attribute than toys are.
_UPSET_G = 120  # The usual gap between two bonuses on a card that nobody has named.
# How often a finish passes for Haos, as silver does; for Subterra, as bronze does; or for its trim.
_PASSES_FOR: Mapping[Treatment | None, tuple[float, float, float]] = {
    Treatment.CLEAR: (0.7, 0, 0.06),
    Treatment.PEARL: (0.55, 0, 0.21),
    Treatment.OTHER: (0.4, 0.2, 0.16),
}
_AS_ANY = 0.04
_SPREAD, _SPREAD_MEAN = 3.0, 4.881  # Of a von Mises distribution 35 degrees wide: kappa and I0(kappa).
_STRAY_HEADING = 0.03
_SPARE = 0.3  # The share of backs away from the game that are not in play.
_HABIT = 0.06, 0.15  # A beta distribution, with most of its weight at its ends.
_REMEMBERED = 0.75
_ARM_WEIGHT = 0.6  # Anyone may reach for a card, but only its owner rolls a ball.


def price(probability: float) -> float:
    return -math.log(min(max(probability, _NEVER), 1.0))


def believed(chance: float) -> float:
    return price(chance)


def denied(chance: float) -> float:
    return price(1 - chance)


def no_roll(chance: float) -> float:
    """That a ball which was seen to roll was no part of the game."""
    return -math.log(max(1 - chance, _IDLE_ROLLS))


def opened(looks_open: float) -> float:
    """That a toy on a card is open. The camera says it as if a jammed ball were just as common."""
    return _OPENS * looks_open / (_OPENS * looks_open + 1 - looks_open)


def one_of(count: int) -> float:
    return math.log(max(count, 1))


def habit(times: int, chances: int) -> float:
    """That players did a thing so many times, against never. Mostly they always do, or never do."""
    does, does_not = _HABIT
    rest = math.lgamma(does_not + chances - times) - math.lgamma(does_not + chances)
    return math.lgamma(does) - math.lgamma(does + times) - rest


def colour(ball: Bakugan, colours: Mapping[str, float]) -> float:
    if ball.treatment in _PASSES_FOR and ball.colour and colours:
        seen = (colours.get(each, 0) for each in (Attribute.HAOS, Attribute.SUBTERRA, ball.colour))
        fit = sum(share * chance for share, chance in zip(_PASSES_FOR[ball.treatment], seen, strict=True))
        return -math.log(len(Attribute) * (fit + _AS_ANY))
    return _attribute(ball.colour, colours, _WRONG_COLOUR)


def support_colour(attribute: str | None, colours: Mapping[str, float]) -> float:
    return _attribute(attribute, colours, _SUPPORT_COLOUR)


def _attribute(name: str | None, colours: Mapping[str, float], doubt: float) -> float:
    return -math.log(len(Attribute) * (colours.get(name, 0) + doubt)) if name and colours else 0.0


def wrong_colour(ball: Bakugan, colours: Mapping[str, float]) -> float:
    """How much worse the ball fits than one of the colour seen."""
    if not (colours and ball.colour):
        return 0.0
    return max(colour(ball, colours) + math.log(len(Attribute) * (max(colours.values()) + _WRONG_COLOUR)), 0)


def toy(seat: int, ball: Bakugan, colours: Mapping[str, float], likenesses: Sequence[Likeness]) -> float:
    """A toy that looks as one did before is that one, whatever colour its finish passes for."""
    cost, best = colour(ball, colours), max((like.odds for like in likenesses), default=0.0)
    if like := likeness(seat, ball, likenesses):
        return (min(cost, _LOOKS_THE_SAME) if like.same else cost) + min(best - like.odds, _OTHER_LOOK)
    return cost + min(max(best, 0), _OTHER_LOOK)


def likeness(seat: int, ball: Bakugan, among: Sequence[Likeness]) -> Likeness | None:
    return next((like for like in among if like.seat == seat and like.bakugan == look_name(ball)), None)


def tempered(odds: float) -> float:
    """A look's odds against a piece that has not been seen yet, and may look just the same."""
    return min(max(odds, -_WORTH_A_QUESTION), _WORTH_A_QUESTION)


def look_name(ball: Bakugan) -> str:
    """A toy with no name keeps its number, whatever it turns out to be."""
    return ball.name if ball.numbered else ball.names[-1]


def heading(aim: complex | None, way: complex | None) -> float:
    if not aim or not way:
        return 0.0
    sureness = (1 - _STRAY_HEADING) * min(abs(aim) / (abs(aim) + 0.25) / 0.9, 1)
    agreement = (way * aim.conjugate()).real / abs(way) / abs(aim)
    return -math.log(1 - sureness + sureness * math.exp(_SPREAD * agreement) / _SPREAD_MEAN)


def arm(aim: complex | None, way: complex | None) -> float:
    return _ARM_WEIGHT * heading(aim, way)


def learnt(aim: complex | None, way: complex) -> complex:
    """Old rolls fade, since players change places and a camera with no rig may find new axes."""
    return _REMEMBERED * (aim or 0) + way / abs(way)


def direction(point: Point | None) -> complex | None:
    return complex(*point) if point else None


def put_back(was: Point | None, now: Point | None) -> float:
    """That a card which lay at one place is the one that now lies at another."""
    if not was or not now:
        return ANYWHERE
    return UNUSUAL * min(math.dist(was, now) / (2 * NEAR_MM), 1) ** 2


def apartness(at: Point | None, others: Iterable[Point]) -> float:
    """From 0 for a card that lies beside one of the others, or alone, to 1 for one away from them all."""
    nearest = min((math.dist(at, other) for other in others), default=0.0) if at else 0.0
    return min(max(nearest - BESIDE_MM, 0) / (AWAY_MM - BESIDE_MM), 1)


def in_the_game(chance: float, face_up: float, apart: float) -> float:
    """The probability that a thing seen as a card is a gate, and not a mug or a player's spare cards."""
    return chance * (1 - face_up) * (1 - _SPARE * apart)


def winning(lead: int) -> float:
    """That a fighter wins who is so far ahead before the numbers that nobody gave."""
    return price(0.5 + 0.5 * math.tanh(lead / _UPSET_G / 2))


def same_card(first: Card, second: Card) -> bool:
    """Numbers that have been typed in since do not make it another card."""
    if not (isinstance(first, GateCard) and isinstance(second, GateCard)):
        return first == second
    return first.may_be(second)


def face(look: Verdict[Card] | None, card: Card | None) -> float:
    """That the face is that card's. None stands for any card that it was not recognised as."""
    if not look or not look.likely:
        return 0.0
    place = next((n for n, each in enumerate(look.likely) if card and same_card(each, card)), None)
    if place is None:
        return SURELY_OTHER_FACE if look.sure else OTHER_FACE
    return SECOND_GUESS * bool(place)
