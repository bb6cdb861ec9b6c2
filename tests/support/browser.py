"""Real Chromium, with a film for its camera, and a network that can be cut. All of it stays on loopback."""

import os
import select
import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import cv2
from selenium import webdriver

from tests.support.programs import needed

FPS = 30  # At which Chromium plays a file of JPEGs.
PHONE, SIDEWAYS, TABLET, UPRIGHT, TV = (390, 844), (844, 390), (1180, 820), (768, 1024), (1920, 1080)
_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync "
    "--disable-component-update --disable-dev-shm-usage --disable-features=MediaRouter --no-proxy-server "
    "--use-fake-device-for-media-stream --window-size=500,400"
)
_STICKING_OUT = """
const scrolls = getComputedStyle(document.body).overflow === "auto";
const screen = new DOMRect(0, 0, document.documentElement.clientWidth, scrolls ? 1e6 : innerHeight);
return [...document.querySelectorAll("h1, button, .panel, .line, .figure, .card")].filter((each) => {
    const box = each.getBoundingClientRect();
    const room = each.parentNode.closest(".panel")?.getBoundingClientRect() ?? screen;
    const margins = [box.x - room.x, box.y - room.y, room.right - box.right, room.bottom - box.bottom];
    const scrolled = each.closest("[data-scroll]") && !each.parentNode.closest(".panel");
    return box.width && !scrolled && !each.closest(".panel [data-scroll]") && Math.min(...margins) < -1;
}).concat([...document.querySelectorAll(".text")].filter((each) => each.scrollWidth > each.clientWidth + 2))
.map((each) => `${each.className}: ${each.textContent}`)"""


def write_film(path, pictures):
    """A picture that is the very one before it is not encoded again."""
    last = None
    with path.open("wb") as file:
        for picture in pictures:
            if picture is not last:
                last, jpeg = picture, cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 92])[1]
            file.write(jpeg)
    return path


@contextmanager
def chromium(film=None):
    program, driver = needed("chromium", "chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    for flag in (
        *_FLAGS.split(),
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        *[f"--use-file-for-fake-video-capture={film}"] * bool(film),
        *["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0),
    ):
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        allow_camera(browser, "granted")
        yield browser


def allow_camera(browser, setting):
    browser.execute_cdp_cmd("Browser.setPermission", {"permission": {"name": "camera"}, "setting": setting})


def wait(until, seconds=300):
    end = time.monotonic() + seconds
    while not (found := until()):
        assert time.monotonic() < end, "waited in vain"
        time.sleep(0.02)
    return found


class Window:
    """A page in a window of its own, so that it is visible. It taps through the certificate's warning."""

    def __init__(self, browser, url, first="", size=None):
        browser.switch_to.new_window("window")
        self._browser, self._handle = browser, browser.current_window_handle
        browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": first})
        browser.get(url)
        if self.texts("#details-button"):
            self.tap("#details-button")
            self.tap("#proceed-link")
            wait(lambda: self.run("return Boolean(window.fitWords || window.place)"))
        self._size = size
        self._resize(size)

    @property
    def browser(self):
        if self._browser.current_window_handle != self._handle:
            self._browser.switch_to.window(self._handle)
        return self._browser

    def run(self, script, *values):
        return self.browser.execute_script(script, *values)

    def texts(self, selector):
        shown = "[...document.querySelectorAll(arguments[0])].filter(each => each.getClientRects().length)"
        return self.run(f"return {shown}.map(each => each.textContent)", selector)

    def tap(self, selector):
        wait(lambda: self.texts(selector))
        self.run("document.querySelector(arguments[0]).click()", selector)

    def check(self, name, sizes):
        """At each size nothing sticks out. With BAKUREF_SHOTS set to a folder, saves a screenshot of each."""
        for wide, high in sizes:
            self._resize((wide, high))
            if folder := os.environ.get("BAKUREF_SHOTS"):
                time.sleep(0.5)  # For the animations.
                Path(folder).mkdir(parents=True, exist_ok=True)
                self.browser.save_screenshot(f"{folder}/{name}-{wide}x{high}.png")
            self.run("document.querySelectorAll('.new').forEach(each => each.classList.remove('new'))")
            out = self.run(_STICKING_OUT)
            assert not out, f"{name} at {wide} x {high}: {out}"
        self._resize(self._size)

    def _resize(self, size):
        if not size:
            self.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
            return
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": size[0] < 1000}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        drawn = "const done = arguments[0]; document.fonts.ready.then(() => setTimeout(done))"
        self.browser.execute_async_script(f"requestAnimationFrame(() => {{ {drawn} }})")


class _Line(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.far) as far:
            other, lost = {self.request: far, far: self.request}, False
            for end in other:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                for end in select.select(other, [], [])[0]:
                    if not (data := end.recv(1 << 18)):
                        return
                    if not (lost := lost or self.server.cut):
                        other[end].sendall(data)


@contextmanager
def relay(url):
    """While it is `cut`, it swallows everything with no word to either end, as lost Wi-Fi does."""
    parts = urlsplit(url)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Line) as network:
        network.daemon_threads, network.cut, network.far = True, False, (parts.hostname, parts.port)
        network.url = parts._replace(netloc=f"127.0.0.1:{network.server_address[1]}").geturl()
        threading.Thread(target=network.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield network
        finally:
            network.shutdown()
