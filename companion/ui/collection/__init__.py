"""The screens of what the players own."""
