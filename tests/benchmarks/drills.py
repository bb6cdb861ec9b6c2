"""Accuracy on short rendered scenes: `python -m tests.benchmarks drills FIRST_SEED COUNT [--messy]`.

Seeds from 100,000 up are for published figures. Nobody debugs on them. Each scene is filmed once, as
H.264, into the work folder. `--save` stores the counts, and a later run of the same seeds is set beside them.
"""

import argparse
import json
import zlib
from collections import Counter
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import av

from models.training.cutouts import cut_out
from models.training.materials import pictures
from models.training.photos import read_photos
from tests.support.drills import Drill, Photos
from tests.support.scoring import honesty, observed, score
from vision.sources import open_source

STORED = Path(__file__).with_suffix(".json")
BANDS = (0, 0.6, 0.8, 0.9, 0.97, 0.99, 1.001)


def real_material(options):
    """Only the open toys and the tables that training leaves out."""
    photos = Photos(
        {},
        pictures(options.backs),
        pictures(options.tops, held_out=True),
        pictures(options.hands, alpha=True),
    )
    if options.toys:
        chosen = [photo for photo in read_photos(options.toys) if photo.held_out or not photo.open]
        for photo, cutout in cut_out(chosen, options.work / "cutouts").items():
            photos.toys.setdefault((photo.attribute, photo.open), []).append(cutout)
    return photos


def film(footage, path):
    with av.open(str(draft := path.with_stem("draft")), "w") as video:
        stream = video.add_stream("libx264", footage.fps, {"preset": "veryfast", "crf": "21"})
        stream.width, stream.height = footage.rig.picture
        for frame in footage.frames():
            picture = av.VideoFrame.from_ndarray(frame.picture, "bgr24")
            picture.pts = round(frame.t * footage.fps)
            video.mux(stream.encode(picture))
        video.mux(stream.encode())
    draft.replace(path)


def parser():
    added = argparse.ArgumentParser(description=__doc__)
    added.add_argument("first", type=int)
    added.add_argument("count", type=int)
    added.add_argument("--messy", action="store_true", help="add players' habits and cameras' troubles")
    added.add_argument("--elevation", type=float, help="degrees (default: from 30 to 90)")
    added.add_argument("--toys", type=Path, help="a folder of toy photos, as for `bakuref train`")
    added.add_argument("--backs", type=Path, help="a folder of card backs")
    added.add_argument("--tops", type=Path, help="a folder of photos of bare tables")
    added.add_argument("--hands", type=Path, help="a folder of hands, cut out")
    added.add_argument("--work", type=Path, help="where cut-outs and films are kept (default: nowhere)")
    added.add_argument(
        "--save", action="store_true", help="store the counts, for later runs to be compared with"
    )
    return added


def measure(options):
    photos, totals, given = real_material(options), Counter(), []
    fixed = {"elevation": options.elevation} if options.elevation else {}
    for seed in range(options.first, options.first + options.count):
        drill = Drill(seed, photos, messy=options.messy, **fixed)
        scene = zlib.crc32(repr((drill.stage.setting, drill.troubles, drill.director.deeds)).encode())
        if not (path := options.work / f"{seed}-{scene:x}.mp4").exists():
            film(drill.footage, path)
        events = observed(open_source(str(path)), drill.footage.rig)
        counts, faults = score(events, drill.director)
        totals.update(counts)
        given += honesty(events, drill.director)
        if faults:
            print(
                f"{drill.stage.setting}, {drill.fps} fps, {drill.troubles}", *faults, sep="\n  ", flush=True
            )
    for low, high in pairwise(BANDS):
        band = [right for probability, right in given if low <= probability < high]
        print(f"Given {low:.0%} to {high:.0%}: {sum(band)} of {len(band)} right")
    return totals


if __name__ == "__main__":
    options = parser().parse_args()
    with TemporaryDirectory() as scratch:
        options.work = options.work or Path(scratch)
        options.work.mkdir(exist_ok=True)
        totals = measure(options)
    stored = json.loads(STORED.read_text())
    given = [
        name for name in ("messy", "elevation", "toys", "backs", "tops", "hands") if getattr(options, name)
    ]
    run = " --".join([f"{options.first} {options.count}", *given])
    before = stored.get(run, {})
    print(
        ", ".join(
            f"{name} {n}" + (f" (stored: {before[name]})" if before.get(name, n) != n else "")
            for name, n in totals.items()
        )
    )
    if options.save:
        STORED.write_text(json.dumps(stored | {run: totals}, indent=1) + "\n")
