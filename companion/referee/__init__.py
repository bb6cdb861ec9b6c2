"""Turning what sensors propose into moves and questions. Only the rules change the score."""
