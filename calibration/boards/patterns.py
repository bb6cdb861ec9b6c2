"""ChArUco boards and chessboards, and where their corners are in a picture."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.arrays import Array, grey, mapped
from calibration.rig import RigError

RULER_MM = 150
FEWEST_CORNERS = 8
_MOST_SQUARES = 40
_SEARCH_PX = 1400  # Larger photos are searched at this size, and only measured at their own.
_NEAREST_MARKERS = 4
_DICTIONARIES = {name.upper(): value for name, value in vars(cv2.aruco).items() if name.startswith("DICT_")}
_DIAGONALS = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])


@dataclass(frozen=True, eq=False)
class Corners:
    """The places where four squares meet."""

    on_board: Array  # In millimetres.
    pixels: Array


@dataclass(frozen=True)
class Chessboard:
    inner: tuple[int, int]  # Corners, which are one fewer than squares.

    def __post_init__(self) -> None:
        if not all(3 <= count <= _MOST_SQUARES for count in self.inner):
            raise RigError(f"a chessboard has 3 to {_MOST_SQUARES} inner corners each way")

    def find(self, picture: Array) -> Corners:
        plain = grey(picture)
        small, zoom = _for_search(plain)
        how = cv2.CALIB_CB_ADAPTIVE_THRESH | cv2.CALIB_CB_NORMALIZE_IMAGE | cv2.CALIB_CB_FAST_CHECK
        found, rough = cv2.findChessboardCorners(small, self.inner, flags=how)
        if not found:
            raise RigError("no whole chessboard with {}x{} inner corners is in view".format(*self.inner))
        rows = (rough.reshape(*self.inner[::-1], 2) + 0.5) / zoom - 0.5
        square = min(np.linalg.norm(np.diff(rows, axis=axis), axis=2).min() for axis in (0, 1))
        pixels = _exact(plain, rows.reshape(-1, 2), 0.3 * square)
        return Corners(25.0 * np.indices(self.inner).T.reshape(-1, 2), pixels)


@dataclass(frozen=True)
class Board:
    """A ChArUco board. The defaults are ours, whose odd count of rows reads the same in every OpenCV."""

    squares: tuple[int, int] = (5, 7)
    square_mm: float = 34
    marker_mm: float = 25.5
    dictionary: str = "DICT_4X4_50"

    def __post_init__(self) -> None:
        if not all(3 <= count <= _MOST_SQUARES for count in self.squares):
            raise RigError(f"a board has 3 to {_MOST_SQUARES} squares each way")
        if not 5 <= self.square_mm <= 300:
            raise RigError(f"a square of {self.square_mm:g}: it must be 5 to 300 millimetres")
        if not 0.3 <= self.marker_mm / self.square_mm <= 0.9:
            raise RigError("a marker must be 30% to 90% as wide as its square")
        if self.dictionary not in _DICTIONARIES:
            raise RigError(f"{self.dictionary!r:.40} is not one of OpenCV's dictionaries, as DICT_6X6_250 is")
        if len(self._markers.bytesList) < self.squares[0] * self.squares[1] // 2:
            raise RigError(f"{self.dictionary} has too few markers for that many squares")

    @property
    def size_mm(self) -> Array:
        return np.multiply(self.squares, self.square_mm)

    @property
    def _markers(self) -> cv2.aruco.Dictionary:
        return cv2.aruco.getPredefinedDictionary(_DICTIONARIES[self.dictionary])

    def as_printed(self, ruler_mm: float) -> "Board":
        """Printers rescale, so the ruler on the sheet is measured."""
        if not RULER_MM / 2 <= ruler_mm <= 2 * RULER_MM:
            raise RigError(f"a ruler of {ruler_mm:g}: give its length in millimetres, about {RULER_MM}")
        scale = ruler_mm / RULER_MM
        return replace(self, square_mm=scale * self.square_mm, marker_mm=scale * self.marker_mm)

    def drawn(self, px_per_square: int) -> Array:
        return self._layout().generateImage([px_per_square * count for count in self.squares])

    def find(self, picture: Array) -> Corners:
        """Markers only say roughly where corners are, so a few will do and the rest may be covered."""
        plain = grey(picture)
        small, zoom = _for_search(plain)
        quads, ids = _markers_in(small, self._markers)
        quads = (quads + 0.5) / zoom - 0.5
        # Boards with an even count of rows were laid out differently before OpenCV 4.6.
        layouts = [self._layout(old=old) for old in ((False,) if self.squares[1] % 2 else (False, True))]
        found = max((self._corners(plain, each, quads, ids) for each in layouts), key=lambda c: len(c.pixels))
        if len(found.pixels) >= FEWEST_CORNERS:
            return found
        if len(ids) >= _NEAREST_MARKERS:
            raise RigError(
                "markers are in view, but too few corners of a board of {}x{} squares: uncover it, or "
                "check its description".format(*self.squares)
            )
        raise RigError("no board is in view: lay it flat, in good light and nearer to the camera")

    def _layout(self, *, old: bool = False) -> cv2.aruco.CharucoBoard:
        layout = cv2.aruco.CharucoBoard(self.squares, self.square_mm, self.marker_mm, self._markers)
        layout.setLegacyPattern(old)
        return layout

    def _corners(self, plain: Array, layout: cv2.aruco.CharucoBoard, quads: Array, ids: Array) -> Corners:
        known = np.reshape(layout.getObjPoints(), (-1, 4, 3))[..., :2]
        quads, markers = quads[ids < len(known)], known[ids[ids < len(known)]]
        agreeing = _agreeing(markers, quads)
        quads, markers = quads[agreeing], markers[agreeing]
        if len(quads) < 2:
            return Corners(np.zeros((0, 2)), np.zeros((0, 2)))
        anchors, count = np.stack([markers, quads], 2).reshape(-1, 2, 2).astype(float), 4 * len(quads)
        wanted = np.reshape(layout.getChessboardCorners(), (-1, 3))[:, :2]
        # Each corner is predicted from what is known near it, since a lens bends the board as a whole.
        for at in sorted(wanted, key=lambda at: np.linalg.norm(markers.mean(1) - at, axis=1).min()):
            near = np.argsort(np.linalg.norm(anchors[:, 0] - at, axis=1))[: 5 * _NEAREST_MARKERS]
            local, _ = cv2.findHomography(anchors[near, 0], anchors[near, 1])
            if local is not None and (pixel := self._corner(plain, local, at)) is not None:
                anchors = np.append(anchors, [[at, pixel]], 0)
        return Corners(anchors[count:, 0], anchors[count:, 1])

    def _corner(self, plain: Array, local: Array, at: Array) -> Array | None:
        clear_mm = (self.square_mm - self.marker_mm) / 2  # Between a corner and the nearest marker.
        rough, around = mapped(local, at), mapped(local, at + 0.6 * clear_mm * _DIAGONALS)
        if (around < 8).any() or (around > np.array(plain.shape[::-1]) - 9).any():
            return None
        reach = np.linalg.norm(around - rough, axis=1).min() + 1
        (pixel,) = _exact(plain, rough[None], reach)
        places = (around - rough + pixel).astype(np.float32)
        levels = cv2.remap(plain, places[None], None, cv2.INTER_LINEAR)[0].astype(float)
        dark, light = sorted((levels[::2], levels[1::2]), key=sum)
        chequered = light.min() - dark.max() > max(0.4 * np.ptp(levels), 8)
        return pixel if chequered and np.linalg.norm(pixel - rough) < max(reach, 3) else None


def other_dictionary(picture: Array, board: Board) -> str | None:
    """The dictionary of a board in view that is not the one looked for."""
    small, _ = _for_search(grey(picture))
    counts = {
        name: len(_markers_in(small, cv2.aruco.getPredefinedDictionary(_DICTIONARIES[name]))[1])
        for name in (board.dictionary, *(f"DICT_{n}X{n}_250" for n in (4, 5, 6, 7)), "DICT_APRILTAG_36H11")
    }
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] >= _NEAREST_MARKERS + counts[board.dictionary] else None


def _for_search(plain: Array) -> tuple[Array, float]:
    zoom = min(_SEARCH_PX / max(plain.shape), 1)
    return cv2.resize(plain, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA), zoom


def _markers_in(plain: Array, markers: cv2.aruco.Dictionary) -> tuple[Array, Array]:
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    # By default a marker is dropped for lying close inside its white square's outline.
    settings.minMarkerDistanceRate = 0.03
    quads, ids, _ = cv2.aruco.ArucoDetector(markers, settings).detectMarkers(plain)
    # OpenCV 4 and 5 nest these differently.
    return np.reshape(quads, (-1, 4, 2)), np.reshape(() if ids is None else ids, -1).astype(int)


def _agreeing(markers: Array, quads: Array) -> Array:
    """Which markers lie as the board has them. A table's pattern may spell a stray one."""
    if len(quads) < 2:
        return np.zeros(len(quads), bool)
    slack = 0.35 * np.median(np.linalg.norm(quads[:, 0] - quads[:, 2], axis=1))
    _, fits = cv2.findHomography(markers.reshape(-1, 2), quads.reshape(-1, 2), cv2.RANSAC, slack)
    agreeing = np.zeros(len(quads), bool) if fits is None else np.asarray(fits.reshape(-1, 4).all(1))
    return agreeing if agreeing.mean() > 0.6 else np.zeros_like(agreeing)


def _exact(plain: Array, rough: Array, reach: float) -> Array:
    window = (int(np.clip(round(reach), 2, 15)),) * 2
    until = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 40, 0.005)
    found = cv2.cornerSubPix(plain, rough.astype(np.float32).reshape(-1, 1, 2), window, (-1, -1), until)
    return found.reshape(-1, 2).astype(float)
