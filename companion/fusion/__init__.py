"""Between the sensors and the referee: one call from the camera and the mat."""

from companion.fusion.fusion import Fusion

__all__ = ["Fusion"]
