"""Cut toys out of their photos, so that the detector cannot learn the backdrop."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from models.pictures import Picture, Points, fitted, read_picture
from models.training.photos import Photo

_CUTTING_MODEL = "facebook/sam-vit-base"
_SHEET = 1024
_ACROSS = 6  # Its cost is per sheet, so toys are cropped close and tiled.
_TILE = _SHEET // _ACROSS
_ROUGH_PX = 160
_MARGIN = 1.3


def cut_out(photos: Sequence[Photo], cache: Path) -> dict[Photo, Picture]:
    """BGRA cut-outs, without the photos that would not cut cleanly. Resumes from `cache`."""
    cache.mkdir(parents=True, exist_ok=True)
    files = {
        photo: cache / f"{zlib.crc32(photo.path.read_bytes()):08x}.png" for photo in photos if photo.open
    }
    _segment({photo: file for photo, file in files.items() if not file.exists()})
    cut = {photo: _trim(read_picture(file, alpha=True)) for photo, file in files.items()}
    cut |= {photo: _disc(read_picture(photo.path)) for photo in photos if not photo.open}
    return {photo: picture for photo, picture in cut.items() if picture is not None}


def _segment(files: dict[Photo, Path]) -> None:
    if not files:
        return
    import torch
    from transformers import SamModel

    model = SamModel.from_pretrained(_CUTTING_MODEL)
    origins = np.array([(x, y) for y in range(_ACROSS) for x in range(_ACROSS)]) * _TILE
    photos = list(files)
    for start in tqdm(range(0, len(photos), len(origins)), desc="Cutting out"):
        batch = list(zip(photos[start:], origins, strict=False))
        sheet, boxes, hints = np.zeros((_SHEET, _SHEET, 3), np.uint8), [], []
        for photo, (x, y) in batch:
            sheet[y : y + _TILE, x : x + _TILE], box, core = _close_up(read_picture(photo.path))
            boxes.append((box + np.array([x, y])).ravel())
            hints.append([core + np.array([x, y])])
        pixels = (sheet[..., ::-1] / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
        with torch.no_grad():
            masks = model(
                torch.tensor(pixels).float().permute(2, 0, 1)[None],
                input_boxes=torch.tensor(np.array(boxes)).float()[None],
                input_points=torch.tensor(np.array(hints)).float()[None],
                input_labels=torch.ones(1, len(batch), 1).long(),
                multimask_output=False,
            ).pred_masks[0, :, 0]
        for (photo, (x, y)), mask in zip(batch, masks, strict=True):
            alpha = (cv2.resize(mask.numpy(), (_SHEET, _SHEET)) > 0).astype(np.uint8) * 255
            tile = np.dstack([sheet, alpha])[y : y + _TILE, x : x + _TILE]
            files[photo].write_bytes(cv2.imencode(".png", tile)[1].tobytes())


def _close_up(photo: Picture) -> tuple[Picture, Points, Points]:
    """A tile round the toy in the middle of a photo, with its rough box and a point deep inside it."""
    small = fitted(photo, _ROUGH_PX)
    height, width = small.shape[:2]
    guess = np.full((height, width), cv2.GC_BGD, np.uint8)
    guess[height // 20 : -height // 20, width // 6 : -width // 6] = cv2.GC_PR_BGD
    cv2.ellipse(guess, ((width / 2, height / 2), (0.35 * width, 0.6 * height), 0), cv2.GC_PR_FGD, -1)
    cv2.setRNGSeed(0)
    models = np.zeros((2, 1, 65))
    marked = cv2.grabCut(small, guess.copy(), (0, 0, 1, 1), models[0], models[1], 3, cv2.GC_INIT_WITH_MASK)[0]
    # Opening drops thin lines of the backdrop, such as the edge of a shelf.
    rough = cv2.morphologyEx(marked % 2, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    rough = rough if rough.any() else guess % 2
    x, y, wide, tall = cv2.boundingRect(rough)
    core = cv2.minMaxLoc(cv2.distanceTransform(rough, cv2.DIST_L2, 3))[3]
    middle, side = np.array([x + wide / 2, y + tall / 2]), _MARGIN * max(wide, tall)
    zoom = photo.shape[1] / width
    square = cv2.getRectSubPix(photo, (round(side * zoom),) * 2, (middle * zoom).tolist())
    box = np.array([[x - 2, y - 2], [x + wide + 2, y + tall + 2], core])
    points = ((box - middle) / side + 0.5) * _TILE
    return cv2.resize(square, (_TILE, _TILE), interpolation=cv2.INTER_AREA), points[:2], points[2]


def _trim(tile: Picture) -> Picture | None:
    """The largest piece of the mask, or None where the mask took the backdrop instead."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(tile[..., 3])
    if count < 2:
        return None
    largest = 1 + int(stats[1:, cv2.CC_STAT_AREA].argmax())
    x, y, width, height, area = stats[largest]
    if not 0.07 < area / _TILE**2 < 0.55 or area > 0.85 * width * height or width > 2 * height:
        return None
    tile[..., 3] = cv2.erode((labels == largest).astype(np.uint8) * 255, np.ones((2, 2), np.uint8))
    return tile[y : y + height, x : x + width]


def _disc(picture: Picture) -> Picture:
    """A closed ball fills its photo, so a circle cuts it out."""
    ball = cv2.resize(picture, (80, 80), interpolation=cv2.INTER_CUBIC)[8:72, 8:72]
    alpha = cv2.circle(np.zeros((64, 64), np.uint8), (32, 32), 31, 255, -1, cv2.LINE_AA)
    return np.dstack([ball, alpha])
