"""The table as seen from straight above. The stages after steadying all work on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from calibration.arrays import grid, rectangle
from calibration.outline import Outline
from calibration.rig import Size
from calibration.view import View
from models.classes import BLOCK_PX, CELL_PX, PLAN_MM_PER_PX
from models.pictures import Picture, Points

CELL_MM = CELL_PX * PLAN_MM_PER_PX  # The segmenter's cells, in which times and hands are kept too.
PX_A_CELL = 5
PIXEL_MM = CELL_MM / PX_A_CELL  # About nine pixels across a ball.
_BLOCK_MM = BLOCK_PX * PLAN_MM_PER_PX
_MARGIN_MM = 60  # Round the field, so that a card on its edge is seen whole.


@dataclass(frozen=True, eq=False)
class Plan:
    """A rectangle of table, of whole blocks. Its pictures are of pixels or of cells."""

    origin: Points
    cells: Size

    @classmethod
    def of(cls, view: View, reach_mm: Points | None = None) -> "Plan":
        """As much of the field, or of so far each way from its middle, as is in the picture."""
        reach = view.middle + _MARGIN_MM if reach_mm is None else reach_mm
        places = (view.middle + reach * (grid((41, 41)) / 20 - 1)).reshape(-1, 2)
        pixels = view.to_pixel(places)
        seen = places[((pixels >= 0) & (pixels < view.picture)).all(1)]
        seen = seen if len(seen) else places
        low = np.maximum(seen.min(0) - reach / 20, view.middle - reach)
        high = np.minimum(seen.max(0) + reach / 20, view.middle + reach)
        blocks = np.maximum(np.rint((high - low) / _BLOCK_MM), 4)
        across, down = (blocks * _BLOCK_MM / CELL_MM).astype(int).tolist()
        return cls((low + high - blocks * _BLOCK_MM) / 2, (across, down))

    @property
    def size(self) -> Size:
        return self.cells[0] * PX_A_CELL, self.cells[1] * PX_A_CELL

    @property
    def corners(self) -> Points:
        return np.asarray(self.origin + CELL_MM * rectangle(self.cells))

    @cached_property
    def places(self) -> Points:
        """The middle of every cell."""
        return np.asarray(self.origin + (grid(self.cells) + 0.5) * CELL_MM)

    def onto_table(self, mm_per_px: float = PIXEL_MM, cell: tuple[int, int] = (0, 0)) -> Points:
        """The 3x3 map to the table from a picture whose top left is that cell's."""
        x, y = self.origin + np.multiply(cell, CELL_MM) + mm_per_px / 2
        return np.array([[mm_per_px, 0, x], [0, mm_per_px, y], [0, 0, 1]])

    def from_card(self, outline: Outline, size: Size, mm_per_px: float = PIXEL_MM) -> Points:
        """The 2x3 map to a picture of the plan from an upright one of a card."""
        return np.asarray(np.linalg.inv(self.onto_table(mm_per_px)) @ outline.onto_table(size))[:2]

    def to_pixels(self, places: Points) -> Points:
        return np.asarray((places - self.origin) / PIXEL_MM - 0.5)

    def to_table(self, pixels: Points) -> Points:
        return np.asarray((pixels + 0.5) * PIXEL_MM + self.origin)

    def covered_by(self, shapes: Iterable[Points]) -> Picture:
        """A mask of pixels, of convex shapes in millimetres."""
        mask = np.zeros(self.size[::-1], np.uint8)
        for shape in shapes:
            cv2.fillConvexPoly(mask, np.rint(self.to_pixels(shape)).astype(np.int32), 255)
        return mask

    def near(self, at: Points, reach_mm: float) -> Picture:
        """True for the cells within reach of a place."""
        across, down = self.places[0, :, 0] - at[0], self.places[:, 0, 1] - at[1]
        return np.asarray(across**2 < (reach_mm**2 - down**2)[:, None])

    @lru_cache(256)  # noqa: B019 - A game has few plans, and its cards seldom move.
    def under(self, outline: Outline, pad: float) -> Picture:
        """True for the cells of a card, and so many millimetres round it."""
        cells = np.asarray(outline.depths(self.places) > -pad)
        cells.flags.writeable = False
        return cells

    def in_cells(self, mask: Picture, least: float = 0.1) -> Picture:
        """True for the cells of which a mask of pixels covers so much."""
        return np.asarray(
            cv2.blur(mask, (PX_A_CELL, PX_A_CELL))[PX_A_CELL // 2 :: PX_A_CELL, PX_A_CELL // 2 :: PX_A_CELL]
            > 255 * least
        )

    def in_pixels(self, cells: Picture) -> Picture:
        return cv2.resize(cells.astype(np.uint8) * np.uint8(255), self.size, interpolation=cv2.INTER_NEAREST)
