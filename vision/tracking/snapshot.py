"""One frame, with all that is known about it, as the trackers are shown it."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.outline import Outline
from calibration.rig import Size
from models.classes import HANDS, TOYS
from models.pictures import Picture, Points
from vision.masks import where
from vision.plan import CELL_MM, PIXEL_MM, Plan
from vision.stabilise.steady_frame import SteadyFrame
from vision.tracking.segmentation import Segmentation
from vision.tracking.sketch import SIZE, Sketch

_FACE_PX = (120, 190)


@dataclass(frozen=True, eq=False)
class Snapshot:
    frame: SteadyFrame
    segmentation: Segmentation

    @property
    def t(self) -> float:
        return self.frame.t

    @property
    def plan(self) -> Plan:
        return self.segmentation.plan

    @property
    def rest(self) -> Picture:
        """The plan of the table at rest."""
        return self.segmentation.gate.rest

    @property
    def table_colour(self) -> Points:
        return np.asarray(np.median(self.rest[::8, ::8], axis=(0, 1)))

    def cells_of(self, outline: Outline, pad: float = 0) -> Picture:
        return self.plan.under(outline, pad)

    def close_ups(self, at: Points) -> tuple[Picture, Picture]:
        """The detector's crop round a place, now and before."""
        return self.frame.upright(at)[0], (self.frame.before or self.frame).upright(at)[0]

    def sketch_of(self, outline: Outline) -> Sketch:
        return Sketch.of(
            self.frame, outline, self._cut(self.segmentation.cells[..., TOYS], CELL_MM, outline, SIZE) < 0.3
        )

    def toy_cover(self, outline: Outline) -> float:
        cells = self.segmentation.cells[self.cells_of(outline), TOYS]
        return float(cells.mean()) if len(cells) else 0

    def face(self, outline: Outline, toys: Picture) -> Picture:
        """BGRA, the right way round, and clear under hands and the mask `toys`."""
        hiding = np.maximum(
            self.segmentation.with_moving[..., HANDS], ~self.segmentation.visible, dtype=np.float32
        )
        shown = self._cut(hiding, CELL_MM, outline, _FACE_PX) < 0.4
        shown &= self._cut(toys, PIXEL_MM, outline, _FACE_PX) < 128
        picture = np.dstack([self.frame.flat(outline.onto_table(_FACE_PX), _FACE_PX), where(shown)])
        return cv2.flip(picture, 1) if self.frame.view.mirrored else picture

    def _cut(self, mask: Picture, mm_per_px: float, outline: Outline, size: Size) -> Picture:
        within = self.plan.from_card(outline, size, mm_per_px)
        return cv2.warpAffine(mask, within, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
