"""A built-in game, rendered to pixels for the real referee to watch."""
