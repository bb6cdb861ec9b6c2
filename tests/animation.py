"""Draws the README's animation from the app as it referees the demo: `python -m tests.animation`."""

import os
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from companion.demo import game as demo
from companion.ui.launch import Launch
from tests.companion.ui.display import open_test_window

OUT = Path(__file__).parents[1] / "docs/screens/battle.webp"
SIZE, STEP_S = (768, 480), 0.125
BEFORE_S, AFTER_S = 1.6, 3.0  # The roll that starts the first battle, and the end of that battle.


def main():
    open_test_window()
    from kivy.clock import Clock
    from kivy.core.window import Window
    from kivy.graphics.opengl import GL_RGB, GL_UNSIGNED_BYTE, glReadPixels

    from companion.ui.app import BakurefApp

    table, pictures = demo.staged(), {}
    deeds = table.source.director.deeds
    flipped = next(deed.t for deed in deeds if deed.event == "card_flipped")
    first = max(deed.t for deed in deeds if deed.event == "stand" and deed.t < flipped) - BEFORE_S
    last = next(deed.t for deed in deeds if deed.event == "card_taken") + AFTER_S
    app = BakurefApp(Launch(demo=lambda: table))

    def now():
        match = app.shell.table and app.shell.table.match
        return match.feed.loop.t if match and match.feed else 0

    def flip(flip=Window.flip):
        if now() >= first and (step := int(now() / STEP_S)) not in pictures:
            pixels = glReadPixels(0, 0, *Window.size, GL_RGB, GL_UNSIGNED_BYTE)
            picture = np.frombuffer(pixels, np.uint8).reshape(Window.height, Window.width, 3)[::-1, :, ::-1]
            pictures[step] = cv2.resize(picture, SIZE, interpolation=cv2.INTER_AREA)
        flip()

    Window.flip = flip
    Clock.schedule_interval(lambda _: app.stop() if now() > last else None, STEP_S)
    app.run()
    steps, animation = [*pictures, int(last / STEP_S) + 8], cv2.Animation()
    animation.frames = list(pictures.values())
    animation.durations = [round(1000 * STEP_S * (end - start)) for start, end in pairwise(steps)]
    assert cv2.imwriteanimation(str(OUT), animation, [cv2.IMWRITE_WEBP_QUALITY, 70])
    print(f"{OUT}: {len(pictures)} frames, {OUT.stat().st_size // 1000} kB")


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["BAKUREF_HOME"]:
        main()
