"""Evidence that is about the watching, and not about a move."""

from dataclasses import replace

from companion.referee import prices
from companion.referee.evidence import QUIET, Break, Origin, Seating
from companion.referee.hypothesis import Hypothesis
from companion.referee.readings import faces, unseen
from companion.referee.readings.consequences import make, settled
from companion.referee.readings.reading import Reading, Sighted, Ways
from companion.referee.search import Search
from companion.rules import Reveal
from companion.rules.flow.battling import adding_up
from companion.rules.legal import UNLISTED_GATE
from vision.observations import Kind


class View(Sighted):
    def explain(self, hypothesis: Hypothesis) -> Ways:
        yield hypothesis.but(watched=self.seen.kind is Kind.VIEW_FOUND)


class Seated(Reading):
    def __init__(self, search: Search, seating: Seating) -> None:
        super().__init__(search)
        self._aims = {seat: prices.HINTED_AIM * complex(*way) for seat, way in enumerate(seating.headings)}

    def explain(self, hypothesis: Hypothesis) -> Ways:
        yield hypothesis.with_habits(aims={**self._aims, **hypothesis.habits.aims})


class Paused(Reading):
    def __init__(self, search: Search, pause: Break) -> None:
        super().__init__(search)
        self._pause = pause

    def explain(self, hypothesis: Hypothesis) -> Ways:
        if self._pause is Break.NEW_CAMERA:
            notes = {label: replace(note, in_hand=note.left) for label, note in hypothesis.notes.items()}
            untied = hypothesis.but(lying={}, notes=notes, watched=False).with_rolls(last=None)
            yield untied.with_habits(aims={}).with_misfits(charged={}, trusting=False)
        elif self._pause is Break.NO_CAMERA:
            yield hypothesis.but(watched=False)
        else:
            yield hypothesis.paying(
                prices.LOOSE_END * self._loose_ends(hypothesis) + self._cut_short(hypothesis)
            )

    def unseen(self, hypothesis: Hypothesis) -> Ways:
        search, game = self.search, hypothesis.game
        if self._pause not in QUIET or not self._loose_ends(hypothesis):
            return
        if game.choice or game.battle:
            yield from unseen.onward(search, hypothesis) or ()
            return
        gate = game.unread[0]
        for way in faces.revealed(search, hypothesis, gate, Origin.INFERRED):
            yield from settled(search, way)
        if faces.unlisted_left(game, gate.laid_by):
            yield from make(
                search, hypothesis, Reveal(gate.label, UNLISTED_GATE), Origin.INFERRED, prices.UNLISTED
            )

    def _cut_short(self, hypothesis: Hypothesis) -> float:
        """Players seldom stop in mid-game. In Life Gauge that tells whether a gauge had been emptied."""
        game, ended = hypothesis.game, self._pause is not Break.LULL
        return prices.UNUSUAL if ended and game.book.one_ball and not game.over else 0.0

    def _loose_ends(self, hypothesis: Hypothesis) -> float:
        """Roughly how many moves it takes to settle all that the pause shows to be over."""
        game, last = hypothesis.game, self._pause is Break.LAST_WORD
        if game.battle and adding_up(game):
            gate, note = game.gate(game.battle.gate), hypothesis.note(game.battle.gate)
            fought = bool(gate.card or note.turned) or (note.cleared and not game.book.must_reveal)
            over = note.left or (self._pause is not Break.LULL and fought)
            # Players who are there can say what the card was, and meanwhile the battle stays on the screen.
            known = bool(gate.card or not (note.turned or game.book.must_reveal)) and not game.choice
            return float(over and (known or last)) * (1 + len(game.unread))
        if game.choice:
            return float(last)
        if not game.over or game.finished:
            return 0.0
        by_elimination = all(_one_card_left(hypothesis, gate.laid_by) for gate in game.unread)
        return 0.5 * len(game.unread) if last or by_elimination else 0.0


def _one_card_left(hypothesis: Hypothesis, seat: int) -> bool:
    return len(hypothesis.game.seats[seat].unseen) == 1 and not faces.unlisted_left(hypothesis.game, seat)
