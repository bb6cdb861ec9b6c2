"""The magnet mat's screen."""
