"""Finding the table from the cards that are laid on it, where there is no rig."""
