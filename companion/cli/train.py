"""`bakuref train`."""

from argparse import Namespace
from collections import Counter
from pathlib import Path

import numpy as np

from companion.cli.output import show
from companion.common.errors import InputError
from models.classes import DETECTOR_FILE, SEGMENTER_FILE
from models.pictures import read_picture
from models.training.crops import table_crop
from models.training.fit import require_extra
from models.training.plans import plan_piece
from models.training.recipe import Recipe, follow, on_other_backgrounds, stock_for
from vision.detection import grading
from vision.detection.detector import Detector
from vision.detection.segmenter import Segmenter

_MOST_MEASURED = 1500


def run(options: Namespace) -> None:
    require_extra()
    folders = options.toys, options.backs, options.backdrops, options.tables, options.hands
    recipe = Recipe(
        *folders, options.art, options.things, options.crops * options.epochs, options.plans, options.seed
    )
    work = options.work.resolve()
    out = options.out or work / "model"
    try:
        follow(recipe, work, out)
    except OSError as error:
        raise InputError(f"{error.filename or work}: {error.strerror or error}") from None
    figures = _measured(recipe, work, out)
    lines = [
        f"{name}: " + ", ".join(f"{k} {n}" for k, n in row.items()) for name, row in figures.items() if row
    ]
    show(
        options.json,
        {"model": str(out / DETECTOR_FILE.name), **figures},
        [*lines, f"The networks are in {out}"],
    )


def _measured(recipe: Recipe, work: Path, out: Path) -> dict[str, Counter[str]]:
    """On the toys, tables and art that training left out."""
    count, random = min(recipe.crops, _MOST_MEASURED), np.random.default_rng([recipe.seed, 1])
    stock = stock_for(recipe.materials(work, held_out=True), recipe.seed + 1, 10 * count)
    detector, photos = Detector(out / DETECTOR_FILE.name), stock.materials.cutouts
    figures = {
        "photos of held-out species": grading.on_photos(
            detector, ((read_picture(e.path), e.open, e.attribute) for e in photos)
        ),
        "the same on other backgrounds": grading.on_photos(
            detector, ((new, e.open, e.attribute) for e, new in on_other_backgrounds(stock, random))
        ),
        "crops of held-out species": grading.on_crops(
            detector, (table_crop(stock, random) for _ in range(count))
        ),
    }
    if recipe.plans:
        plans = (plan_piece(stock, random) for _ in range(count))
        figures["plans of other tables and cards"] = grading.on_plans(
            Segmenter(out / SEGMENTER_FILE.name), plans
        )
    return figures
