"""What the detector is trained to say, and the crops that it is shown."""

from pathlib import Path

ATTRIBUTES = ("pyrus", "aquos", "subterra", "haos", "darkus", "ventus")
CLASSES = (*(f"{state} {name}" for state in ("closed", "open") for name in ATTRIBUTES), "hand")
HAND = CLASSES.index("hand")

# A crop always covers the same piece of table, so a toy's size is a clue and not a nuisance.
CROP_PX = 128
CROP_MM = 136.0
BEYOND_PHOTO = 114  # The grey that fills a crop round a close photo, whose scale is unknown.

DETECTOR_FILE = Path(__file__).with_name("detector.onnx")


def toy_class(attribute: str, is_open: bool) -> int:
    return ATTRIBUTES.index(attribute) + len(ATTRIBUTES) * is_open
