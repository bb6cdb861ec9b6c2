"""A match being played: the table, battle and final screens."""
