"""`bakuref serve`."""

import math
import signal
from argparse import Namespace
from contextlib import ExitStack, closing
from functools import partial

from calibration import profiles
from calibration.rig import Rig
from companion.backup import back_up_automatically
from companion.cli.output import warn
from companion.cli.serving import show_code, tell
from companion.cli.sources import is_phone
from companion.club.night import MOST_TABLES
from companion.collection.backs import lessons_from
from companion.common.errors import InputError
from companion.live.loop import GameCamera
from companion.presenter.club.access import Access, Holder
from companion.presenter.table import TableSensors
from companion.store import Store
from companion.web.headless import Headless
from companion.web.running import WARNING
from firmware_bridge.mat import Mat
from firmware_bridge.opening import open_mat
from vision.sources import open_source


def run(options: Namespace) -> None:
    _check(options)
    with ExitStack() as stack:
        store = stack.enter_context(Store.open(alone=True))
        mat = stack.enter_context(closing(open_mat(options.mat))) if options.mat else None
        first, *others = options.sources or [None]
        rig = profiles.load(options.rig) if options.rig else None
        sensors = [_sensors(store, first, rig, mat), *(_sensors(store, each) for each in others)]
        _back_up()
        stack.callback(_back_up)
        bakuref = stack.enter_context(closing(Headless(store, sensors)))
        controls = bakuref.start(options.tables, new_codes=options.new_code)
        if options.scoreboard:
            show_code("The scoreboard, for a TV:", controls.viewer_urls(new=options.new_code))
        show_code(
            "The organiser's code, for a club night and more tables:", controls.urls(Holder(Access.ORGANISER))
        )
        show_code(
            "Scan this with a tablet or phone on the same Wi-Fi, to play:",
            controls.urls(Holder(Access.TABLE, 1)),
        )
        tell(WARNING, "Ctrl-C stops it. Every move is kept.")
        stack.callback(
            signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler)
        )
        bakuref.run()


def _check(options: Namespace) -> None:
    if len(options.sources) > (options.tables or MOST_TABLES):
        raise InputError(f"there are more cameras ({len(options.sources)}) than tables; nothing was done")
    if options.rig and not options.sources:
        raise InputError("--rig is for the first SOURCE, and there is none; nothing was done")
    for name in options.sources:
        if is_phone(name):
            raise InputError("a phone needs no SOURCE here: tap Camera on the table's page")
        with closing(open_source(name).frames()) as trial:
            next(trial)


def _sensors(
    store: Store, source: str | None, rig: Rig | None = None, mat: Mat | None = None
) -> TableSensors:
    def camera() -> GameCamera | None:
        return (
            GameCamera(partial(open_source, source, math.inf), rig, lessons=lessons_from(store))
            if source
            else None
        )

    return TableSensors(lambda: bool(source), camera, lambda: mat)


def _back_up() -> None:
    try:
        back_up_automatically()
    except (InputError, OSError) as error:
        warn([f"no automatic backup was made: {error}"])
