"""The choices that the rules put to players: answered, or guessed when play goes on without."""

from dataclasses import replace

from companion import rules
from companion.referee import likelihoods as prices
from companion.referee.evidence import Origin, Subject, Topic
from companion.referee.hypothesis import Hypothesis
from companion.referee.readings.reading import Ways
from companion.referee.search import Search
from companion.rules import Choose, IllegalMoveError

_OTHER_COLOUR = 3.0


def subject_of_choice(hypothesis: Hypothesis) -> Subject:
    """A bonus belongs to its card and attribute. Any other choice belongs to the move that raised it."""
    game = hypothesis.game
    assert game.choice
    assert game.unfinished
    if bonus := _bonus_wanted(hypothesis):
        return bonus
    raised = next(link.entry for link in hypothesis.links() if not isinstance(link.entry.move, Choose))
    if toy := game.choice.toy:
        # Histories differ on which of a player's toys is fighting, but the answer is read off that one.
        fighting = game.battle and any(each.bakugan is toy for each in game.battle.fighters)
        which = f"{'fighter' if fighting else toy.name}/{'attribute' if game.choice.options else 'g'}"
        return Subject(Topic.CHOICE, raised.step, seat=game.choice.seat, detail=f"{which}/{toy.colour}")
    card = getattr(raised.move, "card", "")
    detail = (getattr(card, "name", card), str(len(game.unfinished.answers)), *game.choice.options)
    return Subject(Topic.CHOICE, raised.step, seat=game.choice.seat, detail="/".join(detail))


def _bonus_wanted(hypothesis: Hypothesis) -> Subject | None:
    """Found by trying a number, and seeing where it goes."""
    game = hypothesis.game
    assert game.choice
    if game.choice.options or not game.battle or not (card := game.gate(game.battle.gate).card):
        return None
    try:
        after = hypothesis.but(game=rules.apply(game, Choose(game.seats[game.choice.seat].name, "0")))
    except IllegalMoveError:
        return None
    gate = after.gate(game.battle.gate)
    for attribute in card.unknown - gate.card.unknown if gate and gate.card else ():
        return Subject(
            Topic.BONUS, gate=hypothesis.refs(game.battle.gate)[0], detail=f"{card.name}/{attribute}"
        )
    return None


def answered(search: Search, hypothesis: Hypothesis) -> Hypothesis:
    """With every choice made that the players have answered."""
    while choice := hypothesis.game.choice:
        subject, answers = subject_of_choice(hypothesis), search.constraints.answers
        if label := hypothesis.label(subject.gate):
            same = (replace(subject, gate=ref) for ref in hypothesis.refs(label))
            subject = next((each for each in same if each in answers), subject)
        if choice.toy and subject not in answers:
            # The players typed it for a toy of the colour that was named to them, which tells whose it is.
            typed = [each for each in answers if _but_for_colour(each) == _but_for_colour(subject)]
            subject, hypothesis = [subject, *typed][-1], hypothesis.paying(_OTHER_COLOUR * bool(typed))
        if subject not in answers:
            break
        move = Choose(hypothesis.game.seats[choice.seat].name, answers[subject])
        if not (chosen := search.play(hypothesis, move, Origin.TAP, subject=subject)):
            break
        hypothesis = chosen
    return hypothesis


def _but_for_colour(subject: Subject) -> Subject:
    return replace(subject, detail=subject.detail.rpartition("/")[0])


def guessed(search: Search, hypothesis: Hypothesis) -> Ways:
    choice = hypothesis.game.choice
    assert choice
    name, subject = hypothesis.game.seats[choice.seat].name, subject_of_choice(hypothesis)
    for option in choice.options or ("0",):
        cost = prices.one_of(len(choice.options))
        if chosen := search.play(hypothesis, Choose(name, option), Origin.INFERRED, cost, subject=subject):
            yield chosen.but(guesses=(*chosen.guesses, chosen.last))
