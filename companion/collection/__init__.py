"""What the players own, and what Bakuref has learned of it."""

from companion.collection.collection import Collection, CollectionError, Deck, Item
from companion.collection.memory import Memory
from companion.collection.sorts import Sort

__all__ = ["Collection", "CollectionError", "Deck", "Item", "Memory", "Sort"]
