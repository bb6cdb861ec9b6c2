"""Cut toys out of their photos, so that the detector cannot learn the backdrop."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from models.pictures import Picture, read_picture
from models.training.photos import Photo

_SEGMENTER = "facebook/sam-vit-base"
_SHEET = 1024
_ACROSS = 3  # The segmenter's cost is per sheet, so photos are tiled.
_TILE = _SHEET // _ACROSS


def cut_out(photos: Sequence[Photo], cache: Path) -> dict[Photo, Picture]:
    """BGRA cut-outs, without the photos that would not cut cleanly. Resumes from `cache`."""
    cache.mkdir(parents=True, exist_ok=True)
    files = {photo: cache / f"{photo.path.stem}.png" for photo in photos if photo.open}
    _segment({photo: file for photo, file in files.items() if not file.exists()})
    cut = {photo: _trim(read_picture(file, alpha=True)) for photo, file in files.items()}
    cut |= {photo: _disc(read_picture(photo.path)) for photo in photos if not photo.open}
    return {photo: picture for photo, picture in cut.items() if picture is not None}


def _segment(files: dict[Photo, Path]) -> None:
    if not files:
        return
    import torch
    from transformers import SamModel

    model = SamModel.from_pretrained(_SEGMENTER)
    origins = np.array([(x, y) for y in range(_ACROSS) for x in range(_ACROSS)]) * _TILE
    boxes = np.hstack([origins + _TILE * np.array([0.1, 0.08]), origins + _TILE * 0.9])
    # The toy is in the middle of its photo, and never in a corner.
    hints = np.array([[0.5, 0.52], [0.06, 0.1], [0.94, 0.1], [0.06, 0.92], [0.94, 0.92]])
    photos = list(files)
    for start in tqdm(range(0, len(photos), len(origins)), desc="Cutting out"):
        batch = list(zip(photos[start:], origins, strict=False))
        sheet = np.zeros((_SHEET, _SHEET, 3), np.uint8)
        for photo, (x, y) in batch:
            sheet[y : y + _TILE, x : x + _TILE] = _middle_square(read_picture(photo.path))
        pixels = (sheet[..., ::-1] / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
        with torch.no_grad():
            masks = model(
                torch.tensor(pixels).float().permute(2, 0, 1)[None],
                input_boxes=torch.tensor(boxes).float()[None],
                input_points=torch.tensor(origins[:, None] + _TILE * hints).float()[None],
                input_labels=torch.tensor([[1, 0, 0, 0, 0]] * len(origins))[None],
                multimask_output=False,
            ).pred_masks[0, :, 0]
        for (photo, (x, y)), mask in zip(batch, masks, strict=False):
            alpha = (cv2.resize(mask.numpy(), (_SHEET, _SHEET)) > 0).astype(np.uint8) * 255
            tile = np.dstack([sheet, alpha])[y : y + _TILE, x : x + _TILE]
            cv2.imwrite(str(files[photo]), tile)


def _middle_square(picture: Picture) -> Picture:
    height, width = picture.shape[:2]
    side = min(height, width)
    top, left = (height - side) // 2, (width - side) // 2
    square = picture[top : top + side, left : left + side]
    return cv2.resize(square, (_TILE, _TILE), interpolation=cv2.INTER_AREA)


def _trim(tile: Picture) -> Picture | None:
    """The largest piece of the mask, or None where the mask took the backdrop instead."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(tile[..., 3])
    if count < 2:
        return None
    largest = 1 + int(stats[1:, cv2.CC_STAT_AREA].argmax())
    x, y, width, height, area = stats[largest]
    upper_corners = np.count_nonzero(labels[: _TILE // 4, : _TILE // 5] == largest) + (
        np.count_nonzero(labels[: _TILE // 4, -_TILE // 5 :] == largest)
    )
    if not 0.03 < area / _TILE**2 < 0.36 or upper_corners > 400 or width > 2 * height:
        return None
    tile[..., 3] = cv2.erode((labels == largest).astype(np.uint8) * 255, np.ones((3, 3), np.uint8))
    return tile[y : y + height, x : x + width]


def _disc(picture: Picture) -> Picture:
    """A closed ball fills its photo, so a circle cuts it out."""
    ball = cv2.resize(picture, (80, 80), interpolation=cv2.INTER_CUBIC)[8:72, 8:72]
    alpha = cv2.circle(np.zeros((64, 64), np.uint8), (32, 32), 31, 255, -1, cv2.LINE_AA)
    return np.dstack([ball, alpha])
