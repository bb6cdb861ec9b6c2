"""Every match played, move by move, and what can be learnt from them."""

from companion.history.log import MatchLog
from companion.history.matches import History, Result, StoredMatch, StoredMove, Summary
from companion.history.standings import Standing, ToyRecord, toy_records

__all__ = [
    "History", "MatchLog", "Result", "Standing", "StoredMatch", "StoredMove", "Summary", "ToyRecord",
    "toy_records",
]  # fmt: skip
