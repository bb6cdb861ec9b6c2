"""Teaching the game, one sentence and one drawing at a time."""
