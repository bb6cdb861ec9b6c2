"""What is said aloud: new moves, a revision in one sentence, and remarks on the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion import rules
from companion.referee.evidence import Odd, Origin, Sighting
from companion.referee.hypothesis import Entry, Hypothesis, parting, riders
from companion.referee.wording import Question
from companion.rules import AbilityCard, Choose, Lay, Move, Play, Resolve, Reveal, Roll, Stay
from companion.rules.flow.laying import layers
from companion.rules.pieces import toy_called
from vision.observations import Kind

TAP_IT_IN = "If that is an Ability Card, tap it in, and it will be known next time"
_PLAINLY = 0.8


@dataclass(frozen=True)
class Call:
    """A move and what came of it, a question and its best guess, or a remark."""

    t: float
    says: tuple[str, ...]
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
        return [Call(t, (f"Correction: {_in_the_past(news)}",)), *told]
    if untrue := _plainest(dropped):
        return [Call(t, (f"Correction: it is not true that {_in_the_past(untrue)}",)), *told]
    return told


def _plainest(entries: Sequence[Entry]) -> Entry | None:
    """The one that best stands for a revision: a battle's result, or else what was done at the table."""

    def rank(entry: Entry) -> tuple[bool, bool]:
        return entry.move != Resolve(), isinstance(entry.move, Lay | Resolve)

    return min((entry for entry in entries if not isinstance(entry.move, Choose)), key=rank, default=None)


def _in_the_past(entry: Entry) -> str:
    match move := entry.move:
        case Roll():
            knocks = " and knocked a Bakugan off" if move.knock_off or move.knocked else ""
            outcome = f"stood on card {move.gate}" if move.gate else "missed"
            return f"{move.player}'s {toy_called(move.bakugan)} {outcome}{knocks}"
        case Lay():
            return f"{move.player} laid card {move.gate}"
        case Stay():
            return f"{move.player} called Stay on card {move.gate}"
        case Reveal():
            return f"card {move.gate} was {getattr(move.card, 'name', move.card)}"
        case Resolve() if move.winner:
            return f"{move.winner} won the battle"
        case _:
            said = next(iter(entry.says), "a move was made")
            return said.replace("A tie at", "the battle was a tie at")


def asking(question: Question, t: float) -> Call:
    guess = () if question.guess is None else (f"Going on with: {question.answers[question.guess]}",)
    return Call(t, (question.text, *guess), question=True)


def remarks(sighting: Sighting, before: Hypothesis, after: Hypothesis, step: int) -> Iterator[str]:
    seen, game = sighting.seen, after.game
    entry = after.last.entry if after.last and after.last.entry.step == step else None
    if seen.kind is Kind.VIEW_LOST:
        yield "The table is out of view: no calls until it is back"
        yield from [seen.why] * bool(seen.why)
    elif seen.kind is Kind.VIEW_FOUND:
        yield "The table is in view again"
    elif seen.kind is Kind.STAND and entry and entry.origin is Origin.CAMERA:
        if seen.is_open is False and isinstance(entry.move, Roll) and not entry.move.gate:
            yield "The ball stayed closed, which counts as a miss"
    elif seen.kind is Kind.CARD_LAID and entry and isinstance(entry.move, Lay):
        if not seen.touching and game.rules.counts_hsp:
            yield "Warning: a card should touch another along a full side"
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


def _stray_card(sighting: Sighting, after: Hypothesis, step: int) -> Iterator[str]:
    game, look = after.game, sighting.face
    if may_be_an_ability(sighting, after, step):
        yield from [TAP_IT_IN] * (not sighting.being_read)
    elif look and look.sure and isinstance(card := look.likely[0], AbilityCard):
        for seat in [seat for seat in game.seats if card in seat.abilities and card not in seat.spent][:1]:
            try:
                rules.apply(game, Play(seat.name, card))
            except rules.IllegalMoveError as error:
                yield f"Not now: {error}"
    elif (
        sighting.seen.face_up < 1 - _PLAINLY and sighting.seen.touching and not (layers(game) or after.untied)
    ):
        yield "Nobody may lay a card now, so that one is not in play"


def _wrong_colours(before: Hypothesis, after: Hypothesis) -> Iterator[str]:
    """Said once, when a toy that no history accounts for is first seen."""
    for (kind, card, colour), times in after.charged.items():
        gate = after.on_field(after.label(card))
        if kind == Odd.COLOUR and times and (kind, card, colour) not in before.charged and gate:
            there = riders(after.game, gate)
            if there and all(
                each.bakugan.attribute != colour and not each.bakugan.treatment for each in there
            ):
                ours = after.game.whose(there[0])
                yield f"The toy on card {gate.label} looks {colour.title()}, but the game has {ours} there"
