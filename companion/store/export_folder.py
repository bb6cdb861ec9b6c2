"""Where the app puts files that people will want to find."""

import os
from pathlib import Path

from platformdirs import user_documents_path

from companion.common.files import unused
from companion.common.home import data_folder
from companion.store.errors import make_folder


def export_folder() -> Path:
    return data_folder() / "exports" if os.environ.get("BAKUREF_HOME") else user_documents_path() / "Bakuref"


def export_path(name: str) -> Path:
    make_folder(export_folder())
    return unused(export_folder() / name)
