"""The `bakuref` command. Each command imports what it needs, so that `score` loads no OpenCV."""
