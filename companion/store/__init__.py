"""The one SQLite file that holds everything Bakuref remembers."""

from companion.store.database import Store, Topic, set_aside
from companion.store.errors import (
    DamagedError,
    DiskFullError,
    InUseError,
    NewerError,
    ReadOnlyError,
    StoreError,
)
from companion.store.preferences import Preferences

__all__ = [
    "DamagedError",
    "DiskFullError",
    "InUseError",
    "NewerError",
    "Preferences",
    "ReadOnlyError",
    "Store",
    "StoreError",
    "Topic",
    "set_aside",
]
