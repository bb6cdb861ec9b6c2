"""`bakuref train`."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import asdict

import numpy as np

from companion.cli.output import show
from companion.collection.corrections import Corrections
from companion.collection.tuning import tune
from companion.common.errors import InputError
from companion.store import Store
from models.classes import DETECTOR_FILE, SEGMENTER_FILE, toy_class
from models.pictures import read_picture
from models.training.dataset import HELD_OUT, read_crops
from models.training.fit import require_extra
from models.training.materials import Materials
from models.training.photos import Photo
from models.training.plans import plan_piece
from models.training.recipe import Recipe, follow, on_other_backgrounds, stock_for
from vision.detection import grading
from vision.detection.detector import Detector, tuned_file
from vision.detection.segmenter import Segmenter

_MEASURED_PLANS = 1000


def run(options: Namespace) -> None:
    if options.revert:
        said = "The shipped detector is in use" + (" again." if tuned_file().exists() else " already.")
        tuned_file().unlink(missing_ok=True)
        show(options.json, {"model": str(DETECTOR_FILE)}, [said])
        return
    require_extra()
    (_tune if options.from_corrections else _train)(options)


def _tune(options: Namespace) -> None:
    with Store.open() as store:
        corrections = list(Corrections(store))
    with redirect_stdout(sys.stderr):
        tuning = tune(corrections, options.seed)
    lines = [
        "Of {} corrections kept aside, {} were right before and {} after.".format(
            tuning.kept_aside, *tuning.right
        ),
        "On rendered tables the shipped detector scores {:.1%} and the tuned one {:.1%}.".format(
            *tuning.usual
        ),
        "The tuned detector is now in use; `bakuref train --revert` goes back."
        if tuning.adopted
        else "That is no better, so the detector stays as it was.",
    ]
    show(options.json, asdict(tuning) | {"adopted": tuning.adopted}, lines)


def _train(options: Namespace) -> None:
    recipe = Recipe(
        options.toys,
        options.backs,
        options.backdrops,
        options.start,
        options.crops,
        options.epochs,
        options.seed,
        options.tables,
        options.hands,
        options.plans,
    )
    work = options.work.resolve()
    out = options.out or work / "model"
    try:
        with redirect_stdout(sys.stderr):  # Ultralytics reports its progress on standard output.
            photos, materials = follow(recipe, work, out)
    except OSError as error:
        raise InputError(f"{error.filename or work}: {error.strerror or error}") from None
    file = out / DETECTOR_FILE.name
    figures = dict(_measured(Detector(file), photos, materials))
    figures["crops of held-out species"] = grading.on_crops(Detector(file), read_crops(work / HELD_OUT))
    if options.plans:
        stock = stock_for(materials, 2 * options.seed + 1, _MEASURED_PLANS * 10, held_out=True)
        pieces = (
            plan_piece(stock, np.random.default_rng([options.seed, n]))
            for n in range(min(options.plans, _MEASURED_PLANS))
        )
        figures["plans of other tables and cards"] = grading.on_plans(
            Segmenter(out / SEGMENTER_FILE.name), pieces
        )
    lines = [
        f"{name}: " + ", ".join(f"{k} {n}" for k, n in row.items()) for name, row in figures.items() if row
    ]
    show(options.json, {"model": str(file), **figures}, [*lines, f"The detector is {file}"])


def _measured(
    detector: Detector, photos: list[Photo], materials: Materials
) -> Iterator[tuple[str, Counter[str]]]:
    kinds = {photo: toy_class(photo.attribute, photo.open) for photo in photos if photo.held_out}
    pictures = ((read_picture(photo.path), kind) for photo, kind in kinds.items())
    yield "photos of held-out species", grading.on_photos(detector, pictures)
    moved = on_other_backgrounds(materials, np.random.default_rng(0))
    yield "the same on other backgrounds", grading.on_photos(detector, ((new, kinds[p]) for p, new in moved))
