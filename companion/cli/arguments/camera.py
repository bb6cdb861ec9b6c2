"""What the camera sees, and the networks that it sees with."""

import argparse
from pathlib import Path

from companion.cli.arguments.common import SOURCE, Commands, add_rig, command, whole_number

_MOST = 10**7


def add(commands: Commands) -> None:
    watch = command(commands, "watch", "print what happens on the table")
    watch.add_argument("source", metavar="SOURCE", help=SOURCE)
    add_rig(watch)
    watch.add_argument("--annotate", type=Path, metavar="OUT.mp4", help="also write a video of what was seen")

    identify = command(commands, "identify", "say whether a toy is open or closed, and its attribute")
    identify.add_argument("images", type=Path, nargs="+", metavar="IMAGE", help="a close photo of one toy")

    bench = command(commands, "bench", "time watching against bare decoding and YOLO on every frame")
    bench.add_argument("source", nargs="?", metavar="VIDEO", help="a video file (default: a rendered game)")
    add_rig(bench)

    _add_train(command(commands, "train", "train the networks, or go on with a run that was stopped"))


def _add_train(train: argparse.ArgumentParser) -> None:
    def path(name: str, metavar: str, about: str, default: Path | None = None) -> None:
        train.add_argument(name, type=Path, metavar=metavar, help=about, default=default)

    train.add_argument("toys", type=Path, nargs="?", metavar="TOYS", help="a folder of toy photos")
    path("--backs", "FOLDER", "pictures of card backs")
    path("--backdrops", "FOLDER", "photos of tables with no toy in them")
    path("--tables", "FOLDER", "photos of bare tables, with no card in them either")
    path("--hands", "FOLDER", "photos of hands, cut out on a clear ground")
    for name, about in (
        ("--art", "paintings, photos and clip art"),
        ("--things", "cut-outs of household things"),
    ):
        train.add_argument(name, type=Path, nargs="+", default=[], metavar="FOLDER", help=about)
    path("--work", "FOLDER", "for cut-outs and checkpoints (default: %(default)s)", Path("bakuref-training"))
    path("--out", "FOLDER", "for the models (default: model, in the work folder)")
    for name, least, default, about in (
        ("--crops", 32, 10_000, "new pictures for the detector in each epoch"),
        ("--epochs", 1, 30, "epochs for the detector"),
        ("--plans", 0, 300_000, "pictures for the segmenter; with 0 it is not trained"),
        ("--seed", 0, 0, "picks the pictures"),
    ):
        about += " (default: %(default)s)"
        train.add_argument(name, type=whole_number(least, _MOST), default=default, metavar="N", help=about)
