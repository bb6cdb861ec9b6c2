"""What is said aloud: new moves, a revision in one sentence, and remarks on the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion import rules
from companion.common.messages import Message, Phrases, Words, pattern, say, words_of
from companion.referee.evidence import Odd, Origin, Sighting
from companion.referee.hypothesis import Entry, Hypothesis, parting, riders
from companion.referee.wording import Question
from companion.rules import AbilityCard, Choose, Lay, Move, Play, Resolve, Reveal, Roll, Stay
from companion.rules.events import Event
from companion.rules.flow.laying import layers
from companion.rules.pieces import called
from vision.observations import Kind

TAP_IT_IN = say("If that is an Ability Card, tap it in, and it will be known next time")
_PLAINLY = 0.8


class Revision(Phrases):
    """What puts an earlier call right."""

    REALLY = pattern("Correction: {what}")
    UNTRUE = pattern("Correction: it is not true that {what}")


@dataclass(frozen=True)
class Call:
    """A move and what came of it, a question and its best guess, or a remark."""

    t: float
    says: tuple[Words, ...]
    move: Move | None = None
    question: bool = False


def changes(before: Hypothesis, after: Hypothesis) -> tuple[list[Entry], list[Entry], bool]:
    """The moves that were dropped and those that are new, and whether the new ones all come last."""
    old, new = parting(before.last, after.last)
    dropped, added, last = [], list(new), True
    for entry in old:
        same = next((n for n, each in enumerate(added) if _gist(each.move) == _gist(entry.move)), None)
        if same is None:
            dropped.append(entry)
        else:
            del added[same]
            last &= same == 0
    return dropped, added, last


def _gist(move: Move) -> object:
    """Who laid a card is put right quietly."""
    if isinstance(move, Lay):
        return Lay, move.gate
    if isinstance(move, Reveal | Play):
        return type(move), getattr(move, "gate", None), getattr(move.card, "name", move.card)
    return move


def calls(before: Hypothesis, after: Hypothesis, t: float, step: int) -> list[Call]:
    """`step` is the first that is news."""
    dropped, added, last = changes(before, after)
    earlier = [] if last and not dropped else [entry for entry in added if entry.step < step]
    told = [Call(t, entry.says, entry.move) for entry in added[len(earlier) :]]
    if news := _plainest(earlier):
        return [Call(t, (Revision.REALLY(what=_in_the_past(news)),)), *told]
    if untrue := _plainest(dropped):
        return [Call(t, (Revision.UNTRUE(what=_in_the_past(untrue)),)), *told]
    return told


def _plainest(entries: Sequence[Entry]) -> Entry | None:
    """The one that best stands for a revision: a battle's result, or else what was done at the table."""

    def rank(entry: Entry) -> tuple[bool, bool]:
        return entry.move != Resolve(), isinstance(entry.move, Lay | Resolve)

    return min((entry for entry in entries if not isinstance(entry.move, Choose)), key=rank, default=None)


def _in_the_past(entry: Entry) -> Message:
    match move := entry.move:
        case Roll():
            toy = say("{player}'s {piece}", player=move.player, piece=called(move.bakugan))
            stood = say("{toy} stood on card {gate}", toy=toy, gate=move.gate)
            roll = stood if move.gate else say("{toy} missed", toy=toy)
            return (
                say("{roll} and knocked a Bakugan off", roll=roll) if move.knock_off or move.knocked else roll
            )
        case Lay():
            return say("{player} laid card {gate}", player=move.player, gate=move.gate)
        case Stay():
            return say("{player} called Stay on card {gate}", player=move.player, gate=move.gate)
        case Reveal():
            name = move.card if isinstance(move.card, str) else move.card.name
            return say("card {gate} was {card}", gate=move.gate, card=called(name))
        case Resolve() if move.winner:
            return say("{player} won the battle", player=move.winner)
    said = next(iter(entry.says), say("a move was made"))
    if said.kind is Event.SUDDEN_FURY:
        return say("the battle was a tie at {total}: Sudden Fury!", **said.fields)
    return say("the battle was a tie at {total}", **said.fields) if said.kind is Event.TIE else said


def asking(question: Question, t: float) -> Call:
    guess = (
        ()
        if question.guess is None
        else (say("Going on with: {answer}", answer=question.answers[question.guess]),)
    )
    return Call(t, (question.text, *guess), question=True)


def remarks(sighting: Sighting, before: Hypothesis, after: Hypothesis, step: int) -> Iterator[Words]:
    seen, game = sighting.seen, after.game
    entry = after.last.entry if after.last and after.last.entry.step == step else None
    if seen.kind is Kind.VIEW_LOST:
        yield say("The table is out of view: no calls until it is back")
        yield from [seen.why] * bool(seen.why)
    elif seen.kind is Kind.VIEW_FOUND:
        yield say("The table is in view again")
    elif seen.kind is Kind.STAND and entry and entry.origin is Origin.CAMERA:
        if seen.is_open is False and isinstance(entry.move, Roll) and not entry.move.gate:
            yield say("The ball stayed closed, which counts as a miss")
    elif seen.kind is Kind.CARD_LAID and entry and isinstance(entry.move, Lay):
        if not seen.touching and game.rules.counts_hsp:
            yield say("Warning: a card should touch another along a full side")
    elif seen.kind is Kind.CARD_LAID and not entry and seen.card_id not in after.lying and not game.over:
        yield from _stray_card(sighting, after, step)
    elif seen.table:
        yield from _wrong_colours(before, after)


def may_be_an_ability(sighting: Sighting, after: Hypothesis, step: int) -> bool:
    """A face that was put down in a battle, and means nothing yet."""
    seen, unknown = sighting.seen, sighting.face and not sighting.face.likely
    stray = seen.card_id not in after.lying and all(note.face_step != step for note in after.notes.values())
    return bool(
        seen.kind is Kind.CARD_LAID and seen.face_up > 0.5 and unknown and stray and after.game.battle
    )


def _stray_card(sighting: Sighting, after: Hypothesis, step: int) -> Iterator[Words]:
    game, look = after.game, sighting.face
    if may_be_an_ability(sighting, after, step):
        yield from [TAP_IT_IN] * (not sighting.being_read)
    elif look and look.sure and isinstance(card := look.likely[0], AbilityCard):
        for seat in [seat for seat in game.seats if card in seat.abilities and card not in seat.spent][:1]:
            try:
                rules.apply(game, Play(seat.name, card))
            except rules.IllegalMoveError as error:
                yield say("Not now: {cause}", cause=words_of(error))
    elif (
        sighting.seen.face_up < 1 - _PLAINLY and sighting.seen.touching and not (layers(game) or after.untied)
    ):
        yield say("Nobody may lay a card now, so that one is not in play")


def _wrong_colours(before: Hypothesis, after: Hypothesis) -> Iterator[Words]:
    """Said once, when a toy that no history accounts for is first seen."""
    for (kind, card, colour), times in after.misfits.charged.items():
        gate = after.on_field(after.label(card))
        if kind == Odd.COLOUR and times and (kind, card, colour) not in before.misfits.charged and gate:
            there = riders(after.game, gate)
            if there and all(
                each.bakugan.attribute != colour and not each.bakugan.treatment for each in there
            ):
                yield say(
                    "The toy on card {gate} looks {attribute}, but the game has {toy} there",
                    gate=gate.label,
                    attribute=colour.title(),
                    toy=after.game.whose(there[0]),
                )
