"""The choices that the rules put to players: answered, or guessed when play goes on without."""

from dataclasses import replace

from companion.catalogue.matching import Clues, narrowed
from companion.referee import prices
from companion.referee.evidence import Origin, Subject, Topic
from companion.referee.hypothesis import Hypothesis
from companion.referee.readings.reading import Ways
from companion.referee.search import Search
from companion.rules import Choose, Game
from companion.rules.effects.picking import fought_over
from companion.rules.effects.unknown_text import Does
from companion.rules.state import Print

_TEXT_GUESSES = {Does.NOTHING: prices.TEXT_DOES_NOTHING, Does.LOWEST: prices.TEXT_LETS_LOWEST_WIN}


def subject_of_choice(hypothesis: Hypothesis) -> Subject:
    """What is printed on a gate belongs to its card. Any other choice belongs to the move that raised it."""
    game = hypothesis.game
    assert game.choice
    if game.choice.about and game.battle:
        return subject_of_print(hypothesis, game.choice.about, game.battle.side_of(game.choice.seat) or 0)
    return _subject_of_move(hypothesis)


def subject_of_print(hypothesis: Hypothesis, about: Print, side: int) -> Subject:
    """Histories may differ on whose toy a fighter is, but not on which of the two came first."""
    game = hypothesis.game
    assert game.choice
    assert game.battle
    gate, card = hypothesis.refs(game.battle.gate)[0], game.gate(game.battle.gate).card
    assert card
    if about is Print.BONUS:
        return Subject(Topic.BONUS, gate=gate, detail=f"{card.name}/{game.choice.column}")
    return Subject(Topic.PRINT, gate=gate, detail=f"{card.name}/{about}/{side}")


def _subject_of_move(hypothesis: Hypothesis) -> Subject:
    game = hypothesis.game
    assert game.choice
    assert game.unfinished
    raised = next(link.entry for link in hypothesis.links() if not isinstance(link.entry.move, Choose))
    if toy := game.choice.toy:
        # Histories differ on which of a player's toys is fighting, but the answer is read off that one.
        fighting = game.battle and any(each.bakugan is toy for each in game.battle.fighters)
        which = f"{'fighter' if fighting else toy.name}/{'attribute' if game.choice.offered else 'g'}"
        return Subject(Topic.CHOICE, raised.step, seat=game.choice.seat, detail=f"{which}/{toy.colour}")
    card = getattr(raised.move, "card", "")
    detail = (getattr(card, "name", card), str(len(game.unfinished.answers)), *game.choice.ids)
    return Subject(Topic.CHOICE, raised.step, seat=game.choice.seat, detail="/".join(detail))


def answered(search: Search, hypothesis: Hypothesis) -> Hypothesis:
    """With every choice made that the players have answered."""
    while choice := hypothesis.game.choice:
        subject, answers = subject_of_choice(hypothesis), search.constraints.answers
        if label := hypothesis.label(subject.gate):
            same = [replace(subject, gate=ref) for ref in hypothesis.refs(label)]
            # Stored journals have this one under its move.
            same += [_subject_of_move(hypothesis)] * (choice.about is Print.DOUBLES)
            subject = next((each for each in same if each in answers), subject)
        if choice.toy and subject not in answers:
            # The players typed it for a toy of the colour that was named to them, which tells whose it is.
            typed = [each for each in answers if _but_for_colour(each) == _but_for_colour(subject)]
            if typed:
                subject, hypothesis = typed[-1], hypothesis.paying(prices.TYPED_FOR_ANOTHER_COLOUR)
        if subject in answers:
            option, origin = answers[subject], Origin.TAP
        elif _is_plain_silver(hypothesis.game):
            option, origin = Does.NOTHING.value, Origin.INFERRED
        else:
            break
        move = Choose(hypothesis.game.seats[choice.seat].name, option)
        if not (chosen := search.play(hypothesis, move, origin, subject=subject)):
            break
        hypothesis = chosen
    return hypothesis


def _is_plain_silver(game: Game) -> bool:
    """A silver gate has no text, but for a few that the catalogue knows by their numbers."""
    card = fought_over(game) if game.choice and game.choice.about is Print.TEXT else None
    if not (card and card.nameless and card.kind == "silver"):
        return False
    return not any(each.text for each in narrowed(Clues.typed(card, with_hsp=False)))


def _but_for_colour(subject: Subject) -> Subject:
    return replace(subject, detail=subject.detail.rpartition("/")[0])


def guessed(search: Search, hypothesis: Hypothesis) -> Ways:
    game, choice = hypothesis.game, hypothesis.game.choice
    assert choice
    name, subject = game.seats[choice.seat].name, subject_of_choice(hypothesis)
    hint = hypothesis.hint(game.battle.gate, choice.column) if game.battle and choice.about else None
    costs = dict.fromkeys(choice.ids or (str(hint or 0),), prices.one_of(len(choice.offered)))
    if choice.about is Print.TEXT:
        costs = {does.value: cost for does, cost in _TEXT_GUESSES.items()}
    for option, cost in costs.items():
        if chosen := search.play(hypothesis, Choose(name, option), Origin.INFERRED, cost, subject=subject):
            yield chosen.but(guesses=(*chosen.guesses, chosen.last))
