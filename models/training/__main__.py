"""From photos to an exported detector. Run it again to resume."""

import argparse
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from models.pictures import Picture, read_picture
from models.training.crops import CropMaker
from models.training.cutouts import cut_out
from models.training.dataset import describe, write_crops
from models.training.fit import export, fit
from models.training.photos import read_photos

_HELD_OUT_CROPS = 1500


def _pictures(folder: Path | None) -> list[Picture]:
    files = sorted(folder.iterdir()) if folder else []
    pictures = [read_picture(f) for f in files if f.suffix.lower() in (".jpg", ".jpeg", ".png")]
    return [
        cv2.resize(p, None, None, 640 / max(p.shape), 640 / max(p.shape), cv2.INTER_AREA) for p in pictures
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training", description=__doc__)
    parser.add_argument("toys", type=Path, help="folder of toy photos with a labels.csv")
    parser.add_argument("--backs", type=Path, help="folder of card back pictures")
    parser.add_argument("--backdrops", type=Path, help="folder of table photos with no toy in them")
    parser.add_argument("--work", type=Path, required=True, help="folder for crops and checkpoints")
    parser.add_argument("--out", type=Path, required=True, help="folder for the trained files")
    parser.add_argument("--start", type=Path, help="a .pt file to fine-tune")
    parser.add_argument("--crops", type=int, default=60_000)
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    work = options.work.resolve()
    try:
        cutouts = cut_out(read_photos(options.toys), work / "cutouts")
        backs, backdrops = _pictures(options.backs), _pictures(options.backdrops)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    for held_out, name, count in ((False, "train", options.crops), (True, "held-out", _HELD_OUT_CROPS)):
        chosen = {photo: cutout for photo, cutout in cutouts.items() if photo.held_out == held_out}
        seed = 2 * options.seed + held_out
        maker = partial(CropMaker, chosen, backs, backdrops, np.random.default_rng(seed))
        write_crops(work / name, count, seed, maker)
    export(fit(describe(work), work, options.epochs, options.seed, options.start), work, options.out)


if __name__ == "__main__":
    main()
