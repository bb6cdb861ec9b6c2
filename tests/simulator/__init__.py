"""Whole games under real physics, filmed as a phone would film them. docs/simulator.md is its manual.

MuJoCo works here in millimetres, grams and seconds, from the middle of the field, with z up.
"""

import os
import sys

if sys.platform == "linux":  # MuJoCo reads it as it loads. OSMesa needs no display and no GPU.
    os.environ.setdefault("MUJOCO_GL", "osmesa")
