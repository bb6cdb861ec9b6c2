"""A lens from several views of a board."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array, size_of
from calibration.boards.patterns import Board, Chessboard, Corners
from calibration.rig import Lens, Rig, RigError, Size
from companion.common.messages import translatable

FEWEST_VIEWS = 4
PLENTY_VIEWS = 12
GOOD_COVERAGE = 0.6
_MOST_VIEWS = 60
_CELLS = (8, 6)
_SAME_VIEW = 0.02  # Of the picture's width.
_LEAST_TILT_DEGREES = 10
_WORST_FIT = 1.5e-3  # Of the picture's width.


@dataclass(frozen=True)
class LensFit:
    lens: Lens
    picture: Size
    rms: float  # In pixels.
    used: int
    left_out: list[str]  # The names of views that did not fit the others.


class LensViews:
    def __init__(self, pattern: Board | Chessboard) -> None:
        self._pattern = pattern
        self._views: list[tuple[str, Corners]] = []
        self._picture: Size = (0, 0)
        self._last_found: Corners | None = None
        self.covered = np.zeros(_CELLS[::-1], bool)  # The parts of the picture that the board has been in.

    def __len__(self) -> int:
        return len(self._views)

    @property
    def coverage(self) -> float:
        return float(self.covered.mean())

    @property
    def plenty(self) -> bool:
        return len(self) >= _MOST_VIEWS or (len(self) >= PLENTY_VIEWS and self.coverage >= GOOD_COVERAGE)

    def add(self, name: str, picture: Array, *, only_if_still: bool = False) -> None:
        """Raises RigError with the reason why a view is of no use. A board that moves is smeared."""
        size = size_of(picture)
        if self._views and size != self._picture:
            raise RigError("it is {}x{}, and the first view {}x{}".format(*size, *self._picture))
        if len(self) >= _MOST_VIEWS:
            raise RigError(translatable("{most_views} views are enough", most_views=_MOST_VIEWS))
        before, corners = self._last_found, self._pattern.find(picture)
        self._last_found = corners
        if only_if_still and not (before and _apart(corners, before) < _SAME_VIEW / 2 * size[0]):
            raise RigError(translatable("hold the board still for a moment"))
        if twin := next(
            (n for n, other in self._views if _apart(corners, other) < _SAME_VIEW * size[0]), None
        ):
            raise RigError(
                translatable("move or tilt the board")
                if only_if_still
                else translatable("it repeats {twin}", twin=twin)
            )
        self._views.append((name, corners))
        self._picture = size
        self.covered |= _cells_under(corners, size)

    def fit(self) -> LensFit:
        views, left_out = list(self._views), []
        while len(views) >= FEWEST_VIEWS:
            lens, rms, errors, normals = self._solve([corners for _, corners in views])
            if errors.max() < max(3 * np.median(errors), _WORST_FIT * self._picture[0] / 2):
                break
            left_out.append(views.pop(int(errors.argmax()))[0])
        else:
            raise RigError(
                translatable(
                    "too few usable views: {count}, where {fewest_views} or more are needed",
                    count=len(views),
                    fewest_views=FEWEST_VIEWS,
                )
            )
        if np.degrees(np.arccos(min(np.abs(normals @ normals.T).min(), 1))) < _LEAST_TILT_DEGREES:
            raise RigError(
                translatable("the board faces the same way in every view: tilt it differently in each")
            )
        if rms > _WORST_FIT * self._picture[0]:
            raise RigError(
                translatable(
                    "the views fit no lens (by {rms:.1f} pixels): keep the board flat and the zoom fixed",
                    rms=rms,
                )
            )
        return LensFit(lens, self._picture, rms, len(views), left_out)

    def _solve(self, views: list[Corners]) -> tuple[Lens, float, Array, Array]:
        """The lens, its misfit over all and in each view, and the way that each view's board faces."""
        how = cv2.CALIB_FIX_ASPECT_RATIO | cv2.CALIB_ZERO_TANGENT_DIST | cv2.CALIB_FIX_K3
        if self.coverage < GOOD_COVERAGE / 2:
            how |= cv2.CALIB_FIX_K2  # It would run wild where the board has not been.
        points = [np.pad(view.on_board, ((0, 0), (0, 1))).astype(np.float32) for view in views]
        pixels = [view.pixels.astype(np.float32) for view in views]
        try:
            rms, camera, bends, turns, *_, errors = cv2.calibrateCameraExtended(
                points, pixels, self._picture, np.eye(3), np.zeros(5), flags=how
            )
            (focal, _, x), (_, _, y), _ = camera.tolist()
            lens = Lens(focal, (x, y), (float(bends.flat[0]), float(bends.flat[1])))
            Rig(self._picture, lens=lens)  # Refuses one that no camera has.
        except (cv2.error, RigError):
            raise RigError(
                translatable("the views fit no lens: show the whole board, tilted differently in each")
            ) from None
        return lens, rms, errors.ravel(), np.array([cv2.Rodrigues(turn)[0][:, 2] for turn in turns])


def _apart(one: Corners, other: Corners) -> float:
    """How far the corners that both views show have moved, in pixels."""
    mine, theirs = np.nonzero((one.on_board[:, None] == other.on_board).all(2))
    return float(
        np.linalg.norm(one.pixels[mine] - other.pixels[theirs], axis=1).mean() if len(mine) else np.inf
    )


def _cells_under(corners: Corners, picture: Size) -> Array:
    mask = np.zeros(np.multiply(_CELLS[::-1], 10), np.uint8)
    hull = cv2.convexHull((corners.pixels * size_of(mask) / picture).astype(np.int32))
    return cv2.resize(cv2.fillConvexPoly(mask, hull, 255), _CELLS, interpolation=cv2.INTER_AREA) > 25
