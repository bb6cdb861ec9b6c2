"""The flow of play that all four games share, one module for each part of a turn."""
