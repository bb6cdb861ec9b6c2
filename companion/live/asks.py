"""What a screen asks the players to enter, and the job that each answer is. They may come in any order."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from companion.catalogue import Card
from companion.catalogue.matching import Clues, narrowed
from companion.live.session import Job, State
from companion.referee.evidence import Subject, Topic
from companion.referee.hypothesis import Hypothesis
from companion.referee.journal import Answer
from companion.referee.readings.choices import subject_of_choice, subject_of_print
from companion.referee.referee import Referee
from companion.referee.telling import Call
from companion.referee.wording import Question
from companion.rules import Bakugan, Choose, Game, GateCard, RuleSet
from companion.rules.asking import NO, YES
from companion.rules.flow.laying import laid
from companion.rules.pieces import plain
from companion.rules.state import Choice, Print


@dataclass(frozen=True, eq=False)
class Ask:
    """Which card a gate is, or else a choice of the rules."""

    subject: Subject
    shown: Hypothesis  # The game in which it is asked, which play may have left behind.
    gate: str | None = None  # The one that it is about, if any.
    choice: Choice | None = None
    question: Question | None = None  # Set if play has gone on with a guess.

    @property
    def game(self) -> Game:
        return self.shown.game

    @property
    def card(self) -> GateCard | None:
        """As far as it has been entered."""
        gate = self.shown.gate(self.gate)
        return gate.card if gate and self.choice else None

    @property
    def read_card(self) -> GateCard | None:
        """A card that no list has, as far as the camera made it out."""
        read = self.shown.note(self.gate or "").read_as
        card = read.likely[0] if read and read.likely else None
        return card if isinstance(card, GateCard) and not card.number else None

    @property
    def is_printed(self) -> bool:
        """Whether knowing the card would answer it. No print says which toy is which, or who has won."""
        return bool(self.gate) and (not self.choice or self.choice.about in (Print.BONUS, Print.TEXT))

    @property
    def is_g(self) -> bool:
        return bool(self.choice and self.choice.toy and not self.choice.offered)

    @property
    def hint(self) -> int | None:
        return self.shown.hint(self.gate, self.choice.column) if self.gate and self.choice else None


def asks(state: State) -> list[Ask]:
    """The most pressing first."""
    now = [about_choice(state.shown)] if state.game.choice else []
    return now + [ask for each in reversed(state.questions) if (ask := of_question(each))]


def of_question(question: Question) -> Ask | None:
    """None for a doubt about what happened, which has its own answers."""
    if not (shown := question.asked_in):
        return None
    if question.subject.topic is Topic.FACE:
        return Ask(question.subject, shown, question.gate, None, question)
    return about_choice(shown, question)


def about_choice(shown: Hypothesis, question: Question | None = None) -> Ask:
    game = shown.game
    gate = game.battle.gate if game.battle and game.choice and game.choice.about else None
    return Ask(subject_of_choice(shown), shown, gate, game.choice, question)


def about_card(shown: Hypothesis, label: str) -> Ask:
    return Ask(shown.face_subject(label), shown, label)


def gate_wanted(state: State) -> str | None:
    """The card that the players would hold up to the camera now."""
    waiting = (ask.gate for ask in asks(state) if ask.is_printed)
    unread = state.game.unread if state.game.over and not state.game.finished else ()
    return next(waiting, unread[0].label if unread else None)


def likely_cards(ask: Ask, known: Sequence[Card], laid_before: Sequence[GateCard]) -> list[GateCard]:
    """What the gate may be, likeliest first. A deck's cards stay a secret until a clue points to them."""
    gate = ask.shown.gate(ask.gate)
    if not (gate and ask.is_printed):
        return []
    others = [each.card for each in laid(ask.game) if each.card and each.label != gate.label]

    def elsewhere(card: GateCard) -> bool:
        """Of two cards that are not yet told apart, one may still be to come."""
        return sum(card == each for each in laid_before) <= sum(card == each for each in others) > 0

    if card := ask.card:
        if not card.nameless:
            return []
        clues = Clues.typed(card, with_hsp=ask.game.rules.counts_hsp)
        found = narrowed(clues, ask.game.seats[gate.laid_by].unseen, [*laid_before, *known])
        found = [each for each in found if each != card and not (each.nameless and elsewhere(each))]
        deck, typed = ask.game.seats[gate.laid_by].unseen, set(clues.bonus)
        return [each for each in found if each in (*deck, *laid_before) or clues.hsp or typed - each.unknown]
    note = ask.shown.note(gate.label)
    look = note.read_as or note.face
    seen = [each for each in (look.likely if look else ()) if isinstance(each, GateCard)]
    if ask.question and ask.question.guess is not None:
        guess = ask.question.values[ask.question.guess]
        seen = [guess, *seen] if isinstance(guess, GateCard) else seen
    cards = [*seen, *(each for each in laid_before if not elsewhere(each))]
    return [card for n, card in enumerate(cards) if card not in cards[:n]]


def likely_toys(ask: Ask, known: Sequence[Bakugan]) -> list[Bakugan]:
    """Those of the collection that are not in the game already."""
    assert ask.choice
    assert ask.choice.toy
    playing = [(toy.colour, toy.g) for seat in ask.game.seats for toy in seat.player.bakugan]
    free = (toy for toy in known if not toy.unknown and (toy.colour, toy.g) not in playing)
    return [toy for toy in free if ask.choice.toy.colour in (None, toy.colour)]


def by_mark(ask: Ask, *, kind: str | None = None, hsp: int | None = None) -> GateCard:
    """The card of which only its colour or its HSP has been given. The game asks for the rest."""
    gate, game, read = ask.shown.gate(ask.gate), ask.game, ask.read_card
    assert gate
    if read and not read.nameless and hsp is not None and ask.question:
        return replace(read, hsp=hsp)
    layer = game.seats[gate.laid_by]
    fitting = [e for e in layer.unseen if kind in (None, plain(e.kind)) and hsp in (None, e.hsp)]
    one_of_each = kind and game.rules is RuleSet.THREE_GATES and not game.house.big_game
    only = len(fitting) == 1 and (one_of_each or not layer.player.unlisted_gates)
    return fitting[0] if only else GateCard.unnamed(kind, hsp)


def answer(ask: Ask, option: str | int) -> Job:
    assert ask.choice
    move = Choose(ask.game.seats[ask.choice.seat].name, str(option))
    return lambda referee: referee.tap(move, ask.shown)


def name_card(ask: Ask, card: GateCard) -> Job:
    """Any number that has been typed is kept, where the card lacks it."""
    assert ask.gate
    label, typed = ask.gate, ask.card
    named = card.with_bonuses_of(typed) if typed else card
    return lambda referee: referee.name_card(label, named, ask.shown)


def doubled(ask: Ask, sides: Collection[int]) -> Job:
    """One answer for both fighters."""

    def job(referee: Referee) -> list[Call]:
        news = (
            Answer(subject_of_print(ask.shown, Print.DOUBLES, n), (YES if n in sides else NO).id)
            for n in (1, 0)
        )
        return [call for each in news for call in referee.take(each)]

    return job


def known_toy(ask: Ask, toy: Bakugan) -> Job:
    """Its attribute, if that is what is asked, and then its G."""
    assert ask.choice
    if not ask.choice.offered:
        return answer(ask, toy.g)
    attribute = answer(ask, toy.attribute.title())

    def job(referee: Referee) -> list[Call]:
        calls, waiting = (
            list(attribute(referee)),
            [referee.shown, *(q.asked_in for q in referee.open_questions)],
        )
        for after in (about_choice(each) for each in waiting if each and each.game.choice):
            same = (after.subject.step, after.subject.seat) == (ask.subject.step, ask.subject.seat)
            if same and after.is_g:
                return [*calls, *answer(after, toy.g)(referee)]
        return calls

    return job
