"""Real servers on loopback that behave like a phone's camera app, and misbehave on request."""

import base64
import re
import socketserver
import ssl
import struct
import threading
import time
from contextlib import contextmanager, suppress
from datetime import datetime

import cv2
import numpy as np
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def grey(level, turned=False):
    return np.full((64, 48, 3) if turned else (48, 64, 3), level, np.uint8)


class _App(socketserver.ThreadingTCPServer):
    daemon_threads = True
    state = "running"  # Or "stalled", with the line open, or "gone".
    level, turned = 40, False
    login = None  # Or "name:password".
    front_page = "200 OK"
    encryption = None

    def get_request(self):
        line, address = super().get_request()
        return self.encryption.wrap_socket(line, server_side=True) if self.encryption else line, address


class _Visit(socketserver.StreamRequestHandler):
    def request_head(self):
        return b"".join(iter(lambda: self.rfile.readline().strip(b"\r\n") + b" ", b" ")).decode()

    def picture(self):
        return grey(self.server.level, self.server.turned)

    def turns_away(self, head, protocol):
        login = self.server.login
        if refused := login and base64.b64encode(login.encode()).decode() not in head:
            asked = "".join(f"{each}\r\n" for each in re.findall(r"CSeq: \d+", head))
            challenge = 'WWW-Authenticate: Basic realm="table"'
            self.wfile.write(f"{protocol} 401 Unauthorized\r\n{asked}{challenge}\r\n\r\n".encode())
        return refused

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
        if self.turns_away(head := self.request_head(), "HTTP/1.0"):
            return False
        if " / " in head:
            self.wfile.write(f"HTTP/1.0 {self.server.front_page}\r\n\r\n<html>Camera</html>".encode())
            return False
        found = " /video" in head
        status = "200 OK" if found else "404 Not Found"
        self.wfile.write(
            f"HTTP/1.0 {status}\r\nContent-Type: multipart/x-mixed-replace; boundary=f\r\n\r\n".encode()
        )
        return found

    def send_picture(self):
        jpeg = cv2.imencode(".jpg", self.picture())[1].tobytes()
        self.wfile.write(
            b"--f\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg)
        )


class Mpeg(_Visit):
    """MPEG-4 in a transport stream. `server.clips` has a few frames of it each way up."""

    scheme = "http"

    def greet(self):
        self.request_head()
        return self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")

    def send_picture(self):
        self.wfile.write(self.server.clips[self.server.turned])


class Rtsp(_Visit):
    """JPEG over RTP (RFC 2435), interleaved in the control connection."""

    scheme = "rtsp"
    sent = 0
    _SESSION = "v=0\r\ns=table\r\nt=0 0\r\nm=video 0 RTP/AVP 26\r\na=framerate:30\r\na=control:picture\r\n"

    def greet(self):
        while head := self.request_head():
            if "CSeq" not in head:
                self.wfile.write(b"RTSP/1.0 400 Bad Request\r\n\r\n")
                return False
            if self.turns_away(head, "RTSP/1.0"):
                continue
            body = self._SESSION if head.startswith("DESCRIBE") else ""
            status = "404 Not Found" if body and "/video" not in head else "200 OK"
            lines = [f"RTSP/1.0 {status}", re.search(r"CSeq: \d+", head)[0], f"Content-Length: {len(body)}"]
            if head.startswith("SETUP"):
                lines += ["Session: 1", "Transport: RTP/AVP/TCP;unicast;interleaved=0-1"]
            self.wfile.write("\r\n".join([*lines, "", body]).encode())
            if head.startswith("PLAY"):
                return True
        return False

    def send_picture(self):
        jpeg = cv2.imencode(".jpg", picture := self.picture(), [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
        scan = jpeg[jpeg.index(b"\xff\xda") + 14 : -2]
        self.sent += 1
        packet = struct.pack("!BBHII", 0x80, 0x80 | 26, self.sent % 65536, 3000 * self.sent, 1)
        packet += struct.pack("!IBBBB", 0, 1, 80, picture.shape[1] // 8, len(picture) // 8) + scan
        self.wfile.write(b"$\0" + struct.pack("!H", len(packet)) + packet)


def encrypt(app, folder):
    """Gives it a new certificate, made out to its maker's name, and returns its address."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=IP Webcam")
    draft = x509.CertificateBuilder(
        name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2090, 1, 1)
    )
    pem, file = serialization.Encoding.PEM, folder / "camera.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(secret + draft.sign(key, hashes.SHA256()).public_bytes(pem))
    app.encryption = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    app.encryption.load_cert_chain(file)
    return app.url.replace("http", "https")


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
