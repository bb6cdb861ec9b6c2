"""How a table at rest differs from a game."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations

from companion.referee import prices
from companion.referee.evidence import Odd, Ref, Sighting
from companion.referee.hypothesis import Difference, Hypothesis, riders
from companion.referee.readings.cards import fought_over, may_be_face_up
from companion.rules import Game, Roll, Shift
from companion.rules.state import Fighter, Gate
from vision.observations import SURE, CardAtRest, Observation, ToyAtRest

_SURE = prices.price(0)
_NEGLIGIBLE = 0.15
_MOST_TOYS = 4
_PROMPT_S = 1.0  # No hand lifts a toy so soon after a roll.
MOST_CHARGES = 4  # After which the camera is simply wrong about it.


@dataclass(frozen=True)
class Oddity:
    kind: Odd
    card: Ref
    price: float
    label: str = ""
    toy: ToyAtRest | None = field(default=None, compare=False)
    which: str = ""  # Tells it from others of its kind on the same card.
    weight: float = 1.0
    echo: bool = False  # The last call said the same, so a history has already paid for going against it.

    @property
    def key(self) -> Difference:
        return self.kind, self.card, self.which

    def cost(self, times_charged: int) -> float:
        """What the camera itself is unsure of is one doubt, however often it is repeated."""
        cost = self.price * self.weight * prices.SHARES[self.kind][min(times_charged, 2)]
        return cost * min(self.price / _SURE, 1) ** 2 if times_charged or self.echo else cost


class Comparison:
    def __init__(self, sighting: Sighting) -> None:
        table = sighting.seen.table
        assert table
        self.cards = {card.id: card for card in table.cards}
        self._arrivals, self._calls, self._rolls = sighting.arrivals, sighting.calls, sighting.rolls
        self._prompt = any(sighting.seen.t - roll.t < _PROMPT_S for roll in self._rolls)
        self._off_cards = [toy for toy in table.toys if toy.card_id is None and toy.open > 0.5]
        self._matched: dict[Hashable, list[Oddity]] = {}  # Histories mostly agree on any one card.
        self._toys = {
            card.id: sorted(
                (
                    (toy, toy.chance * toy.on_cards[card.id])
                    for toy in table.toys
                    if toy.on_cards.get(card.id)
                ),
                key=lambda pair: -pair[1],
            )[:_MOST_TOYS]
            for card in table.cards
        }

    def oddities(self, hypothesis: Hypothesis) -> list[Oddity]:
        found: list[Oddity] = []
        for card in self.cards.values():
            if not card.hidden:
                found += self._of_card(hypothesis, card)
        for gate in hypothesis.untied:
            if not (fought_over(hypothesis, gate.label) and hypothesis.note(gate.label).left):
                found.append(Oddity(Odd.MISSING_CARD, gate.label, self._unseen(hypothesis, gate), gate.label))
        return [each for each in found if each.price * each.weight > _NEGLIGIBLE]

    def is_bare(self, card: CardAtRest) -> bool:
        return not self._toys[card.id]

    def misfit(self, hypothesis: Hypothesis, gate: Gate, card: CardAtRest) -> float:
        """Were that card the gate."""
        face_down = prices.believed(card.face_up) / 2 if gate.card else 0.0
        return face_down + sum(each.cost(0) for each in self._of_gate(hypothesis, gate, card))

    def _unseen(self, hypothesis: Hypothesis, gate: Gate) -> float:
        """Only steel opens a ball, so a rider that stands open on the bare table vouches for its card."""
        balls = [each.bakugan for each in riders(hypothesis.game, gate)]
        vouched = any(prices.wrong_colour(ball, toy.colours) < 1 for ball in balls for toy in self._off_cards)
        return prices.price(0.5) if vouched else _SURE

    def _called(self, card: CardAtRest, toy: ToyAtRest | None = None) -> list[Observation]:
        """The calls since the last rest that were about that card, or about that toy on it."""
        calls = (call for call in self._calls if card.id == call.card_id or card.id in call.on_cards)
        return [call for call in calls if not toy or call.attribute == toy.attribute]

    def _of_card(self, hypothesis: Hypothesis, card: CardAtRest) -> Iterator[Oddity]:
        label = hypothesis.lying.get(card.id)
        if gate := hypothesis.on_field(label):
            yield from self._of_gate(hypothesis, gate, card)
        elif not card.piled:
            if label:
                yield Oddity(Odd.NOT_TAKEN, card.id, _SURE, label)
            else:
                apart = prices.apartness(card.centre, hypothesis.places.values()) if hypothesis.known else 0.5
                price = prices.denied(prices.in_the_game(card.chance, card.face_up, apart))
                yield Oddity(Odd.EXTRA_CARD, card.id, price, echo=bool(self._called(card)))
            lingers = label and (card.id not in self._arrivals or _last_landing(hypothesis) == label)
            for number, (toy, chance) in enumerate(self._toys[card.id]):
                kind = Odd.LEFT_ON if lingers else Odd.STOOD_ON
                yield Oddity(kind, card.id, prices.denied(chance * toy.open), which=str(number))

    def _of_gate(self, hypothesis: Hypothesis, gate: Gate, card: CardAtRest) -> Iterator[Oddity]:
        if card.piled:
            yield Oddity(Odd.PILED, card.id, _SURE, gate.label)
        if not may_be_face_up(hypothesis, gate) and card.face_up > 0.5:
            yield Oddity(Odd.FACE_UP, card.id, prices.denied(0.95 * card.face_up), gate.label)
        game = hypothesis.game
        if game.battle and game.battle.gate == gate.label and game.battle.fury is not None:
            yield from self._in_fury(game, card)
        else:
            yield from self._of_toys(game, gate, card)

    def _of_toys(self, game: Game, gate: Gate, card: CardAtRest) -> Iterator[Oddity]:
        toys, there = self._toys[card.id], riders(game, gate)
        if not toys and not there:
            return
        key = (
            card.id,
            gate.label,
            bool(gate.card),
            *((id(f.bakugan), len(f.support), id(f.ally)) for f in there),
        )
        if key not in self._matched:
            # A toy may be a support piece or a phantom, so there has to be room for a rider to be absent.
            absent = _beside(there) + sum(toy.chance < SURE for toy, _ in toys)
            orders = permutations(range(max(len(there) + absent, len(toys))), len(there))
            ways = (list(self._paired(game, gate, card, there, each)) for each in orders)
            self._matched[key] = min(ways, key=lambda found: sum(each.cost(0) for each in found))
        yield from self._matched[key]

    def _paired(
        self, game: Game, gate: Gate, card: CardAtRest, there: list[Fighter], order: Sequence[int]
    ) -> Iterator[Oddity]:
        """With each rider taken for the toy that `order` gives it, where there is one."""
        toys, label = self._toys[card.id], gate.label
        missing, doubted = 0.0, False
        for fighter, number in zip(there, order, strict=True):
            toy, chance = toys[number] if number < len(toys) else (None, 0.0)
            missing = max(missing, prices.believed(chance))
            doubted |= chance < SURE and any(
                1 - SURE < call.on_cards.get(card.id, 0) < SURE
                and prices.wrong_colour(fighter.bakugan, call.colours) < 2
                for call in self._called(card)
            )
            if toy:
                wrong = chance * prices.wrong_colour(fighter.bakugan, toy.colours)
                # A call of this colour may have been for the other rider.
                alike = sum(each.bakugan.colour == toy.attribute for each in there if each is not fighter)
                echo = card.id in self._arrivals and len(self._called(card, toy)) > alike
                weight = prices.ECHOED if echo else 1.0
                yield Oddity(Odd.COLOUR, card.id, wrong, label, toy, toy.attribute or "", weight, echo)
                if not game.closed_ball_stands and len(there) == 1:
                    yield Oddity(
                        Odd.SHUT, card.id, prices.believed(prices.opened(toy.open)), label, echo=echo
                    )
        expected = self._expected(game, gate, card, len(there))
        weight = min(expected, 1.0) if doubted else expected
        yield Oddity(Odd.MISSING_TOY, card.id, missing, label, weight=weight, echo=doubted)
        extras = [pair for number, pair in enumerate(toys) if number not in order][_beside(there) :]
        for number, (toy, chance) in enumerate(extras):
            counts = 1.0 if game.closed_ball_stands else toy.open
            price, called = prices.denied(chance * counts), bool(self._called(card, toy))
            weight = prices.ECHOED if called else 1.0
            yield Oddity(Odd.EXTRA_TOY, card.id, price, label, toy, str(number), weight, called)

    def _expected(self, game: Game, gate: Gate, card: CardAtRest, riders: int) -> float:
        """How surely the riders should be in sight. Hands take longer to come than the table does to rest."""
        if riders < 2:
            return 1.6 if self._rolls else 1.0
        # Both are lifted before the card is turned, and a ball that joined its own is moved.
        if gate.card or card.face_up > 0.5:
            return 0.0
        if not (self._rolls and self._toys[card.id]):
            return 0.7 if self._rolls else 0.3
        # One toy where there should be two is a knock-off, unless a hand has had the time to lift it.
        return 1.0 if not self._prompt else 4.0 if game.book.has_ko(game) else 1.8

    def _in_fury(self, game: Game, card: CardAtRest) -> Iterator[Oddity]:
        """Toys from the tie and from earlier shots linger, so only the one that matters now is looked for."""
        assert game.battle
        label, shots = game.battle.gate, game.battle.fury
        toys = [toy for toy, chance in self._toys[card.id] if chance * toy.open > 0.5]
        if shots == (True,) and not toys:
            yield Oddity(Odd.MISSING_TOY, card.id, _SURE, label)
        elif card.id in self._arrivals and len(toys) == 1 + (shots == (True,)):
            yield Oddity(Odd.EXTRA_TOY, card.id, _SURE, label, None if shots == (True,) else toys[0])


def _last_landing(hypothesis: Hypothesis) -> str | None:
    moves = (link.entry.move for link in hypothesis.links())
    return next((move.gate for move in moves if isinstance(move, Roll | Shift)), None)


def _beside(fighters: list[Fighter]) -> int:
    return sum(len(fighter.support) + bool(fighter.ally) for fighter in fighters)
