"""Real servers on loopback that behave like a phone's camera app, and misbehave on request."""

import re
import socketserver
import struct
import threading
import time
from contextlib import contextmanager, suppress

import cv2
import numpy as np


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


class _App(socketserver.ThreadingTCPServer):
    daemon_threads = True
    state = "running"  # Or "stalled", with the line open, or "gone".
    level = 40


class _Visit(socketserver.StreamRequestHandler):
    def request_head(self):
        return b"".join(iter(lambda: self.rfile.readline().strip(b"\r\n") + b" ", b" ")).decode()

    def handle(self):
        with suppress(OSError):
            if self.server.state != "gone" and self.greet():
                while self.server.state != "gone":
                    if self.server.state == "running":
                        self.send_picture()
                    time.sleep(0.01)


class Mjpeg(_Visit):
    scheme = "http"

    def greet(self):
        found = " /video" in self.request_head()
        status = "200 OK" if found else "404 Not Found"
        self.wfile.write(
            f"HTTP/1.0 {status}\r\nContent-Type: multipart/x-mixed-replace; boundary=f\r\n\r\n".encode()
        )
        return found

    def send_picture(self):
        jpeg = cv2.imencode(".jpg", grey(self.server.level))[1].tobytes()
        self.wfile.write(
            b"--f\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg)
        )


class Rtsp(_Visit):
    """JPEG over RTP (RFC 2435), interleaved in the control connection."""

    scheme = "rtsp"
    sent = 0
    _SESSION = "v=0\r\ns=table\r\nt=0 0\r\nm=video 0 RTP/AVP 26\r\na=framerate:30\r\na=control:picture\r\n"

    def greet(self):
        while head := self.request_head():
            body = self._SESSION if head.startswith("DESCRIBE") else ""
            lines = ["RTSP/1.0 200 OK", re.search(r"CSeq: \d+", head)[0], f"Content-Length: {len(body)}"]
            if head.startswith("SETUP"):
                lines += ["Session: 1", "Transport: RTP/AVP/TCP;unicast;interleaved=0-1"]
            self.wfile.write("\r\n".join([*lines, "", body]).encode())
            if head.startswith("PLAY"):
                return True
        return False

    def send_picture(self):
        jpeg = cv2.imencode(".jpg", grey(self.server.level), [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
        scan = jpeg[jpeg.index(b"\xff\xda") + 14 : -2]
        self.sent += 1
        packet = struct.pack("!BBHII", 0x80, 0x80 | 26, self.sent % 65536, 3000 * self.sent, 1)
        packet += struct.pack("!IBBBB", 0, 1, 80, 64 // 8, 48 // 8) + scan
        self.wfile.write(b"$\0" + struct.pack("!H", len(packet)) + packet)


@contextmanager
def camera_app(kind):
    with _App(("127.0.0.1", 0), kind) as app:
        threading.Thread(target=app.serve_forever, args=(0.01,), daemon=True).start()
        app.url = f"{kind.scheme}://127.0.0.1:{app.server_address[1]}/video"
        try:
            yield app
        finally:
            app.state = "gone"
            app.shutdown()
