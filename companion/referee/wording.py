"""A question in a child's words, with its picture and every answer that could be true."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.common.messages import Message, Words, joined, say
from companion.referee import doubts, subjects
from companion.referee.belief import Belief
from companion.referee.evidence import FIRST_ROLLER, Subject, Topic
from companion.referee.hypothesis import UNNAMED, Hypothesis, Link, fingerprint
from companion.referee.intake import Intake
from companion.referee.subjects import NONE, OUT_OF_PLAY, YES
from companion.rules import Choose, GateCard, Reveal
from companion.rules.naming import short_name
from companion.rules.pieces import called
from models.pictures import Picture
from vision.recognition.verdict import Verdict

_MOST_CARDS = 5


@dataclass(frozen=True)
class Question:
    """Play goes on with the answer numbered `guess`. With no guess, only the players can say.

    Where the answer is a card or a number, it may be none of `answers`. It is then given as a move in
    the game of `asked_in`.
    """

    subject: Subject
    text: Message
    answers: tuple[Words, ...]
    values: tuple[str | GateCard, ...] = field(repr=False)
    guess: int | None = None
    t: float = 0.0
    gate: str | None = None  # Set when it asks which card that gate is.
    picture: Picture | None = field(default=None, compare=False, repr=False)
    asked_in: Hypothesis | None = field(default=None, compare=False, repr=False)


def guess_of(question: Question, shown: Hypothesis) -> int | None:
    subject = question.subject
    said = shown.marks.get(subject) if subject in shown.marks else subjects.value(subject, shown)
    values = [each if isinstance(each, str) else fingerprint(each) for each in question.values]
    return values.index(said) if said in values else None


def question_about(subject: Subject, belief: Belief, shown: Hypothesis, intake: Intake, t: float) -> Question:
    if subject.topic is Topic.FACE:
        return _about_face(subject, belief, shown, intake, t)
    rivals = [each for each, _ in doubts.weighed(belief.beam)]
    text, answers = _words(subject, shown, rivals)
    step = _step_pictured(subject, [shown, *rivals], intake)
    seen = intake.pictured.get(step) if step is not None else None
    values = tuple(answers.values())
    said = subjects.value(subject, shown)
    guess = values.index(said) if said in values else None
    return Question(
        subject,
        text,
        tuple(answers),
        values,
        guess,
        seen.t if seen else t,
        None,
        seen.picture if seen else intake.field,
    )


def whose_card(shown: Hypothesis, label: str) -> Message:
    """Where to look for it: a card that has been won has left its number on the field."""
    gate, holder, seats = shown.gate(label), shown.holder(label), shown.game.seats
    assert gate
    if holder is None or shown.note(label).guessed_winner:
        return say("card {gate}, which {player} laid", gate=label, player=seats[gate.laid_by].name)
    return say("card {gate}, which {player} won", gate=label, player=seats[holder].name)


def about_first_roll(shown: Hypothesis, intake: Intake) -> Question:
    assert shown.rolls.first
    names, seen = tuple(seat.name for seat in shown.game.seats), intake.pictured.get(shown.rolls.first.step)
    t, picture = (seen.t, seen.picture) if seen else (0.0, None)
    return Question(
        FIRST_ROLLER, say("Who rolled first?"), names, names, shown.rolls.first.seat, t, None, picture
    )


def _words(
    subject: Subject, shown: Hypothesis, rivals: Sequence[Hypothesis]
) -> tuple[Message, dict[Words, str]]:
    game, label = shown.game, shown.label(subject.gate)
    card = say("card {gate}", gate=label) if label else say("this card")
    names: dict[Words, str] = {seat.name: seat.name for seat in game.seats}
    player = game.seats[subject.seat or 0].name
    match subject.topic:
        case Topic.ROLLER:
            return say("Who rolled this one?"), {**names, say("Nobody: it does not count"): NONE}
        case Topic.OPENED:
            return say("Was {card} turned over?", card=card), {say("Yes"): YES, say("No"): NONE}
        case Topic.HOLDER if game.book.one_ball:
            return say("Is the round on {card} over?", card=card), {
                say("Yes"): OUT_OF_PLAY,
                say("Not yet"): NONE,
            }
        case Topic.HOLDER:
            names[say("Nobody yet")] = NONE
            if game.book.tie_discards_gate:
                names[say("It was a tie")] = OUT_OF_PLAY
            return say("Who won {card}?", card=card), names
        case Topic.RIDER:
            answers = {**_toys(subject, shown, rivals), say("None of them"): NONE}
            return say("Which of {player}'s Bakugan stood on {card}?", player=player, card=card), answers
        case _:
            # What a player holds is a secret, so only what may have been seen is named.
            played = {called(name): name for each in rivals if (name := subjects.value(subject, each))}
            text = say("What did {player} play on {card}?", player=player, card=card)
            return text, {**played, say("None of these"): NONE}


def _toys(subject: Subject, shown: Hypothesis, rivals: Sequence[Hypothesis]) -> dict[Words, str]:
    """Toys of which nothing has been typed look alike to the players, so the likeliest stands for them."""
    deck = shown.game.seats[subject.seat or 0].player.bakugan
    supposed = [subjects.value(subject, each) for each in (shown, *rivals)]
    names = {short_name(ball, deck): ball for ball in deck}
    answers: dict[Words, str] = {}
    for name in sorted(names, key=lambda name: 0 if names[name].g else 1 + [*supposed, name].index(name)):
        ball = names[name]
        words = name if not ball.nameless else ball.label if ball.g else say("One that has not fought yet")
        answers.setdefault(words, name)
    return answers


def _step_pictured(subject: Subject, rivals: Sequence[Hypothesis], intake: Intake) -> int | None:
    if subject.topic is Topic.ROLLER:
        return int(subject.detail)
    if subject.topic is Topic.RIDER:
        entries = (subjects.rider_entry(each, each.label(subject.gate), subject.seat or 0) for each in rivals)
        if steps := [entry.step for entry in entries if entry and entry.step in intake.pictured]:
            return max(steps)
    label = rivals[0].label(subject.gate)
    ids = rivals[0].refs(label) if label else [subject.gate]
    return next((step for step, seen in reversed(intake.pictured.items()) if seen.card_id in ids), None)


def _about_face(subject: Subject, belief: Belief, shown: Hypothesis, intake: Intake, t: float) -> Question:
    label = shown.label(subject.gate)
    assert label
    reveals = (
        link
        for link in shown.links()
        if isinstance(link.entry.move, Reveal) and link.entry.move.gate == label
    )
    revealed = next(reveals, None)
    asked_in = shown.but(game=revealed.before) if revealed else shown
    game, gate, note = asked_in.game, asked_in.gate(label), shown.note(label)
    assert gate
    supposed = (each.gate(each.label(subject.gate)) for each in (shown, *belief.beam))
    listed = (card for seat in game.round_from(gate.laid_by) for card in game.seats[seat].unseen)
    alike = [card for card in (note.read_as or Verdict()).likely if isinstance(card, GateCard)]
    believed = [each.card for each in supposed if each and each.card]
    # Of a card that was read, some numbers may only have been guessed since.
    believed = [next((card for card in alike if card.may_be(each)), each) for each in believed]
    found = {fingerprint(card): card for card in (*believed, *alike, *listed)}
    cards = [card for card in found.values() if card != UNNAMED][:_MOST_CARDS]
    names = [short_name(card, cards) for card in cards]
    words = tuple(
        joined((called(name), f"({n + 1})" * (names.count(name) > 1)), " ") for n, name in enumerate(names)
    )
    step = belief.step(note.face_step) if note.face_step is not None else None
    picture = intake.faces.get(note.face_step) if note.face_step is not None else None
    guess = 0 if revealed and (shown.gate(label) or gate).card != UNNAMED else None
    return Question(
        subject,
        say("What is {card}?", card=whose_card(shown, label)),
        words,
        tuple(cards),
        guess,
        step.t if step else t,
        label,
        picture,
        asked_in,
    )


def about_choice(guess: Link, shown: Hypothesis, intake: Intake) -> Question:
    entry, game = guess.entry, guess.before
    assert game
    assert game.choice
    assert entry.subject
    assert isinstance(entry.move, Choose)
    options, step = game.choice.ids, shown.note(shown.label(entry.subject.gate) or "").face_step
    picture = None if step is None else intake.faces.get(step)
    chosen = options.index(entry.move.option) if options else None
    asked_in = shown.but(game=game, last=guess.previous)
    labels = tuple(each.label for each in game.choice.offered)
    return Question(
        entry.subject, game.choice.asks, labels, options, chosen, entry.t, None, picture, asked_in
    )
