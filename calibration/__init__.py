"""The rig: where the camera is, and how its pixels map to the table."""
