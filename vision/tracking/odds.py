"""Probabilities and their logarithmic odds."""

import math


def chance_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(min(log_odds, 30), -30)))


def log_odds_of(chance: float, most: float = 6) -> float:
    """However sure a network is, other evidence can make it doubt."""
    return max(min(math.log((chance + 1e-9) / (1 - chance + 1e-9)), most), -most)
