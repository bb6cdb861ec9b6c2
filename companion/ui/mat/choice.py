"""Which mat the app uses, kept from one evening to the next."""

from companion.ui.kit import Shell
from firmware_bridge.opening import open_mat

_PREFERENCE = "mat"


def use_mat(app: Shell, name: str | None) -> None:
    """A port or "auto", or None for no mat."""
    if app.mat:
        app.mat.close()
    app.mat = None
    app.mat = open_mat(name) if name else None
    app.preferences.set(_PREFERENCE, name or "")


def resume_mat(app: Shell) -> None:
    """Opens the mat that was chosen last time, unless one is open already."""
    if not app.mat and (name := app.preferences.get(_PREFERENCE, "")):
        app.mat = open_mat(name)
