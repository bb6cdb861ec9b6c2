"""What the players own, and what Bakuref has learned of it."""

from typing import TYPE_CHECKING

from companion.collection.collection import Collection, CollectionError, Deck, Item
from companion.collection.sorts import Sort

if TYPE_CHECKING:
    from companion.collection.memory import Memory

__all__ = ["Collection", "CollectionError", "Deck", "Item", "Memory", "Sort"]


def __getattr__(name: str) -> "type[Memory]":
    """It loads OpenCV, which would double the time of a command that only reads records."""
    if name != "Memory":
        raise AttributeError(name)
    from companion.collection.memory import Memory

    return Memory
