"""Magnet events in, observations out, in among the camera's. The referee weighs one against the other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.fusion.alignment import Aligner
from companion.fusion.arrivals import Arrival, Arrivals
from companion.fusion.ground import Ground
from firmware_bridge.magnets import Magnet
from firmware_bridge.mat import Mat
from vision.observations import Kind, Observation

_HIDDEN_S = 4.5  # The camera gives a hidden ball up a little sooner than this.
_SETTLING_S = 1.5  # The mat may be this much later than the camera.
_NEWS_S = 1.0  # A status has to last this long to be worth saying.
_LANDINGS = (Kind.STAND, Kind.MISS, Kind.PLACED)


class Fusion:
    """The camera's word never waits. The mat's waits for the camera's, which knows who rolled."""

    def __init__(self, mat: Mat, *, camera: bool = True) -> None:
        self.mat = mat
        self.aligner = Aligner(mat.settings.pairs if camera else ())
        self._camera = self._seeing = camera
        self._ground, self._arrivals = Ground(self.aligner), Arrivals()
        self._waiting: list[Arrival] = []
        self._calls: list[Observation] = []  # The camera's latest landings, until each has its magnet.
        self._began: float | None = None
        self._status, self._status_since = mat.status, 0.0
        self._said: str | None = None
        self._t = 0.0

    def see(self, t: float, seen: Sequence[Observation]) -> list[Observation]:
        """To be called often, with or without observations from the camera."""
        self._feel(t)
        for each in seen:
            self._ground.layout = each.table or self._ground.layout
            if each.kind in (Kind.VIEW_LOST, Kind.VIEW_FOUND):
                self._seeing = each.kind is Kind.VIEW_FOUND
        self._calls = [
            each for each in (*self._calls, *seen) if each.kind in _LANDINGS and t - each.t < _HIDDEN_S
        ]
        felt: list[Observation] = []
        for arrival in list(self._waiting):
            call = self._partner(arrival)
            if call or not self._seeing or t - arrival.t > _HIDDEN_S:
                self._waiting.remove(arrival)
                felt += self._observed(t, arrival, call)
        return [*seen, *felt, *self._went_by(t)]

    def news(self) -> list[str]:
        """The mat's status, once each time that it changes."""
        if self._status == self._said or self._t - self._status_since < _NEWS_S:
            return []
        self._said = self._status
        return [self._status]

    def _feel(self, t: float) -> None:
        if self._began is None:
            self._began = self._status_since = t
        # A mat that was open before the game began may have old events waiting.
        self._waiting += self._arrivals.among([event for event in self.mat.poll(t) if event.t >= self._began])
        self._t = t
        if (status := self.mat.status) != self._status:
            self._status, self._status_since = status, t

    def _partner(self, arrival: Arrival) -> Observation | None:
        """The camera's call for the same toy: by its place, or else by its time. It teaches the alignment."""
        magnet = arrival.magnet
        calls = [
            call for call in self._calls if call.t > arrival.t - (_SETTLING_S if call.sure else _HIDDEN_S)
        ]
        there = [call for call in calls if self._ground.is_at(magnet, call.at)]
        call = min(there or calls, key=lambda call: call.kind is not Kind.STAND, default=None)
        if call:
            self._calls.remove(call)
            if call.at and call.kind is not Kind.MISS and magnet.plain and (there or len(self._waiting) == 1):
                self.aligner.learn((magnet.at, call.at))
            if self.aligner.proven:  # For the evening's next game.
                self.mat.settings = replace(self.mat.settings, pairs=tuple(self.aligner.pairs))
        return call

    def _observed(self, t: float, arrival: Arrival, call: Observation | None) -> Iterator[Observation]:
        magnet = arrival.magnet
        rolled = magnet.rolled or not self._seeing  # With no camera, a toy that is new can only be a stand.
        kind = Kind.STAND if rolled and not arrival.after_lift else Kind.PLACED
        chance = 0.97 if magnet.plain and magnet.rolled else 0.85 if magnet.plain or magnet.rolled else 0.6
        felt = self._placed(Observation(t, kind, chance, felt=True), arrival.magnet)
        if self._seeing:
            if kind is Kind.PLACED or not (call or felt.card_id is not None):
                return  # Hands and magnetised steel are the camera's to make out.
            if felt.at and felt.card_id is None:
                felt = replace(felt, kind=Kind.MISS, chance=chance if self.aligner.proven else 0.6)
            elif not felt.at:
                felt = replace(felt, chance=min(chance, 0.8))  # It may have stopped beside the cards.
        if arrival.drove_off:
            yield self._placed(Observation(t, Kind.KNOCKED_OFF, 0.9, felt=True), arrival.drove_off)
        yield felt

    def _placed(self, felt: Observation, magnet: Magnet) -> Observation:
        """With no camera there is no other table than the mat itself."""
        return self._ground.placed(felt, magnet) if self._camera else replace(felt, at=magnet.at)

    def _went_by(self, t: float) -> Iterator[Observation]:
        """A ball that the camera lost has missed, if the mat felt it pass and would have felt it stop."""
        magnets = self.mat.magnets
        for call in [call for call in self._calls if call.kind is not Kind.PLACED and not call.sure]:
            calm = magnets and self.mat.connected and not magnets.stirring and t - call.t > _SETTLING_S
            passed = abs(call.t - self._arrivals.passed) < _HIDDEN_S
            if magnets and calm and passed and self._ground.cards_covered(magnets):
                self._calls.remove(call)
                yield Observation(t, Kind.MISS, 0.95, felt=True)
