"""Which camera the app uses, and each camera's rig, kept from one evening to the next."""

import math
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from itertools import count
from pathlib import Path

from calibration import profiles
from calibration.rig import Rig
from calibration.rig_file import read_rig
from companion.common.messages import Words, say
from companion.ui.kit import Shell
from companion.ui.serving.phone import PhoneOpener
from companion.web.running import PHONE, can_serve
from vision.sources import Source, cameras, open_source

OWN = "own"  # The source of a tablet's camera that OpenCV cannot open.
_KNOWN, _CHOSEN = "cameras", "camera"
_MOST_KNOWN = 8
THIS_TABLET, A_PHONE = say("This tablet's camera"), say("A phone")


@dataclass(frozen=True)
class SavedCamera:
    source: str  # A number, an address, OWN or PHONE.
    label: str  # Fit to show: it holds no password.
    rig: str  # A profile's name. There may be no such profile yet.


def name_of(camera: SavedCamera) -> Words:
    """Short enough for a button."""
    return {OWN: THIS_TABLET, PHONE: A_PHONE}.get(camera.source) or camera.label.rpartition("://")[2][-26:]


def known_cameras(app: Shell) -> list[SavedCamera]:
    """Those ever chosen, the latest first."""
    return [SavedCamera(**each) for each in app.preferences.get(_KNOWN, [])]


def chosen_camera(app: Shell) -> SavedCamera | None:
    source = app.preferences.get(_CHOSEN)
    return next((camera for camera in known_cameras(app) if camera.source == source), None)


def choose_camera(app: Shell, source: str, label: str, rig: str | None = None) -> None:
    """A camera keeps the rig that it had. A new one gets its own, since corners hold for one camera only."""
    app.source = app.rig = None
    if source != PHONE:
        app.serving.stop_phone()
    known = known_cameras(app)
    others = [camera for camera in known if camera.label != label and camera.source != source]
    taken = {camera.rig for camera in others}
    names = (profiles.DEFAULT_NAME + f" {n}" * (n > 1) for n in count(1))
    rig = rig or next((camera.rig for camera in known if camera.label == label), None)
    chosen = SavedCamera(source, label, rig or next(name for name in names if name not in taken))
    app.preferences.set(_KNOWN, [asdict(camera) for camera in (chosen, *others)][:_MOST_KNOWN])
    app.preferences.set(_CHOSEN, source)


def choose_no_camera(app: Shell) -> None:
    app.source = None
    app.serving.stop_phone()
    app.preferences.set(_CHOSEN, None)


def forget_camera(app: Shell, camera: SavedCamera) -> None:
    """Its rig stays among the profiles."""
    if app.preferences.get(_CHOSEN) == camera.source:
        app.preferences.set(_CHOSEN, None)
    app.preferences.set(_KNOWN, [asdict(each) for each in known_cameras(app) if each != camera])


def camera_opener(app: Shell) -> Callable[[], Source] | None:
    """None with no camera chosen. Opening may take seconds, so call the result off the screen's thread."""
    if app.source or not (camera := chosen_camera(app)):
        return app.source
    if camera.source == OWN:
        return app.device_camera
    if camera.source == PHONE:
        return PhoneOpener(app, partial(chosen_rig, app)) if can_serve() else None
    if (number := cameras.number_of(camera.source)) is not None:
        cameras.ask_permission()
        return partial(open_source, str(cameras.number_now(number, camera.label)), math.inf)
    return partial(open_source, camera.source, math.inf)


def chosen_rig(app: Shell) -> Rig:
    """Blank, so that the table is found from the cards, until the chosen camera has been set up."""
    if app.rig or app.source:
        return app.rig or Rig()
    path = rig_file(app)
    return read_rig(path) if path.exists() else Rig()


def rig_file(app: Shell) -> Path:
    """A camera that was named on the command line must not write over a chosen one's rig."""
    camera = None if app.source else chosen_camera(app)
    return profiles.profile_path(camera.rig if camera else "command line")


def keep_rig(app: Shell, rig: Rig) -> None:
    profiles.save(rig, rig_file(app))
    app.rig = rig if app.source else None
