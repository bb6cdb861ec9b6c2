"""The printed board, as rendered cameras with bent lenses see it."""

from functools import cache

import cv2
import numpy as np

from calibration.arrays import grid
from calibration.boards.patterns import Board
from calibration.rig import Lens
from calibration.view import View
from models.scene.camera import Pinhole

HD = (1280, 720)
_PX_PER_MM = 2
_MARGIN_MM = 18
CARD_AREA = np.dstack(np.meshgrid(np.linspace(230, 530, 7), np.linspace(50, 350, 7))).reshape(-1, 2)


def lens_of(k1, size=HD):
    """The rendered camera's focal length, with a centre that is a little off."""
    return Lens(0.9 * size[0], (0.505 * size[0], 0.49 * size[1]), (k1, k1**2 / 2))


def bent(pixels, lens):
    """By OpenCV's model and not our own, so that the two are checked against each other."""
    rays = np.pad(
        (np.reshape(pixels, (-1, 2)) - lens.centre) / lens.focal, ((0, 0), (0, 1)), constant_values=1
    )
    return cv2.projectPoints(rays, np.zeros(3), np.zeros(3), *_opencv(lens))[0].reshape(np.shape(pixels))


def _opencv(lens):
    (x, y), focal = lens.centre, lens.focal
    return np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]]), np.array([*lens.radial, 0, 0])


@cache
def _straight(lens, size):
    camera, bends = _opencv(lens)
    places = cv2.undistortPoints(grid(size).reshape(-1, 1, 2), camera, bends, P=camera)
    return places.reshape(*size[::-1], 2).astype(np.float32)


def photograph(plane, lens, size=HD, board=Board(), tint=(1, 1, 1), seed=0):  # noqa: B008
    """`plane` maps the board's millimetres to a perfect lens's pixels."""
    side = round(board.square_mm * _PX_PER_MM)
    mm, margin = board.square_mm / side, _MARGIN_MM * _PX_PER_MM
    sheet = np.pad(board.drawn(side), margin, constant_values=255) * np.float32(0.72) + 25
    from_sheet = np.array([[mm, 0, (0.5 - margin) * mm], [0, mm, (0.5 - margin) * mm], [0, 0, 1]])
    places = cv2.perspectiveTransform(_straight(lens, size), np.linalg.inv(plane @ from_sheet))
    seen = cv2.remap(cv2.GaussianBlur(sheet, (0, 0), 0.8), places, None, cv2.INTER_LINEAR, borderValue=95)
    noise = 2 * np.random.default_rng(seed).standard_normal(seen.shape, np.float32)
    seen = cv2.GaussianBlur(seen, (0, 0), 0.6) + noise
    return cv2.merge([cv2.convertScaleAbs(seen, alpha=each) for each in tint])


def on_table(camera, lens, board=Board(), **options):  # noqa: B008
    """In the middle of the field, with a short side towards each player."""
    (across, along), (x, y) = board.size_mm / 2, np.divide(camera.field_mm, 2)
    laid = np.array([[0, 1, x - along], [-1, 0, y + across], [0, 0, 1]])
    return photograph(camera.plane() @ laid, lens, camera.size, board, **options)


def held_up(lens, count, size=HD, seed=0):
    """Views of the board in each part of the picture, tilted this way and that."""
    random = np.random.default_rng(seed)
    for n in range(count):
        turn = cv2.Rodrigues(np.r_[random.uniform(-0.55, 0.55, 2), random.uniform(-0.5, 0.5)])[0]
        depth = random.uniform(420, 560)
        middle = depth * np.array([(n % 4 - 1.5) * 0.25, (n % 3 - 1) * 0.13, 1])
        pose = np.column_stack([turn[:, :2], middle - turn[:, :2] @ Board().size_mm / 2])
        yield photograph(_opencv(lens)[0] @ pose, lens, size, seed=n)


def worst_error(rig, camera, lens):
    """In millimetres over the card area, which is the middle 300 x 300 of the field."""
    view = View.of(rig)
    seen = view.to_table(bent([camera.pixel(at) for at in CARD_AREA], lens)) - view.middle
    return np.linalg.norm(seen - (CARD_AREA - np.divide(camera.field_mm, 2)), axis=1).max()


def camera_at(elevation, turn=0, size=HD):
    return Pinhole(size, (760, 400), elevation, turn)
