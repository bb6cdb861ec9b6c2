"""A ball that stood or missed, or a toy that came onto a card."""

import math
from collections.abc import Iterator
from functools import cached_property

from companion.referee import prices
from companion.referee.evidence import FIRST_ROLLER, Odd, Origin
from companion.referee.hypothesis import FirstRoll, Hypothesis, LastRoll, Rolls, riders
from companion.referee.readings import support, unseen
from companion.referee.readings.consequences import make, settled
from companion.referee.readings.reading import Sighted, Ways
from companion.rules import Bakugan, Game, Roll, Shift, Turn
from companion.rules.effects.counts import rollable
from companion.rules.flow.laying import new_label
from companion.rules.flow.rolling import shooters
from companion.rules.state import Fighter
from vision.observations import Kind

Landing = tuple[Hypothesis, str | None, float]  # With any card newly tied; the gate stood on; the price.

_SAME_ROLL_S = 6.0  # A hand can hide a roll from the camera for almost this long.
_AT_ONCE_S = 0.5
_SAME_CARD_MM = 60  # The mat alone knows a gate only by where earlier toys stood on it.
_NOT_WORTH_A_BRANCH = 0.01


class Rolled(Sighted):
    def prepare(self, hypothesis: Hypothesis) -> Ways:
        """The player who is said to have rolled first had the first turn."""
        for way in super().prepare(hypothesis):
            seat = self._first_roller(way)
            out_of_turn = seat is not None and seat not in shooters(way.game) and shooters(way.game)
            turn = Turn(way.game.seats[seat or 0].name)
            yield (out_of_turn and self.search.play(way, turn, Origin.TAP)) or way

    def _first_roller(self, hypothesis: Hypothesis) -> int | None:
        name = None if hypothesis.rolls.first else self.search.constraints.answers.get(FIRST_ROLLER)
        return next((n for n, seat in enumerate(hypothesis.game.seats) if seat.name == name), None)

    def explain(self, hypothesis: Hypothesis) -> Ways:
        yield from self._told_already(hypothesis)
        if not self._only_passed:
            yield from self._a_roll(hypothesis)
        if self.seen.kind is not Kind.MISS:
            yield from self._set_down(hypothesis.paying(self._no_knocks))
        yield hypothesis.paying(self._nothing(hypothesis))

    def unseen(self, hypothesis: Hypothesis) -> Ways:
        search, game = self.search, hypothesis.game
        if self._only_passed or self._seconds_the_camera(hypothesis):
            return
        if (ways := unseen.onward(search, hypothesis)) is not None:
            yield from ways
            return
        if not search.affords(hypothesis, prices.UNSEEN_MISS + prices.BEST_ROLL):
            return
        others = [seat for seat in game.round_from(game.turn + 1) if _has_a_ball(game, seat)]
        fits = [self._best_fit(hypothesis, seat) for seat in others]
        ahead = min((fit + n * prices.UNSEEN_MISS for n, fit in enumerate(fits)), default=math.inf)
        ahead += self._rolling(hypothesis) + prices.one_of(2)
        yield from unseen.misses(search, hypothesis, ahead)
        for gate in game.field if search.affords(hypothesis, prices.UNSEEN + prices.NO_REST + ahead) else ():
            yield from unseen.stands(search, hypothesis, gate.label, {}, cost=prices.NO_REST, ahead=ahead)
        for seat, fit in zip(others, fits, strict=True):
            if seat != game.turn and search.affords(hypothesis, prices.BY_HAND + max(fit, 0)):
                yield from make(
                    search, hypothesis, Turn(game.seats[seat].name), Origin.INFERRED, prices.BY_HAND
                )

    @property
    def _only_passed(self) -> bool:
        """A toy carried over the mat feels like a miss, so the mat only ever seconds one."""
        return self.seen.felt and self.seen.kind is Kind.MISS

    def _nothing(self, hypothesis: Hypothesis) -> float:
        """Toys are fiddled with, and a finished game does not stop anyone rolling."""
        cost, last = prices.no_roll(self.seen.chance), hypothesis.rolls.last
        if last and self.origin in last.told_by and self.search.step.t - last.t < _AT_ONCE_S:
            cost = min(cost, prices.SEEN_TWICE)
        if hypothesis.game.over or self.seen.kind is Kind.PLACED:
            cost = min(cost, prices.UNNOTICED if hypothesis.game.battle else prices.UNUSUAL)
        return cost + self._no_knocks

    @cached_property
    def _no_knocks(self) -> float:
        return sum(prices.denied(knock.chance) for knock in self.sighting.knocks)

    def _rolling(self, hypothesis: Hypothesis) -> float:
        """That a ball was rolled, and has not been reported before."""
        seen, cost = self.seen, prices.believed(self.seen.chance)
        if seen.kind is Kind.PLACED and not hypothesis.game.by_hand:
            cost += prices.HIDDEN_ROLL / (2 if seen.hidden_s else 1)
        return cost + prices.UNSEEN * self._seconds_the_camera(hypothesis)

    def _seconds_the_camera(self, hypothesis: Hypothesis) -> bool:
        """Whether it is the mat's word, of something that a camera should have told first."""
        return self.seen.felt and hypothesis.watched

    def _ball(self, seat: int, ball: Bakugan) -> float:
        if (key := (seat, id(ball))) not in self._fits:
            self._fits[key] = prices.toy(seat, ball, self.seen.colours, self.sighting.likenesses)
        return self._fits[key]

    @cached_property
    def _fits(self) -> dict[tuple[int, int], float]:
        return {}

    def _from(self, hypothesis: Hypothesis, seat: int) -> float:
        fit = prices.arm if self.seen.kind is Kind.PLACED else prices.heading
        return fit(hypothesis.habits.aims.get(seat), self.way)

    def _best_fit(self, hypothesis: Hypothesis, seat: int) -> float:
        deck = hypothesis.game.seats[seat].player.bakugan
        return min(self._ball(seat, ball) for ball in deck) + self._from(hypothesis, seat)

    def _a_roll(self, hypothesis: Hypothesis) -> Ways:
        first, ways = self._first_roller(hypothesis), []
        seats = [seat for seat in shooters(hypothesis.game) if first in (None, seat)]
        for tied, label, landing in self._landings(hypothesis) if seats else ():
            game, knocks = tied.game, list(self._knocks(tied, label))
            for seat in seats:
                cost = tied.cost + landing + self._rolling(tied) + self._from(tied, seat)
                cost += prices.OUT_OF_ORDER * (seat != game.turn)
                for ball, fit in self._balls(game, seat, label):
                    ways += [
                        (cost + fit + more, tied, seat, ball, label, knocked) for knocked, more in knocks
                    ]
        for cost, tied, seat, ball, label, knocked in sorted(ways, key=lambda way: way[0]):
            if not self.search.affords(tied, cost - tied.cost):
                return
            roll = unseen.roll_of(tied.game, seat, ball, label, knocked)
            yield from self._made(tied.but(cost=cost), roll, seat, ball)

    def _balls(self, game: Game, seat: int, label: str | None) -> list[tuple[Bakugan, float]]:
        balls, blank = unseen.balls(game, seat), unseen.blanks(rollable(game, seat))
        # With no colour to go by, a price for which ball would let "nothing happened" beat each ball singly.
        share = prices.one_of(len(balls) + len(blank[1:])) if self.seen.colours else 0.0
        # A new toy's attribute is taken only from a stand, where the camera has a good look at it.
        fits = [
            (seen, self._ball(seat, seen) + share + cost - prices.one_of(len(blank) * (ball in blank)))
            for ball in balls
            for seen, cost in unseen.as_seen(ball, self.seen.colours if label else {})
        ]
        if fits and label is None and unseen.miss_tells_nothing(game):
            return [(min(fits, key=lambda fit: fit[1])[0], -math.log(sum(math.exp(-fit) for _, fit in fits)))]
        return fits

    def _made(self, hypothesis: Hypothesis, roll: Roll, seat: int, ball: Bakugan) -> Ways:
        if not (made := self.search.play(hypothesis, roll, self.origin)):
            return
        assert made.last
        told = LastRoll(self.search.step.t, frozenset([self.origin]), roll, ball, hypothesis.game, made.last)
        new = not (ball.colour and ball in hypothesis.game.seats[seat].player.bakugan)
        first = made.rolls.first or FirstRoll(self.search.step.number, seat, new and not self.seen.felt)
        made = made.but(rolls=Rolls(first, told))
        if self.way and self.seen.kind is not Kind.PLACED:
            fits = [self._from(made, each) for each in made.habits.aims]
            crossed = self._from(made, seat) > 1 and min(fits) < -1
            aims = {**made.habits.aims, seat: prices.learnt(made.habits.aims.get(seat), self.way)}
            made = made.with_habits(aims=aims).with_misfits(crossed=made.misfits.crossed + crossed)
        if roll.gate and made.note(roll.gate).left:  # Its card was only lost from sight.
            made = made.noting(roll.gate, left=False, in_hand=False)
        if roll.gate and self.seen.at and not self._on_cards:
            made = made.noting(roll.gate, at=self.seen.at)
        yield from settled(self.search, made)

    @cached_property
    def _on_cards(self) -> dict[int, float]:
        seen = self.seen
        if seen.on_cards or seen.card_id is None or seen.kind is Kind.MISS:
            return {card: chance for card, chance in seen.on_cards.items() if chance > _NOT_WORTH_A_BRANCH}
        return {seen.card_id: 1.0}

    def _counts(self, game: Game) -> float:
        """The chance that a ball on a card is a stand by this game's rules."""
        return 1.0 if self.seen.open is None or game.closed_ball_stands else prices.opened(self.seen.open)

    def _landings(self, hypothesis: Hypothesis) -> Iterator[Landing]:
        seen, game = self.seen, hypothesis.game
        if not self._on_cards:
            yield from self._anywhere(hypothesis)
            return
        counts, missed = self._counts(game), 1.0
        for card_id, chance in self._on_cards.items():
            cost = prices.price(chance * counts)
            if (label := hypothesis.lying.get(card_id)) is None:
                for tied in self._tied(hypothesis.paying(cost), card_id):
                    yield tied, tied.lying[card_id], 0.0
            elif hypothesis.on_field(label):
                yield hypothesis, label, cost
            # A card that is not in play seldom lies where balls come to rest.
            missed -= chance * counts * (1.0 if hypothesis.on_field(label) else 0.9)
        if seen.kind is not Kind.PLACED or counts < 0.5:
            yield hypothesis, None, prices.price(missed)

    def _anywhere(self, hypothesis: Hypothesis) -> Iterator[Landing]:
        """No card is named: the ball was lost from sight, or only the mat has felt it."""
        seen, game = self.seen, hypothesis.game
        labels = [game.battle.gate] if game.battle else [gate.label for gate in game.field]
        if seen.kind is Kind.MISS:
            lost = 0.4 if seen.hidden_s else 1 - seen.chance
            yield hypothesis, None, prices.price(1 - lost)
            # One that was neither hidden nor sure has opened, as if on a card that the camera lacks.
            opened = not (seen.sure or seen.felt or seen.hidden_s)
            labels = [
                label for label in labels if opened and label not in hypothesis.lying.values()
            ] or labels
            for label in labels if lost > 0.05 and not seen.felt else ():
                yield hypothesis, label, prices.price(lost) + prices.one_of(len(labels))
            if opened:
                for way in unseen.lays(self.search, hypothesis, Origin.INFERRED, prices.UNSEEN):
                    yield way, new_label(game), prices.price(lost)
            return
        unplaced = [label for label in labels if not (seen.at and hypothesis.note(label).at)]
        for label in labels:
            if label not in unplaced:
                assert seen.at
                distance = math.dist(seen.at, hypothesis.note(label).at or seen.at)
                yield hypothesis, label, min((distance / _SAME_CARD_MM) ** 4, prices.BY_HAND)
            elif hypothesis.watched or label == unplaced[0] or game.gate(label).standing:
                yield hypothesis, label, prices.UNPLACED
        yield hypothesis, None, prices.price(0) + prices.FELT_OFF_CARDS

    def _tied(self, hypothesis: Hypothesis, card_id: int) -> Ways:
        """The ball lies on a card that was not seen to be laid, or to be put back."""
        at = self.seen.card if card_id == self.seen.card_id else None
        for gate in hypothesis.untied:
            yield hypothesis.paying(prices.put_back(hypothesis.note(gate.label).at, at)).tying(
                card_id, gate.label, at
            )
        yield from unseen.lays(self.search, hypothesis, Origin.CAMERA, prices.UNSEEN, (card_id, at))

    def _knocks(self, hypothesis: Hypothesis, stood_on: str | None) -> Iterator[tuple[frozenset[str], float]]:
        """Each set of gates whose toys the roll may have driven off, with its price."""
        game = hypothesis.game
        occupied, ways = unseen.knockable(game), [(frozenset[str](), 0.0)]
        for knock in self.sighting.knocks:
            chance = knock.chance * (1.0 if knock.open is None or game.closed_ball_stands else knock.open)
            label = self._knocked_from(hypothesis, knock.card_id, knock.at)
            off = [
                (gates | {label}, cost + prices.believed(chance)) for gates, cost in ways if label in occupied
            ]
            on = [(gates, cost + prices.denied(chance)) for gates, cost in ways]
            ways = [*off, *on] if game.book.has_ko(game) else off if off and chance > 0.5 else on
        yield from ways
        gates, cost = min(ways, key=lambda way: way[1])
        for label in occupied if game.book.has_ko(game) and not self.sighting.knocks else ():
            yield gates | {label}, cost + prices.UNSEEN_KNOCK + (0.0 if label == stood_on else prices.UNUSUAL)

    @staticmethod
    def _knocked_from(hypothesis: Hypothesis, card_id: int | None, at: tuple[float, float] | None) -> str:
        if card_id is not None or not at:
            return hypothesis.label(card_id) or ""
        places = {label: hypothesis.note(label).at for label in unseen.knockable(hypothesis.game)}
        near = [(math.dist(at, place), label) for label, place in places.items() if place]
        return min(near)[1] if near and min(near)[0] < _SAME_CARD_MM else ""

    def _told_already(self, hypothesis: Hypothesis) -> Ways:
        """It is the last roll again, which a finger or the other sensor was first to report."""
        last = hypothesis.rolls.last
        if not last or self.origin in last.told_by:
            return
        if self.search.step.t - last.t > _SAME_ROLL_S and last.told_by != {Origin.MAT}:
            return
        before, tapped = hypothesis.but(game=last.before), Origin.TAP in last.told_by
        seat, label = last.before.seat_of(last.roll.player), last.roll.gate
        cost = self._agreement(before, label) + self._ball(seat, last.ball) + self._from(hypothesis, seat)
        doubted = tapped and cost > prices.TAP_OVER_CAMERA
        told = LastRoll(last.t, last.told_by | {self.origin}, last.roll, last.ball, last.before, last.link)
        same = hypothesis.with_rolls(last=told)
        same = (
            same.paying(prices.TAP_OVER_CAMERA).with_misfits(trusting=True) if doubted else same.paying(cost)
        )
        if not self.sighting.knocks:
            yield same
            return
        had = frozenset({*last.roll.knocked, *([label] if last.roll.knock_off and label else [])})
        for knocked, more in self._knocks(before, label):
            if knocked <= had:
                yield same.paying(0.0 if had else more)
            elif self._nothing_since(hypothesis, last):
                roll = unseen.roll_of(last.before, seat, last.ball, label, knocked | had)
                again = same.but(game=last.before, last=last.link.previous).with_rolls(last=None)
                yield from make(self.search, again, roll, self.origin, more)

    @staticmethod
    def _nothing_since(hypothesis: Hypothesis, last: LastRoll) -> bool:
        for link in hypothesis.links():
            if link is last.link or link.entry.step != last.link.entry.step:
                return link is last.link
        return False

    def _agreement(self, before: Hypothesis, label: str | None) -> float:
        """That a roll which ended there gave this observation."""
        seen = self.seen
        if not self._on_cards:
            stood = seen.kind is not Kind.MISS
            lost = not stood and not seen.felt and (seen.hidden_s or not seen.sure)
            return 0.0 if lost or stood == bool(label) else prices.denied(seen.chance)
        on = {before.lying.get(card_id): chance for card_id, chance in self._on_cards.items()}
        if label:
            return prices.price(on.get(label, on.get(None, 0.0) / 2) * self._counts(before.game))
        # The mat feels a ball that has jammed shut just as it feels an open one.
        counts = 0.8 if seen.felt and not before.game.closed_ball_stands else self._counts(before.game)
        return prices.price(1 - sum(on.values()) * counts)

    def _set_down(self, hypothesis: Hypothesis) -> Ways:
        """A hand put the toy there: back where it stood, on to another gate, or beside a fighter."""
        seen, game = self.seen, hypothesis.game
        placed = seen.kind is Kind.PLACED
        by_hand = 0.0 if placed else prices.denied(seen.chance) + prices.NO_ROLL
        for label, where in self._places(hypothesis):
            gate = game.gate(label)
            if (there := riders(game, gate)) and self._seconds_the_camera(hypothesis):
                yield hypothesis.paying(where + prices.PUT_BACK)  # What it was is the camera's to say.
            elif there:
                yield self._put_back(hypothesis.paying(max(by_hand, 0) + where), label, there)
                # Traps are rolled, so a stand is as good a sign of a support piece as a placing is.
                beside = hypothesis.paying(where)
                yield from support.set_beside(self.search, beside, label, seen.colours, self.way)
            if game.shot and label in game.book.shifts(game, game.shot):
                fighter = game.shot.fighter
                cost = max(by_hand, 0) + where + self._ball(fighter.seat, fighter.bakugan)
                yield from make(
                    self.search, hypothesis, Shift(game.seats[fighter.seat].name, label), self.origin, cost
                )

    def _put_back(self, hypothesis: Hypothesis, label: str, there: list[Fighter]) -> Hypothesis:
        fits = [(self._as_before(each), each.seat) for each in there]
        note = hypothesis.note(label)
        if not (there[1:] and note.fought_over and note.put_back < len(there)):
            missed = (Odd.MISSING_TOY, self.seen.card_id, "") in hypothesis.misfits.charged
            lifted_alone = missed and not note.cleared  # So it is bound to come back.
            return hypothesis.paying(0.5 * min(fits)[0] + (0.0 if lifted_alone else prices.PUT_BACK))
        fit = min(colour + hypothesis.arm(seat, self.way) for colour, seat in fits)
        after = hypothesis.noting(label, put_back=note.put_back + 1)
        return after.paying(fit + prices.one_of(len(there)) + after.putting_back - hypothesis.putting_back)

    def _as_before(self, fighter: Fighter) -> float:
        """A support piece of the same colour has another shape and trim."""
        like = prices.likeness(fighter.seat, fighter.bakugan, self.sighting.likenesses)
        return prices.colour(fighter.bakugan, self.seen.colours) - (prices.tempered(like.odds) if like else 0)

    def _places(self, hypothesis: Hypothesis) -> Iterator[tuple[str, float]]:
        if not self._on_cards:
            yield from ((label, cost) for _, label, cost in self._anywhere(hypothesis) if label)
        for card_id, chance in self._on_cards.items():
            if gate := hypothesis.on_field(hypothesis.lying.get(card_id)):
                yield gate.label, prices.price(chance)


class Opened(Sighted):
    """The history in which the closed ball stood has been kept, and now gains."""

    def explain(self, hypothesis: Hypothesis) -> Ways:
        gate = hypothesis.on_field(hypothesis.label(self.seen.card_id))
        last = hypothesis.rolls.last
        passed_over = gate and last and last.roll.gate != gate.label and not riders(hypothesis.game, gate)[1:]
        yield hypothesis.paying(2 * prices.denied(self.seen.chance) if passed_over else 0.0)


def _has_a_ball(game: Game, seat: int) -> bool:
    piles = game.seats[seat]
    return bool(piles.hand or piles.used or (game.battle and game.battle.side_of(seat) is not None))
