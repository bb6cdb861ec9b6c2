"""Every match played, move by move, and what can be learnt from them."""

from companion.history.ledger import Outcome, Result, Summary, WinOrLoss
from companion.history.log import MatchLog
from companion.history.matches import History, StoredMatch, StoredMove
from companion.history.standings import Standing

__all__ = [
    "History",
    "MatchLog",
    "Outcome",
    "Result",
    "Standing",
    "StoredMatch",
    "StoredMove",
    "Summary",
    "WinOrLoss",
]
