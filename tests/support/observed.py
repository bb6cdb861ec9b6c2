"""Whole games as a camera would report them, with its faults, and no pictures drawn."""

import math
import random
from dataclasses import dataclass, replace

import numpy as np

from calibration.outline import Outline
from companion import rules
from companion.rules import Attribute, Lay, Reveal, Roll, Shift
from companion.rules.naming import answering_to
from vision.observations import CardAtRest, Kind, Layout, Observation, ToyAtRest
from vision.recognition.verdict import Verdict

MIDDLE = 380 + 200j
PLACES = [
    MIDDLE + complex(97 * along, 62 * across)
    for across in (-0.5, 0.5, -1.5, 1.5, -2.5, 2.5, -3.5, 3.5)
    for along in (0.5, -0.5)
]
PHANTOMS = (
    Kind.STAND,
    Kind.MISS,
    Kind.MISS,
    Kind.PLACED,
    Kind.KNOCKED_OFF,
    Kind.CARD_LAID,
    Kind.CARD_TAKEN,
    Kind.CARD_FLIPPED,
)


@dataclass(frozen=True)
class Faults:
    dropped: float = 0.0
    phantom: float = 0.0
    miscoloured: float = 0.0


@dataclass(frozen=True)
class Habits:
    piles: bool = False  # Won cards are put face up where the camera sees them.
    in_hand: bool = False  # Cards are picked up to be read, and never turned over where they lie.
    rests: float = 1.0  # The share of deeds after which the table comes to rest.
    arms: float = 0.7  # The share of arms whose heading is known.


def colours_of(attribute):
    return {each.value: 0.95 if each == attribute else 0.01 for each in Attribute}


def point(place):
    return place.real, place.imag


def standing(game):
    """Each fighter that should be on a card now, with its gate."""
    battle = game.battle
    found = [(gate.label, gate.standing) for gate in game.field if gate.standing]
    found += [(game.shot.gate, game.shot.fighter)] if game.shot else []
    if battle and (battle.fury is None or battle.fury == (True,)):
        found += [(battle.gate, each) for each in battle.fighters[: 1 if battle.fury else 2]]
    return found


class Deck:
    """Stands in for recognition: a face is one pixel that holds its card's number."""

    def __init__(self, start):
        self.cards = [card for seat in start.seats for card in (*seat.player.gates, *seat.player.abilities)]

    def face(self, card):
        return np.full((1, 1, 4), 1 + self.cards.index(card) if card else 0, np.uint8)

    def which_card(self, face, expected):
        return Verdict((self.cards[face[0, 0, 0] - 1],), sure=True) if face.any() else Verdict()

    def toy_looks(self, *_):
        return ()

    known_cards = remember = learn_toy = toy_looks


class Observed:
    """`seen` is what the camera reports, `games` the true game at each time, and `gates` each card's gate."""

    def __init__(self, start, moves, chance=None, faults=Faults(), habits=Habits()):
        self.seen, self.games, self.gates, self.rollers = [], [(0, start, 0)], {}, {}
        self.deck, self.moves, self.game, self.t = Deck(start), moves, start, 1.0
        self._chance, self._faults, self._habits = chance or random.Random(0), faults, habits
        self._cards, self._toys, self._ids, self._count = {}, [], {}, 0
        turned, seats = self._chance.choice([1, -1]), len(start.seats)
        self._aims = [turned * 1j ** (4 * seat / seats) for seat in range(seats)]
        self._faces = {}
        game = start
        for move in moves:
            game = rules.apply(game, move)
            self._faces |= {g.label: g.card for g in (*game.field, *game.won_gates, *game.gone) if g.card}
        self.end = game
        for move in moves:
            self._act(move)

    def _act(self, move):
        before, self.game, self._count = self.game, rules.apply(self.game, move), self._count + 1
        self.games.append((self.t, self.game, self._count))
        seat = before.seat_of(move.player) if getattr(move, "player", None) else before.turn
        if isinstance(move, Lay):
            self._lay(seat, move.gate)
        elif isinstance(move, Roll):
            self._roll(seat, move)
        elif isinstance(move, Shift):
            label, ball = move.gate, self._toys.pop()[2]
            self._toys.append((label, seat, ball))
            self._deed(self._landing(Kind.PLACED, label, ball.attribute, self._arm(seat)))
        elif isinstance(move, Reveal):
            self._reveal(seat, move.gate)
        self._clear()

    def _lay(self, seat, label):
        taken = [card.centre for card in self._cards.values()]
        place = next(place for place in PLACES if point(place) not in taken)
        self._ids[label] = card_id = self._put(place)
        self.gates[card_id] = label
        self._deed(self._card(Kind.CARD_LAID, card_id, heading=self._arm(seat), face_up=0.02))

    def _put(self, place, **more):
        card_id = len(self.gates) + 1
        self.gates[card_id] = None
        self._cards[card_id] = CardAtRest(
            card_id, Outline(*point(place), (60, 95), 90), **{"face_up": 0.02} | more
        )
        return card_id

    def _roll(self, seat, roll):
        ball = answering_to(roll.bakugan, self.game.seats[seat].player.bakugan)[0]
        events = []
        for label in (*roll.knocked, *[roll.gate] * roll.knock_off):
            events.append(self._card(Kind.KNOCKED_OFF, self._ids[label], open=0.97))
            self._toys = [toy for toy in self._toys if toy[0] != label]
        self.rollers[self.t] = roll.player
        heading = point(self._aims[seat] * 1j ** self._chance.gauss(0, 0.12))
        if roll.gate:
            self._toys.append((roll.gate, seat, ball))
        self._deed(
            *events, self._landing(Kind.STAND if roll.gate else Kind.MISS, roll.gate, ball.attribute, heading)
        )

    def _landing(self, kind, label, attribute, heading):
        if self._chance.random() < self._faults.miscoloured:
            attribute = self._chance.choice([each for each in Attribute if each != attribute])
        seen = Observation(self.t, kind, 0.98, colours=colours_of(attribute), heading=heading)
        if label is None:
            return seen
        card = self._cards[self._ids[label]]
        return replace(
            seen, at=card.centre, card=card.centre, card_id=card.id, on_cards={card.id: 0.99}, open=0.98
        )

    def _reveal(self, seat, label):
        self._lift(lambda toy: toy[0] == label)
        card_id, face = self._ids[label], self.deck.face(self._faces[label])
        if self._habits.in_hand and self._leaves(label):
            taken = self._card(
                Kind.CARD_TAKEN, card_id, heading=self._arm(self._chance.randrange(len(self._aims)))
            )
            shown = Observation(self.t, Kind.CARD_SHOWN, 0.98, card_id=card_id, face=face)
            del self._cards[card_id]
            self._deed(*self._chance.sample([taken, shown], 2))
        else:
            self._cards[card_id] = replace(self._cards[card_id], face_up=0.95)
            self._deed(self._card(Kind.CARD_FLIPPED, card_id, heading=self._arm(seat), face=face))

    def _leaves(self, label):
        """Whether the card goes as soon as it is read. One that is tied over has to stay."""
        game = self.game
        for move in self.moves[self._count :]:
            if all(gate.label != label for gate in game.field) or isinstance(move, Roll | Lay):
                break
            game = rules.apply(game, move)
        return all(gate.label != label for gate in game.field)

    def _clear(self):
        """Players pick up what the rules no longer have on the field."""
        game = self.game
        self._lift(
            lambda toy: toy not in [(label, each.seat, each.bakugan) for label, each in standing(game)]
        )
        to_show = {move.gate for move in self.moves[self._count :] if isinstance(move, Reveal)}
        owners = [(gate, seat) for seat, piles in enumerate(game.seats) for gate in piles.won_gates]
        for gate, seat in owners + [(gate, gate.laid_by) for gate in game.gone]:
            if gate.label in self._ids and gate.label not in to_show:
                self._take(gate, seat)

    def _take(self, gate, seat):
        card_id = self._ids.pop(gate.label)
        if card_id in self._cards:
            taken = self._card(Kind.CARD_TAKEN, card_id, heading=self._arm(seat))
            del self._cards[card_id]
            self._deed(taken)
        if self._habits.piles and gate.card:
            place = MIDDLE - 330 * self._aims[seat] * 1j**0.3
            self._cards = {n: card for n, card in self._cards.items() if card.centre != point(place)}
            pile = self._put(place, face_up=0.95, piled=True)
            shown = self._card(Kind.CARD_SHOWN, pile, piled=True, face=self.deck.face(gate.card))
            self._deed(replace(shown, card_id=card_id))

    def _lift(self, leaves):
        if any(map(leaves, self._toys)):
            self._toys = [toy for toy in self._toys if not leaves(toy)]
            self._deed()

    def _card(self, kind, card_id, **more):
        return Observation(self.t, kind, 0.98, self._cards[card_id].centre, card_id=card_id, **more)

    def _arm(self, seat):
        known = self._chance.random() < self._habits.arms
        return point(self._aims[seat] * 1j ** self._chance.gauss(0, 0.2)) if known else None

    def _deed(self, *events):
        for event in events:
            if self._chance.random() >= self._faults.dropped:
                self.seen.append(event)
        self._rest()
        self.t += self._chance.uniform(2, 5)
        for _ in events:
            if self._chance.random() < self._faults.phantom:
                self.seen.append(self._phantom())
                self._rest()
                self.t += 1

    def _rest(self):
        if self._chance.random() < self._habits.rests:
            toys = [
                ToyAtRest(
                    self._cards[self._ids[label]].centre,
                    {self._ids[label]: 0.99},
                    0.98,
                    colours_of(ball.attribute),
                    0.99,
                )
                for label, _, ball in self._toys
            ]
            self.seen.append(
                Observation(
                    self.t + 0.3, Kind.AT_REST, table=Layout(tuple(self._cards.values()), tuple(toys))
                )
            )

    def _phantom(self):
        """It is as sure of itself as any true call."""
        chance, labels = self._chance, [label for label, n in self._ids.items() if n in self._cards]
        kind = chance.choice(PHANTOMS) if labels else Kind.MISS
        label, heading = chance.choice(labels or [None]), point(math.e ** (1j * chance.uniform(0, math.tau)))
        if kind in (Kind.STAND, Kind.MISS, Kind.PLACED):
            return self._landing(
                kind, None if kind is Kind.MISS else label, chance.choice(list(Attribute)), heading
            )
        if kind is Kind.CARD_LAID:
            card_id = self._put(complex(chance.uniform(150, 610), chance.uniform(50, 350)))
            phantom = self._card(kind, card_id, face_up=0.02)
            del self._cards[card_id]
            return phantom
        face = self.deck.face(None) if kind is Kind.CARD_FLIPPED else None
        return self._card(kind, self._ids[label], face=face, open=0.97 if kind is Kind.KNOCKED_OFF else None)
