"""A match as it is played."""
