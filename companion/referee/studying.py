"""The faces whose print is still wanted, and what each reading of one comes to."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

from companion.referee.evidence import Sighting
from companion.referee.intake import SAME_SHOWING_S
from companion.referee.journal import Reread
from companion.referee.prices import same_card
from companion.referee.recognising import Recognition, Study
from companion.rules import GateCard
from vision.observations import Kind, Observation
from vision.recognition.scanning.reading import CardScan

FaceKey: TypeAlias = tuple[float, int | None]  # When a face was seen, and the camera's id for its card.

_MOST_STUDIES = 24


def face_key(seen: Observation) -> FaceKey:
    return seen.t, seen.card_id


class Studies:
    def __init__(self, recognition: Recognition) -> None:
        self._recognition = recognition
        self._all: dict[FaceKey, Study] = {}

    @property
    def wanted(self) -> frozenset[FaceKey]:
        return frozenset(key for key, study in self._all.items() if not study.settled)

    def step_of(self, key: FaceKey) -> int | None:
        return self._all[key].step if key in self._all else None

    def begin(self, seen: Observation, sighting: Sighting, step: int) -> None:
        if sighting.being_read and sighting.face:
            self._add(seen, Study(step, seen.kind is Kind.CARD_FLIPPED, sighting.face, sighting.face))

    def again(self, seen: Observation) -> None:
        """A card that is still in the hand is one more chance to read it."""
        (t, _), last = next(reversed(self._all.items()), ((0.0, None), None))
        if seen.kind is Kind.CARD_SHOWN and last and not last.flipped and seen.t - t < SAME_SHOWING_S:
            self._add(seen, last)

    def read(self, key: FaceKey, reading: CardScan | None, *, more: bool) -> Iterator[Reread]:
        """With `more`, another try follows at once."""
        if not (study := self._all.get(key)):
            return
        study.readings += [reading] if reading else []
        verdict = self._recognition.by_print(study.readings, study.pictured, gate=study.flipped)
        if verdict.sure or not study.verdict.sure or len(study.readings) <= 1:
            study.verdict = verdict
        yield Reread(study.step, study.verdict, more and not study.settled)
        if study.verdict.sure and isinstance(card := study.verdict.likely[0], GateCard):
            yield from self._filled(card)

    def _filled(self, card: GateCard) -> Iterator[Reread]:
        """A number that was hidden when the card was turned over may show on its pile."""
        for study in self._all.values():
            old = study.verdict.likely[0] if study.verdict.likely else None
            if (
                isinstance(old, GateCard)
                and same_card(old, card)
                and (fuller := old.filled_from(card)) != old
            ):
                study.verdict = replace(study.verdict, likely=(fuller, *study.verdict.likely[1:]))
                yield Reread(study.step, study.verdict)

    def _add(self, seen: Observation, study: Study) -> None:
        self._all = dict(list(self._all.items())[1 - _MOST_STUDIES :]) | {face_key(seen): study}
