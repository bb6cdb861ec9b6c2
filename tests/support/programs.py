"""Programs that some tests need, and that only `.ci/run` installs."""

import os
import shutil

import pytest


def needed(*names):
    """Their paths. Without one the test is skipped, or in CI it fails."""
    paths = [shutil.which(name) for name in names]
    if not all(paths):
        lacking(" and ".join(names))
    return paths


def lacking(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
