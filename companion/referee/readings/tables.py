"""The whole table at rest, which shows up whatever was missed or called wrongly."""

from collections.abc import Iterator
from itertools import islice

from companion.referee import prices
from companion.referee.evidence import Odd, Origin, Sighting
from companion.referee.hypothesis import Hypothesis, riders
from companion.referee.readings import support, unseen
from companion.referee.readings.cards import fought_over, given_away, left, may_be_face_up
from companion.referee.readings.consequences import make, settled
from companion.referee.readings.differences import MOST_CHARGES, Comparison, Oddity
from companion.referee.readings.reading import Sighted, Ways
from companion.referee.search import Search
from companion.rules import Pile, Put
from companion.rules.flow.battling import adding_up
from companion.rules.flow.laying import layers
from companion.rules.naming import short_name
from companion.rules.state import Fighter, Gate
from vision.observations import CardAtRest

ACCEPTED = -1  # In place of the times that a difference has been charged: the players know of it.
_MOST_TIES = 6
_MOVED_MM = 15


class TableAtRest(Sighted):
    def __init__(self, search: Search, sighting: Sighting, *, binding: bool = False) -> None:
        super().__init__(search, sighting)
        self._table, self._binding = Comparison(sighting), binding
        self._found: dict[Hypothesis, list[Oddity]] = {}

    def prepare(self, hypothesis: Hypothesis) -> Ways:
        given, cards = hypothesis, self._table.cards
        if self._binding:
            hypothesis = hypothesis.with_misfits(charged={}, trusting=False)
        for card_id in [card_id for card_id in hypothesis.lying if card_id not in cards]:
            hypothesis = left(self.search, hypothesis, card_id)
        for card in cards.values():
            hypothesis = self._kept_up(hypothesis, card)
        for way in islice(self._ties(hypothesis, self._in_order(hypothesis)), _MOST_TIES):
            yield from [way] if way is given and way.watched else settled(self.search, way.but(watched=True))

    def explain(self, hypothesis: Hypothesis) -> Ways:
        was, cards, cost = hypothesis.misfits.charged, self._table.cards, 0.0
        charged = {key: n for key, n in was.items() if key[1] in cards and cards[int(key[1])].hidden}
        for each in self._oddities(hypothesis):
            times = ACCEPTED if hypothesis.misfits.trusting else was.get(each.key, 0)
            if times == 0 or (0 < times < MOST_CHARGES and self.sighting.rolls):
                cost += each.cost(times)
                times = MOST_CHARGES - 1 if each.echo and not times else times + 1
            charged[each.key] = times
        cost *= prices.TABLE_IS_RIGHT if self._binding else 1
        yield hypothesis.paying(cost).with_misfits(charged=charged, trusting=False)

    def unseen(self, hypothesis: Hypothesis) -> Ways:
        if hypothesis.misfits.trusting or not (found := self._oddities(hypothesis)):
            return
        charged = hypothesis.misfits.charged
        stood_on = {each.card for each in found if each.kind is Odd.STOOD_ON}
        found = [
            each
            for each in found
            if 0 <= charged.get(each.key, 0) < MOST_CHARGES + (each.card in stood_on)
            and (each.cost(0) > 1 or each.kind is Odd.NOT_TAKEN or each.card in stood_on)
        ]
        yield from self._legal(hypothesis, found)
        for each in found:
            if self._binding or (charged.get(each.key) and self.sighting.rolls):
                yield from self._by_hand(hypothesis, each)

    def overruled(self, hypothesis: Hypothesis) -> Hypothesis:
        for card_id in hypothesis.lying.keys() - self._table.cards.keys():
            hypothesis = hypothesis.untying(card_id)
        return next(self.explain(next(self._ties(hypothesis, self._in_order(hypothesis)))))

    def _oddities(self, hypothesis: Hypothesis) -> list[Oddity]:
        if hypothesis not in self._found:
            self._found[hypothesis] = self._table.oddities(hypothesis)
        return self._found[hypothesis]

    def _kept_up(self, hypothesis: Hypothesis, card: CardAtRest) -> Hypothesis:
        if (label := hypothesis.known.get(card.id)) is None or card.hidden:
            return hypothesis
        if card.id not in hypothesis.lying:
            if card.piled or label in hypothesis.lying.values():
                return hypothesis
            # It was called taken and has not gone, which matters only if the game has moved on for that.
            hypothesis = hypothesis.tying(card.id, label, card.centre)
            hypothesis = hypothesis.paying(0.0 if hypothesis.on_field(label) else prices.UNSEEN)
        note, gate = hypothesis.note(label), hypothesis.gate(label)
        if card.piled and not (gate and hypothesis.on_field(label) and not fought_over(hypothesis, label)):
            return left(self.search, hypothesis, card.id).noting(label, in_hand=False)  # It was slid there.
        if card.face_up > 0.7 and not note.turned and gate and may_be_face_up(hypothesis, gate):
            hypothesis = hypothesis.due_by(label, self.search.step.number).noting(label, turned=True)
        if fought_over(hypothesis, label) and note.cleared != (bare := self._table.is_bare(card)):
            hypothesis = hypothesis.noting(label, cleared=bare)
        if not note.at or abs(complex(*note.at) - complex(*card.centre)) > _MOVED_MM:
            hypothesis = hypothesis.noting(label, at=card.centre)
        return hypothesis

    @staticmethod
    def _in_order(hypothesis: Hypothesis) -> list[Gate]:
        """The gates that have no card, beginning with those that can be told from the rest."""
        return sorted(hypothesis.untied, key=lambda gate: not (gate.card or riders(hypothesis.game, gate)))

    def _loose(self, hypothesis: Hypothesis) -> list[CardAtRest]:
        cards = self._table.cards.values()
        return [
            card for card in cards if card.id not in hypothesis.lying and not card.piled and card.chance > 0.3
        ]

    def _ties(self, hypothesis: Hypothesis, gates: list[Gate]) -> Ways:
        """Finds those gates among the cards that are no gate yet, by their places, faces and toys."""
        if not gates or not (loose := self._loose(hypothesis)):
            yield hypothesis
            return
        gate, *others = gates
        note = hypothesis.note(gate.label)
        # After a restart the axes may be new, so a place says less than a toy does.
        moved = {card.id: prices.put_back(note.at, card.centre) / 2 for card in loose}
        fits = sorted((moved[c.id] + self._table.misfit(hypothesis, gate, c), c.id, c.centre) for c in loose)
        for fit, card_id, at in fits if riders(hypothesis.game, gate) else fits[:1]:
            if fit < fits[0][0] + 1.5:
                read = note.left and fought_over(hypothesis, gate.label)
                tied = hypothesis.paying(moved[card_id] + (prices.UNSEEN if read else 0.0))
                yield from self._ties(tied.tying(card_id, gate.label, at), others)
        if note.left or len(loose) < len(gates) or fits[0][0] > prices.UNUSUAL:
            yield from self._ties(hypothesis, others)

    def _legal(self, hypothesis: Hypothesis, found: list[Oddity]) -> Ways:
        search, game = self.search, hypothesis.game
        kinds = {each.kind for each in found if each.kind is not Odd.COLOUR or game.book.has_ko(game)}
        for each in found:
            if each.kind is Odd.EXTRA_CARD:
                card = self._table.cards[int(each.card)]
                cost = prices.UNSEEN + prices.apartness(card.centre, hypothesis.places.values())
                yield from unseen.lays(search, hypothesis, Origin.CAMERA, cost, (card.id, card.centre))
            elif each.kind is Odd.EXTRA_TOY and each.toy and riders(game, game.gate(each.label)):
                unawaited = hypothesis.with_rolls(support_awaited=0)
                yield from support.set_beside(
                    search, unawaited, each.label, each.toy.colours, None, prices.UNSEEN
                )
        if not kinds - {Odd.MISSING_TOY, Odd.SHUT, Odd.NOT_TAKEN, Odd.LEFT_ON, Odd.PILED}:
            return
        if kinds <= {Odd.EXTRA_CARD, Odd.STOOD_ON} and layers(game) and not adding_up(game):
            return
        if (ways := unseen.onward(search, hypothesis)) is not None:
            yield from ways
            return
        yield from unseen.misses(search, hypothesis)
        knocked = {hypothesis.label(knock.card_id) for knock in self.sighting.knocks}
        for label, colours in self._stood_on(found):
            knock = 0.0 if label in knocked else prices.UNUSUAL
            yield from unseen.stands(search, hypothesis, label, colours, knock=knock)

    @staticmethod
    def _stood_on(found: list[Oddity]) -> Iterator[tuple[str, dict[str, float]]]:
        for each in found:
            if each.kind in (Odd.EXTRA_TOY, Odd.COLOUR, Odd.MISSING_CARD, Odd.FACE_UP):
                yield each.label, dict(each.toy.colours) if each.toy else {}

    def _by_hand(self, hypothesis: Hypothesis, odd: Oddity) -> Ways:
        """The last resort, which lets any table be reached."""
        search, game = self.search, hypothesis.game
        origin = Origin.TAP if self._binding else Origin.INFERRED
        if odd.kind in (Odd.MISSING_CARD, Odd.PILED):
            yield from given_away(search, hypothesis, odd.label, prices.BY_HAND)
        if odd.kind in (Odd.MISSING_TOY, Odd.COLOUR):
            for fighter in riders(game, game.gate(odd.label)):
                cost = prices.BY_HAND if odd.kind is Odd.MISSING_TOY else 0.0
                for lifted in make(search, hypothesis, taken_off(hypothesis, fighter), origin, cost):
                    yield from [lifted] if cost else self._put_on(lifted, odd, origin)
        if odd.kind is Odd.EXTRA_TOY:
            yield from self._put_on(hypothesis, odd, origin)

    def _put_on(self, hypothesis: Hypothesis, odd: Oddity, origin: Origin) -> Ways:
        for number, seat in enumerate(hypothesis.game.seats):
            standing = (fighter.bakugan for fighter in hypothesis.game.on_field(number))
            for ball in dict.fromkeys((*seat.hand, *seat.used, *standing)):
                if odd.toy and prices.wrong_colour(ball, odd.toy.colours) < 1:
                    move = Put(seat.name, short_name(ball, seat.player.bakugan), odd.label)
                    yield from make(self.search, hypothesis, move, origin, prices.BY_HAND)


def taken_off(hypothesis: Hypothesis, fighter: Fighter) -> Put:
    player = hypothesis.game.seats[fighter.seat].player
    return Put(player.name, short_name(fighter.bakugan, player.bakugan), pile=Pile.USED)
