"""From folders of pictures to the two exported networks. Following a recipe again resumes it."""

import json
import multiprocessing
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from companion.common.errors import InputError
from models.classes import DETECTOR_FILE, SEGMENTER_FILE
from models.pictures import Picture, fitted
from models.scene.sprites import Random, Sprite, paste
from models.training import grounds
from models.training.crops import any_crop
from models.training.cutouts import cut_out
from models.training.fit import fit
from models.training.materials import Materials, Stock, artwork, boxed_cards, pictures
from models.training.photos import Photo, read_photos
from models.training.plans import plan_piece
from models.training.sheet import SIDE

_PICTURES_A_THING = 300
_MOST_STOCK = 250
_COMPOSERS = {DETECTOR_FILE.name: any_crop, SEGMENTER_FILE.name: plan_piece}


@dataclass(frozen=True)
class Recipe:
    toys: Path | None
    backs: Path | None
    backdrops: Path | None
    tables: Path | None
    hands: Path | None
    art: list[Path]
    things: list[Path]
    crops: int  # For the detector.
    plans: int  # For the segmenter.
    seed: int

    def materials(self, work: Path, *, held_out: bool) -> Materials:
        """The toys, tables, art and things that are trained on, or else the sixth that never is."""
        photos = [
            photo for photo in (read_photos(self.toys) if self.toys else []) if photo.held_out == held_out
        ]
        faces, beside = boxed_cards(None if held_out else self.backdrops)
        return Materials(
            cut_out(photos, work / "cutouts"),
            pictures(None if held_out else self.backs),
            pictures(None if held_out else self.backdrops),
            pictures(self.tables, held_out=held_out) + beside,
            faces,
            pictures(self.hands, alpha=True),
            artwork(self.art, held_out=held_out),
            artwork(self.things, held_out=held_out),
        )


def stock_for(materials: Materials, seed: int, count: int) -> Stock:
    """Enough for `count` pictures."""
    return Stock(
        materials, np.random.default_rng(seed), int(np.clip(count // _PICTURES_A_THING, 4, _MOST_STOCK))
    )


def on_other_backgrounds(stock: Stock, random: Random) -> Iterator[tuple[Photo, Picture]]:
    """Each toy photographed again elsewhere, to show whether its own backdrop was doing the work."""
    for photo, cutout in 3 * list(stock.materials.cutouts.items()):
        toy, scene = fitted(cutout, SIDE * random.uniform(0.45, 0.75)), grounds.room(stock, random)
        sprite = Sprite(toy, (toy.shape[1] / 2, toy.shape[0] / 2), 1)
        paste(scene, toy, sprite.placing(random.normal(SIDE / 2, 6, 2), 1), shadow=(4, 4, 0.3))
        yield photo, scene


def follow(recipe: Recipe, work: Path, out: Path) -> None:
    """Writes the networks into `out`. Each has its own process, which is faster than sharing threads."""
    materials = recipe.materials(work, held_out=False)
    _claim(work, recipe)
    counts = {DETECTOR_FILE.name: recipe.crops, SEGMENTER_FILE.name: recipe.plans}
    os.environ["OMP_NUM_THREADS"] = str(max((os.cpu_count() or 1) // len(counts), 1))
    with ProcessPoolExecutor(len(counts), multiprocessing.get_context("spawn")) as workers:
        jobs = [
            workers.submit(_train, materials, n, recipe.seed, work, out / name)
            for name, n in counts.items()
            if n
        ]
        for job in jobs:
            job.result()


def _train(materials: Materials, count: int, seed: int, work: Path, out: Path) -> None:
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Ultralytics reports its progress on standard output.
    cv2.setNumThreads(1)
    fit(lambda: partial(_COMPOSERS[out.name], stock_for(materials, seed, count)), count, seed, work, out)


def _claim(work: Path, recipe: Recipe) -> None:
    """Resuming under another recipe would quietly give a model that is neither."""
    note = work / "recipe.json"
    wanted = json.dumps(asdict(recipe), default=lambda path: str(path.resolve()))
    if note.exists() and note.read_text() != wanted:
        raise InputError(f"{work}: holds a run with other options; repeat them, or choose another --work")
    note.write_text(wanted)
