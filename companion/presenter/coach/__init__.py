"""What a first game is told."""
