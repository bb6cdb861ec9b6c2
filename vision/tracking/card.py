"""One card that is being followed, and what is observed of it."""

import math
from dataclasses import dataclass, replace

from calibration.outline import Outline
from models.classes import CARDS
from models.pictures import Picture, Points
from vision.observations import CardAtRest, Kind, Observation
from vision.tracking.sketch import Sketch
from vision.tracking.snapshot import Snapshot

_ERROR_MM = 2


@dataclass(eq=False)
class Card:
    id: int
    outline: Outline
    sketch: Sketch
    face_up: float
    chance: float
    brought: bool  # It was seen to come, or a player pointed it out.
    piled: bool = False
    disturbed: float | None = None  # Since when its place has differed, with no judgement yet.
    missing: float | None = None  # Since when it has been looked for in vain.
    maybe_covered: bool = False  # It went missing as something larger came over it.
    hidden: bool = False
    stood_on: bool = False
    outdated: bool = False  # It has been disturbed since its picture was cut out.
    shoved: tuple[float, float] = (0, 0)  # When it last was, and by how many millimetres.

    def settle(self, outline: Outline, sketch: Sketch | None = None) -> None:
        self.outline, self.sketch = outline, self.sketch if sketch is None else sketch
        self.disturbed = self.missing = None

    def apart(self, at: Points) -> float:
        return math.hypot(self.outline.x - at[0], self.outline.y - at[1])

    def place_looks_empty(self, look: Snapshot) -> bool:
        cells = look.segmentation.cells[look.cells_of(self.outline, -5), CARDS]
        return bool(cells.sum() <= 0.5 * len(cells))

    def at_rest(self) -> CardAtRest:
        return CardAtRest(self.id, self.outline, self.face_up, self.chance, self.hidden, self.piled)

    def observed(self, kind: Kind, look: Snapshot, chance: float, toys: Picture) -> Observation:
        centre, hidden_s = self.outline.centre, 0 if self.disturbed is None else look.t - self.disturbed
        (picture, behind), heading = look.close_ups(centre), look.segmentation.reach(centre, look.t)
        face = None if kind is Kind.CARD_TAKEN else look.face(self.outline, toys)
        event = Observation(look.t, kind, chance, (self.outline.x, self.outline.y), _ERROR_MM, self.id)
        event = replace(event, heading=heading, hidden_s=hidden_s, face_up=self.face_up)
        return replace(event, face=face, picture=picture, behind=behind)
