"""Choosing a game, its players and their toys."""
