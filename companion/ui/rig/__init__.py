"""Choosing a camera, and setting it up on the screen."""
