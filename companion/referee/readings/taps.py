"""A move that the players made by touch."""

from dataclasses import replace

from companion.referee import prices
from companion.referee.evidence import Origin, Tap
from companion.referee.hypothesis import FirstRoll, Hypothesis, LastRoll
from companion.referee.readings import choices, faces, unseen
from companion.referee.readings.consequences import settled
from companion.referee.readings.reading import Reading, Ways
from companion.referee.search import Search
from companion.rules import Give, Lay, Move, Play, Put, Reveal, Roll, Turn
from companion.rules.flow.laying import new_label
from companion.rules.flow.revealing import revealable
from companion.rules.naming import answering_to


class Tapped(Reading):
    def __init__(self, search: Search, tap: Tap) -> None:
        super().__init__(search)
        self._tap = tap

    def explain(self, hypothesis: Hypothesis) -> Ways:
        if self._named_already(hypothesis):
            yield hypothesis
            return
        if label := self._named_early(hypothesis):
            yield hypothesis.due_by(label, self.search.step.number).noting(label, turned=True)
            return
        yield hypothesis.paying(prices.TAP_IGNORED)
        if made := tapped(self.search, hypothesis, self._tap):
            # A history that has not got the card which was pointed at can only go by its label.
            card_id = self._tap.cards.get(getattr(self._tap.move, "gate", None) or "")
            lacking = card_id is not None and card_id not in hypothesis.known
            yield from settled(self.search, made.paying(prices.BY_HAND if lacking else 0.0))

    def unseen(self, hypothesis: Hypothesis) -> Ways:
        may_lag = (hypothesis.game.choice or hypothesis.watched) and not self._named_already(hypothesis)
        if may_lag and not self._named_early(hypothesis) and not tapped(self.search, hypothesis, self._tap):
            yield from unseen.onward(self.search, hypothesis) or ()

    def _named_already(self, hypothesis: Hypothesis) -> bool:
        """Naming a card takes effect from when its face was seen."""
        move = _in_terms_of(hypothesis, self._tap)
        return bool(isinstance(move, Reveal) and (gate := hypothesis.gate(move.gate)) and gate.card)

    def _named_early(self, hypothesis: Hypothesis) -> str | None:
        """A gate that is named while the game waits for something else is turned over after that."""
        move, game = _in_terms_of(hypothesis, self._tap), hypothesis.game
        if not (isinstance(move, Reveal) and game.choice and self.search.named(hypothesis, move.gate)):
            return None
        return move.gate if any(gate.label == move.gate for gate in revealable(game)) else None


def tapped(search: Search, hypothesis: Hypothesis, tap: Tap) -> Hypothesis | None:
    """With the move made, if it can be, and any choices that it raises and that have been answered."""
    move, before = _in_terms_of(hypothesis, tap), hypothesis.game
    if isinstance(move, Reveal):
        made = _revealed(search, hypothesis, move, tap.origin)
    else:
        made = search.play(hypothesis, move, tap.origin)
    if not made or not made.last:
        return None
    if isinstance(move, Roll):
        ball = answering_to(move.bakugan, before.seats[before.seat_of(move.player)].player.bakugan)[0]
        last = LastRoll(search.step.t, frozenset([Origin.TAP]), move, ball, before, made.last)
        first = FirstRoll(search.step.number, before.seat_of(move.player), by_turn=False)
        made = made.with_rolls(first=made.rolls.first or first, last=last)
    elif isinstance(move, Play) and _support_in_play(made) > _support_in_play(hypothesis):
        made = made.with_rolls(support_awaited=made.rolls.support_awaited + 1)
    elif isinstance(move, Put | Give | Turn):
        made = made.with_misfits(trusting=True)
    return choices.answered(search, made)


def _support_in_play(hypothesis: Hypothesis) -> int:
    game = hypothesis.game
    fighting = sum(len(each.support) for seat in range(len(game.seats)) for each in game.on_field(seat))
    return fighting + bool(game.choice)  # A piece with no G printed is asked about before it counts.


def _revealed(search: Search, hypothesis: Hypothesis, move: Reveal, origin: Origin) -> Hypothesis | None:
    card = search.named(hypothesis, move.gate)
    made = search.play(hypothesis, move, origin, subject=hypothesis.face_subject(move.gate))
    gate = made.gate(move.gate) if made else None
    if card and not (gate and gate.card == card):
        hidden = (each for each in revealable(hypothesis.game) if each.label == move.gate)
        return next(
            (way for each in hidden for way in faces.revealed(search, hypothesis, each, origin)), None
        )
    return made and made.due_by(move.gate, search.step.number)


def _in_terms_of(hypothesis: Hypothesis, tap: Tap) -> Move:
    """Histories that disagree on which cards were laid have different labels for the same card."""
    move = tap.move
    if isinstance(move, Lay):
        return replace(move, gate=new_label(hypothesis.game)) if hypothesis.gate(move.gate) else move
    labels = {label: hypothesis.known.get(card_id, label) for label, card_id in tap.cards.items()}
    if all(label == ours for label, ours in labels.items()):
        return move
    if isinstance(move, Roll):
        move = replace(move, knocked=tuple(labels.get(label, label) for label in move.knocked))
    gate = getattr(move, "gate", None)
    return replace(move, gate=labels[gate]) if gate in labels else move  # type: ignore[arg-type]
