"""Turning Undo and Wrong? into constraints. Each function gives new ones, and the step they bear from."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from companion.referee.belief import Belief
from companion.referee.evidence import (
    FIRST_ROLLER,
    QUIET,
    Constraints,
    Follow,
    Origin,
    Ref,
    Sighting,
    Subject,
    Tap,
    Topic,
)
from companion.referee.hypothesis import Entry, Hypothesis
from companion.rules import Choose, GateCard, Move, Reveal
from vision.observations import Kind

Ruling: TypeAlias = tuple[Constraints, int]


def cards_of(shown: Hypothesis) -> dict[str, int]:
    return {label: card_id for card_id, label in shown.known.items()}


def since(belief: Belief, gate: Ref | None) -> int:
    """The step from which it has mattered which card that gate is."""
    steps = (each.note(each.label(gate) or "").due for each in belief.beam)
    return min((step for step in steps if step is not None), default=belief.next)


def answering(belief: Belief, subject: Subject, value: str | None) -> Ruling:
    answers = {key: each for key, each in belief.constraints.answers.items() if key != subject}
    answers |= {} if value is None else {subject: value}
    step = since(belief, subject.gate) if subject.topic in (Topic.BONUS, Topic.PRINT) else subject.step
    return replace(belief.constraints, answers=answers), step


def rolling_first(belief: Belief, shown: Hypothesis, name: str) -> Ruling:
    """What has been typed off the toys stays with them, though they turn out to be the other players'."""
    first, seat = shown.rolls.first, shown.game.seat_of(name)
    answers = {
        reseated(subject, shown, seat): value
        for subject, value in belief.constraints.answers.items()
        if not first or first.seat == seat or subject.topic in (Topic.BONUS, Topic.PRINT, Topic.CHOICE)
    }
    return replace(belief.constraints, answers=answers | {FIRST_ROLLER: name}), first.step if first else 0


def reseated(subject: Subject, asked_in: Hypothesis, first_seat: int) -> Subject:
    """The same toy's subject, now that it is known who rolled first."""
    if subject.seat is None or not (first := asked_in.rolls.first):
        return subject
    return replace(subject, seat=(subject.seat + first_seat - first.seat) % len(asked_in.game.seats))


def naming(belief: Belief, shown: Hypothesis, gate: Ref, card: GateCard | None) -> Ruling:
    label, said = shown.label(gate), belief.constraints
    refs = shown.refs(label) if label else [gate]
    named = {ref: each for ref, each in said.named.items() if ref not in refs}
    if card:
        return replace(said, named=named | {gate: card}), since(belief, gate)
    taps = ((step.number, step.evidence.move) for step in belief.steps if isinstance(step.evidence, Tap))
    void = {number: () for number, move in taps if isinstance(move, Reveal) and move.gate == label}
    return replace(said, named=named, overrides={**said.overrides, **void}), since(belief, gate)


def replacing(
    belief: Belief, shown: Hypothesis, entries: Sequence[Entry], number: int, move: Move | None
) -> Ruling:
    """With another move, or none, in the place of that entry. The rest of its step is kept."""
    old, new = entries[number], [Entry(move, Origin.TAP)] if move else []
    if isinstance(old.move, Choose):
        assert old.subject
        return answering(belief, old.subject, move.option if isinstance(move, Choose) else None)
    kept = [each for each in entries[:number] if each.step == old.step]
    kept += [*new, *(each for each in entries[number + 1 :] if each.step == old.step and not move)]
    return _overriding(belief, shown, old, kept)


def undoing(belief: Belief, shown: Hypothesis, entries: Sequence[Entry], number: int) -> Ruling:
    """With that entry and all after it taken back. The camera is not to make the same call again."""
    old = entries[number]
    if isinstance(old.move, Choose):
        said, step = replacing(belief, shown, entries, number, None)
    else:
        said, step = _overriding(
            belief, shown, old, [each for each in entries[:number] if each.step == old.step]
        )
    answer = isinstance(old.move, Choose) or old.step not in said.overrides
    later = (each for each in belief.steps if each.number > old.step and _makes_moves(each.evidence))
    void = {each.number: () for each in later if not answer or isinstance(each.evidence, Tap)}
    return replace(said, overrides={**said.overrides, **void}), step


def _overriding(belief: Belief, shown: Hypothesis, old: Entry, kept: Sequence[Entry]) -> Ruling:
    said, step = belief.constraints, old.step
    if isinstance(old.move, Reveal) and old.subject and old.subject.gate is not None:
        said, step = naming(belief, shown, old.subject.gate, None)
        if old.origin is Origin.TAP and old.step not in belief.constraints.overrides:
            return said, min(step, old.step)  # Its face was seen all the same, and is asked about again.
    answered = (each for each in kept if not (isinstance(each.move, Choose) and each.origin is Origin.TAP))
    taps = tuple(Tap(each.move, each.origin, cards_of(shown)) for each in answered)
    return replace(said, overrides={**said.overrides, old.step: taps}), min(step, old.step)


def _makes_moves(evidence: object) -> bool:
    if isinstance(evidence, Sighting):
        return evidence.seen.kind not in (Kind.VIEW_LOST, Kind.VIEW_FOUND)
    return isinstance(evidence, Tap | Follow) or evidence in QUIET
