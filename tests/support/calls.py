"""Observations written out one by one, and a referee to give them to."""

from dataclasses import replace

from calibration.outline import Outline
from companion import rules
from companion.referee.referee import Referee
from tests.support.decks import BLUE, RED
from tests.support.observed import PLACES, Deck, colours_of, point
from vision.observations import CardAtRest, Kind, Layout, Observation, ToyAtRest

FROM_RED, FROM_BLUE = (1, 0), (-1, 0)


def place(card):
    return point(PLACES[(card - 1) % len(PLACES)])


def _card(kind, card, **more):
    return Observation(0, kind, **{"chance": 0.98, "at": place(card), "card_id": card} | more)


def laid(card, **more):
    return _card(Kind.CARD_LAID, card, **more)


def taken(card, **more):
    return _card(Kind.CARD_TAKEN, card, **more)


def flipped(card, name=None):
    """A name stands in for the face, which `Watched` draws. None is a face that means nothing."""
    return _card(Kind.CARD_FLIPPED, card, face=name or "")


def shown(card, name):
    return Observation(0, Kind.CARD_SHOWN, 0.98, card_id=card, face=name or "")


def piled(name, at=(40, 30)):
    return replace(shown(None, name), at=at, piled=True)


def knocked(card):
    return _card(Kind.KNOCKED_OFF, card, open=0.98)


def stand(colour, card, heading=None, **more):
    usual = {"on_cards": {card: 0.99}, "open": 0.98, "colours": colours_of(colour), "heading": heading}
    return _card(Kind.STAND, card, **usual | more)


def placed(colour, card, heading=None):
    return replace(stand(colour, card, heading), kind=Kind.PLACED)


def miss(colour, heading=None, **more):
    return Observation(
        0, Kind.MISS, **{"chance": 0.98, "colours": colours_of(colour), "heading": heading} | more
    )


def rest(cards, *toys, face_up=()):
    """Each toy is a colour and a card."""
    lying = (CardAtRest(n, Outline(*place(n), (60, 95), 90), 0.95 if n in face_up else 0.02) for n in cards)
    standing = (ToyAtRest(place(card), {card: 0.99}, 0.98, colours_of(colour), 0.99) for colour, card in toys)
    return Observation(0, Kind.AT_REST, table=Layout(tuple(lying), tuple(standing)))


class Watched(Referee):
    """A game whose opening cards have been laid, and are numbered from 1."""

    def __init__(self, *seen, game="arena", players=(RED, BLUE), house=None, cards=4, attended=True):
        start = rules.start(game, players, house)
        self._deck, self.said = Deck(start), []
        super().__init__(start, recogniser=self._deck, attended=attended)
        self.sees(*map(laid, range(1, cards + 1)), *seen)

    def sees(self, *observations):
        for seen in observations:
            face = seen.face
            if face is not None:
                face = self._deck.face(next((card for card in self._deck.cards if card.name == face), None))
            self.see(replace(seen, t=self.t + 2, face=face))
        return self

    def take(self, news):
        calls = super().take(news)
        self.said += [str(words) for call in calls for words in call.says]
        return calls

    def reply(self, words):
        question = next(each for each in reversed(self.open_questions) if words in map(str, each.answers))
        self.answer(question, [*map(str, question.answers)].index(words))

    @property
    def moves(self):
        return [entry.move for entry in self.entries]

    @property
    def asking(self):
        return [str(question.text) for question in self.open_questions]

    def says(self, words):
        return sum(words in each for each in self.said)
