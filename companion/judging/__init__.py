"""Scoring Bakuref itself, against a game whose true moves are known."""
