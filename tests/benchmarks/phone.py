"""Chromium as the phone at 720p30 on loopback: frames and bytes a second, and both pages' delays."""

import argparse
import os
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from companion import rules
from companion.common.libraries import configure_libraries
from companion.demo import game as demo
from companion.web.phone import Phone
from companion.web.scoreboard import Scoreboard
from tests.support.browser import FPS, Window, chromium, wait, write_film

WARM_UP_S = 2
NOTE_DRAWINGS = """window.drawn = [];
new MutationObserver(() => requestAnimationFrame(() => drawn.push(Date.now() / 1000)))
    .observe(document.getElementById("board"), {childList: true})"""


def spread(seconds):
    return "{:.0f} ms at the median and {:.0f} at p95".format(*1000 * np.quantile(seconds, (0.5, 0.95)))


def page_cpu(browser):
    metrics = browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    return next(each["value"] for each in metrics if each["name"] == "ThreadTime")


def time_camera(browser, seconds):
    """A frame's delay is from its capture, by Chromium's stamp, until it is decoded for vision."""
    with closing(Phone()) as phone:
        sizes, delays, put = [], [], phone.inbox.put
        phone.inbox.put = lambda taken, jpeg: (sizes.append(len(jpeg)), put(taken, jpeg))
        page = Window(browser, phone.urls[0])
        page.tap("#button")
        wait(lambda: phone.placed)
        browser.execute_cdp_cmd("Performance.enable", {})
        began = page_cpu(browser)
        with closing((source := phone.source(60)).frames()) as frames:
            first = next(frame for frame in frames if frame.t > WARM_UP_S)
            warming = len(sizes)
            late, cpu = phone.inbox.late, time.process_time()
            for frame in (frame for frame in frames if not frame.stale):
                delays.append(phone.inbox.clock() - source.began - frame.t)
                if (took := frame.t - first.t) > seconds:
                    break
            cpu, late = time.process_time() - cpu, phone.inbox.late - late
        sending, sizes = (page_cpu(browser) - began) / len(sizes), sizes[warming:]
        page.browser.get("about:blank")
    print("{1} x {0}:".format(*frame.picture.shape), f"{len(delays) / took:.1f} frames a second, {late} late")
    print(f"Delay: {spread(delays)}")
    print(f"{sum(sizes) / took / 1e6:.2f} MB a second; {np.mean(sizes) / 1000:.0f} kB a frame")
    print(f"CPU time a frame: {1000 * sending:.0f} ms to send, and {1000 * cpu / len(delays):.1f} to receive")


def time_scoreboard(browser, moves):
    with closing(Scoreboard()) as scoreboard:
        page, game, delays = Window(browser, scoreboard.urls[0]), demo.START, []
        page.run(NOTE_DRAWINGS)
        for move in demo.MOVES[:moves]:
            time.sleep(0.7)
            game, told = rules.apply(game, move), time.time()
            scoreboard.show_match(game)
            delays.append(wait(lambda: page.run("return drawn.find(t => t > arguments[0])", told)) - told)  # noqa: B023
    print(f"The scoreboard draws a move in {spread(delays)}")


def main(seconds):
    configure_libraries()
    with TemporaryDirectory() as scratch:
        os.environ.update(BAKUREF_HOME=scratch, BAKUREF_LISTEN="127.0.0.1:0")
        stage = demo.filmed().director.stage
        film = write_film(Path(scratch, "game.mjpeg"), (stage.picture(8 + n / FPS) for n in range(FPS)))
        with chromium(film) as browser:
            time_camera(browser, seconds)
            time_scoreboard(browser, seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30)
    main(**vars(parser.parse_args()))
