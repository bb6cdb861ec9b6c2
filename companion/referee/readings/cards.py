"""A card that was laid, turned over, taken away or shown."""

from companion.referee import prices
from companion.referee.evidence import Card, Origin
from companion.referee.hypothesis import Hypothesis
from companion.referee.readings import support, unseen
from companion.referee.readings.consequences import settled
from companion.referee.readings.reading import Sighted, Ways
from companion.referee.search import Search
from companion.rules import AbilityCard, GateCard, Give, Lay
from companion.rules.flow.battling import adding_up
from companion.rules.flow.laying import laid, layers, owing
from companion.rules.flow.revealing import revealable
from companion.rules.state import Gate
from vision.observations import Kind


def left(search: Search, hypothesis: Hypothesis, card_id: int) -> Hypothesis:
    """The card is off the table. Taken face down from a battle, it is being read in the hand."""
    label = hypothesis.lying[card_id]
    gate, note = hypothesis.gate(label), hypothesis.note(label)
    gone = hypothesis.untying(card_id).due_by(label, search.step.number)
    return gone.noting(label, left=True, in_hand=note.in_hand or not (note.turned or (gate and gate.card)))


def given_away(search: Search, hypothesis: Hypothesis, label: str, cost: float) -> Ways:
    for move in (*(Give(label, seat.name) for seat in hypothesis.game.seats), Give(label, out=True)):
        if given := search.play(hypothesis, move, Origin.INFERRED, cost + prices.GIVEN_TO):
            yield from settled(search, given)


def fought_over(hypothesis: Hypothesis, label: str | None) -> bool:
    game = hypothesis.game
    return bool(game.battle and game.battle.gate == label and game.battle.fury is None)


def may_be_face_up(hypothesis: Hypothesis, gate: Gate) -> bool:
    return bool(
        gate.card
        or gate.face_up
        or fought_over(hypothesis, gate.label)
        or not hypothesis.on_field(gate.label)
    )


def _is_spent(hypothesis: Hypothesis, card: Card) -> bool:
    return any(card in seat.spent for seat in hypothesis.game.seats)


class _Faced(Sighted):
    @property
    def recognised(self) -> bool:
        return bool(self.sighting.face and self.sighting.face.likely)

    def face_of(self, hypothesis: Hypothesis, gate: Gate) -> Ways:
        """The face is that gate's."""
        search, look, note = self.search, self.sighting.face, hypothesis.note(gate.label)
        better = look is not None and (note.face_step is None or (self.recognised and not gate.card))
        hypothesis = hypothesis.due_by(gate.label, search.step.number).noting(
            gate.label,
            turned=True,
            face=look if self.recognised and not gate.card else note.face,
            face_step=search.step.number if better else note.face_step,
        )
        if gate.card and not search.named(hypothesis, gate.label):
            hypothesis = hypothesis.paying(prices.face(look, gate.card))
        yield from settled(search, hypothesis)

    def towards_showing(self, hypothesis: Hypothesis, gates: list[Gate]) -> Ways:
        """An unseen move towards one of those gates being turned over."""
        for gate in gates:
            if not may_be_face_up(hypothesis, gate):
                yield from unseen.towards_winning(self.search, hypothesis, gate.label)

    def no_gates(self, hypothesis: Hypothesis) -> float:
        """That the face is of no gate in this game, or of a card that is only being moved about."""
        look = self.sighting.face
        if not look or not look.likely:
            return 0.0
        if isinstance(look.likely[0], GateCard):
            return prices.ANY_CARD + min(prices.face(look, None), prices.UNNOTICED)
        return (
            0.0 if _is_spent(hypothesis, look.likely[0]) else min(prices.face(look, None), prices.UNNOTICED)
        )

    def passed_over(self, hypothesis: Hypothesis) -> Hypothesis:
        """Keeps count of faces that are taken for nothing: known ones in the field, and any in a battle."""
        look, among_gates = self.sighting.face, hypothesis.places and self._apart(hypothesis) < 1
        if (battle := hypothesis.game.battle) and self._may_be_played(hypothesis):
            return hypothesis.with_misfits(unplayed=hypothesis.misfits.unplayed | {battle.gate})
        if look and look.sure and among_gates and look.likely[0] not in hypothesis.misfits.strays:
            return hypothesis.with_misfits(strays=(*hypothesis.misfits.strays, look.likely[0]))
        return hypothesis

    def _may_be_played(self, hypothesis: Hypothesis) -> bool:
        look, seen = self.sighting.face, self.seen
        if not look or seen.kind is not Kind.CARD_LAID or seen.card_id in hypothesis.lying:
            return False
        if not look.likely:
            return seen.face_up > 0.5
        return (
            look.sure and isinstance(card := look.likely[0], AbilityCard) and not _is_spent(hypothesis, card)
        )

    def not_seen_to_leave(self, hypothesis: Hypothesis) -> list[Gate]:
        """The gates that a known face may be, though the camera still has them in their places."""
        gates = revealable(hypothesis.game) if self.recognised else ()
        return [gate for gate in gates if gate.label in hypothesis.lying.values()]

    def off_the_table(self, hypothesis: Hypothesis) -> Ways:
        """It is a gate that has left the table, and is in a hand or on a pile."""
        look = self.sighting.face
        if look and look.likely and isinstance(look.likely[0], AbilityCard) and look.sure:
            return
        away = [gate for gate in laid(hypothesis.game) if gate.label not in hypothesis.lying.values()]
        away = [gate for gate in away if may_be_face_up(hypothesis, gate)]
        away.sort(key=lambda gate: -(hypothesis.note(gate.label).due or 0))
        for age, gate in enumerate(away):
            if gate.card and not (self.recognised and prices.face(look, gate.card) < 1) and age:
                continue
            # A face that means nothing can only be guessed to be the card that was taken last.
            if self.recognised or not (age or hypothesis.note(gate.label).piled):
                cost = prices.OTHER_CARD if age else prices.SAME_CARD
                if hypothesis.note(gate.label).piled and not self.seen.piled:
                    cost = prices.UNUSUAL  # It would have had to be fetched from its pile again.
                yield from self.face_of(self._on_its_pile(hypothesis, gate).paying(cost), gate)

    def _apart(self, hypothesis: Hypothesis) -> float:
        return prices.apartness(self.seen.at, hypothesis.places.values())

    def _on_its_pile(self, hypothesis: Hypothesis, gate: Gate) -> Hypothesis:
        """A won pile ends the card's battle, and lies on its winner's side."""
        seen, note, middle = self.seen, hypothesis.note(gate.label), unseen.field_middle(hypothesis)
        if not (seen.piled and seen.at and note.left) or note.piled or middle is None:
            return hypothesis
        reaches = (*hypothesis.habits.reaches, (gate.label, middle - complex(*seen.at)))
        return hypothesis.with_habits(reaches=reaches).noting(gate.label, piled=True, in_hand=False)


class CardLaid(_Faced):
    def explain(self, hypothesis: Hypothesis) -> Ways:
        seen, card_id = self.seen, self.seen.card_id
        if card_id is None or card_id in hypothesis.lying:
            yield hypothesis
            return
        up, real = self._face_up, prices.believed(seen.chance)
        # With several cards to find, as when the camera has just started, the table at rest sorts them out.
        waiting = len(hypothesis.untied) > 1
        # The first card has no other to lie beside, and only an arm shows that it was laid.
        apart = self._apart(hypothesis) if hypothesis.places else 0.0 if self.way else 0.5
        stray = prices.denied(prices.in_the_game(seen.chance, up, apart))
        if owing(hypothesis.game) and not self.recognised:  # Whatever it looks like, a gate is what is due.
            stray += prices.UNUSUAL * up * (1 - apart)
        yield (
            hypothesis if waiting else self.passed_over(hypothesis).paying(stray + self.no_gates(hypothesis))
        )
        if up > 0.1 and self.sighting.face:
            shown = hypothesis.paying(real + prices.price(up))
            yield from self._put_aside(shown)
            yield from support.abilities(self.search, shown, self.sighting.face, self.way)
        if not waiting:
            yield from self._put_back(hypothesis.paying(real), card_id)
        yield from self._new(hypothesis.paying(real), card_id)

    def unseen(self, hypothesis: Hypothesis) -> Ways:
        game = hypothesis.game
        if self._face_up > 0.5:
            yield from self.towards_showing(hypothesis, hypothesis.untied * self.recognised)
        elif game.choice or game.shot or adding_up(game):
            yield from unseen.onward(self.search, hypothesis) or ()
        elif any(seat.cards_in_hand for seat in game.seats) and not owing(game):
            # An unseen roll changes who may lay, and one that won the last card makes room.
            yield from unseen.misses(self.search, hypothesis)
            for gate in hypothesis.untied if not layers(game) else ():
                yield from unseen.stands(self.search, hypothesis, gate.label, {})

    def overruled(self, hypothesis: Hypothesis) -> Hypothesis:
        last, seen = hypothesis.last, self.seen
        move = last.entry.move if last and last.entry.step == self.search.step.number else None
        if isinstance(move, Lay) and seen.card_id is not None:
            return hypothesis.tying(seen.card_id, move.gate, seen.at)
        return hypothesis

    @property
    def _face_up(self) -> float:
        """A back that has not been met before passes for a face, but it is not recognised as a card."""
        look = self.sighting.face
        return 0.99 if look and look.sure else min(max(self.seen.face_up, 0.6 * self.recognised), 0.9)

    def _put_aside(self, hypothesis: Hypothesis) -> Ways:
        for gate in self.not_seen_to_leave(hypothesis):  # A card beneath it may hide that it has.
            moved = prices.put_back(hypothesis.note(gate.label).at, self.seen.at)
            yield from self.face_of(hypothesis.paying(prices.OTHER_CARD + moved), gate)
        for way in self.off_the_table(hypothesis):
            # Back on the field it is more likely to be in play still, unless it is being shown for the count.
            shown = len(hypothesis.game.unread) > len(way.game.unread)
            yield way.paying(0.0 if shown else prices.FETCHED_BACK * (1 - self._apart(hypothesis)))

    def _put_back(self, hypothesis: Hypothesis, card_id: int) -> Ways:
        """It is a gate of the field: one that was lifted, or tapped in before the camera saw it."""
        at, up = self.seen.at, self._face_up
        for gate in hypothesis.untied:
            note = hypothesis.note(gate.label)
            cost = prices.put_back(note.at, at)
            tied = hypothesis.paying(cost).tying(card_id, gate.label, at)
            read = note.left and (note.turned or fought_over(hypothesis, gate.label))
            yield tied.paying(prices.denied(up) + (prices.UNUSUAL if read else 0.0))
            if may_be_face_up(hypothesis, gate) and up > 0.1:
                yield from self.face_of(tied.paying(prices.believed(up)), gate)

    def _new(self, hypothesis: Hypothesis, card_id: int) -> Ways:
        game, up = hypothesis.game, self._face_up
        awaited = any(hypothesis.note(gate.label).at is None for gate in hypothesis.untied)
        cost = prices.UNUSUAL if awaited else 0.0
        if game.battle and hypothesis.note(game.battle.gate).left:  # That battle is likelier to be over.
            cost += prices.UNUSUAL
        cost += 0.0 if self.seen.touching or not game.field else prices.LAID_ASKEW
        cost += 0.0 if owing(game) else prices.UNUSUAL * self._apart(hypothesis)
        lying = (at for label in hypothesis.lying.values() if (at := hypothesis.note(label).at))
        cost += prices.LAID_APART * prices.apartness(self.seen.at, lying)
        card = card_id, self.seen.at
        for way in unseen.lays(self.search, hypothesis, Origin.CAMERA, cost, card, self.way):
            gate = way.gate(way.lying[card_id])
            if gate and gate.face_up:
                yield from self.face_of(way.paying(prices.believed(up)), gate)
            else:
                yield self.passed_over(way).paying(prices.denied(up))


class CardFlipped(_Faced):
    def explain(self, hypothesis: Hypothesis) -> Ways:
        gate = hypothesis.gate(hypothesis.label(self.seen.card_id))
        false = prices.denied(self.seen.chance) + self.no_gates(hypothesis)
        if not gate:
            yield self.passed_over(hypothesis).paying(min(false, prices.UNUSUAL + self.no_gates(hypothesis)))
            yield from self.off_the_table(hypothesis.paying(prices.FLIPPED_ELSEWHERE))
            return
        yield hypothesis.paying(false)
        # It may have been seen in mid-turn, and these players do not carry a card off to read it.
        hypothesis = hypothesis.noting(gate.label, in_hand=False).with_habits(reads_in_hand=False)
        if may_be_face_up(hypothesis, gate):
            yield from self.face_of(hypothesis.paying(prices.believed(self.seen.chance)), gate)
        elif self.recognised:
            # Somebody peeped, or the roll that called for it is yet to be worked out.
            yield from self.face_of(hypothesis.paying(prices.BY_HAND), gate)

    def unseen(self, hypothesis: Hypothesis) -> Ways:
        if gate := hypothesis.on_field(hypothesis.label(self.seen.card_id)):
            yield from self.towards_showing(hypothesis, [gate])


class CardShown(_Faced):
    def explain(self, hypothesis: Hypothesis) -> Ways:
        yield hypothesis.paying(self.no_gates(hypothesis))
        if self.seen.piled and self.sighting.face:  # An Ability Card goes down on its player's side too.
            yield from support.abilities(self.search, hypothesis, self.sighting.face, self.way)
        hypothesis = hypothesis.paying(0.0 if self.recognised else prices.believed(self.seen.chance))
        if gate := hypothesis.gate(hypothesis.label(self.seen.card_id)):
            if may_be_face_up(hypothesis, gate):
                yield from self._in_hand(hypothesis.paying(prices.SAME_CARD), gate)
            if not self.recognised or not gate.card or prices.face(self.sighting.face, gate.card) < 1:
                return
            hypothesis = hypothesis.paying(prices.UNUSUAL)  # The camera has mistaken where it came from.
        yield from self.off_the_table(hypothesis)
        for gate in self.not_seen_to_leave(hypothesis):
            yield from self._in_hand(hypothesis.paying(prices.OTHER_CARD), gate)

    def unseen(self, hypothesis: Hypothesis) -> Ways:
        gate = hypothesis.on_field(hypothesis.label(self.seen.card_id))
        yield from self.towards_showing(hypothesis, [gate] if gate else hypothesis.untied * self.recognised)

    def _in_hand(self, hypothesis: Hypothesis, gate: Gate) -> Ways:
        if not (gate.card or hypothesis.note(gate.label).turned):
            hypothesis = hypothesis.noting(gate.label, in_hand=True).with_habits(reads_in_hand=True)
        yield from self.face_of(self._on_its_pile(hypothesis, gate), gate)


class CardTaken(Sighted):
    def explain(self, hypothesis: Hypothesis) -> Ways:
        search, card_id = self.search, self.seen.card_id
        if card_id is None or (label := hypothesis.lying.get(card_id)) is None:
            yield hypothesis
            return
        gone, gate = left(search, hypothesis, card_id), hypothesis.on_field(label)
        if not gate or (fought_over(hypothesis, label) and adding_up(hypothesis.game)):
            reaches = (*gone.habits.reaches, (label, self.way)) if self.way else gone.habits.reaches
            yield from settled(
                search, gone.with_habits(reaches=reaches).paying(prices.believed(self.seen.chance))
            )
            if gate and not gone.note(label).in_hand:
                yield gone.noting(label, in_hand=True).paying(
                    min(prices.denied(self.seen.chance), prices.UNSEEN)
                )
        else:
            yield gone.noting(label, in_hand=True).paying(
                min(prices.denied(self.seen.chance), prices.UNNOTICED)
            )

    def unseen(self, hypothesis: Hypothesis) -> Ways:
        gate = hypothesis.on_field(hypothesis.label(self.seen.card_id))
        if gate and not (fought_over(hypothesis, gate.label) and adding_up(hypothesis.game)):
            yield from unseen.towards_winning(self.search, hypothesis, gate.label)

    def overruled(self, hypothesis: Hypothesis) -> Hypothesis:
        return hypothesis if self.seen.card_id is None else hypothesis.untying(self.seen.card_id)
