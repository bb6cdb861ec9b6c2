"""A phone, a watcher and their bad neighbours, with no browser."""

import http.client
import json
import socket
import ssl
from contextlib import closing, contextmanager, suppress
from itertools import accumulate
from urllib.parse import urlsplit

import cv2

from companion.common.home import data_folder


def token(url):
    return url.split("/")[3]


def jpeg(picture, *options):
    return cv2.imencode(".jpg", picture, options)[1].tobytes()


def connect(url, *, handshake=True, peer="127.0.0.1"):
    """It trusts only the certificate in the data folder, and only for that address."""
    parts = urlsplit(url)
    line = socket.create_connection((parts.hostname, parts.port), 300, (peer, 0))
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if parts.scheme == "http" or not handshake:
        return line
    trust = ssl.create_default_context(cafile=data_folder() / "keys" / "certificate.pem")
    return trust.wrap_socket(line, server_hostname=parts.hostname)


def head(method, path, *headers):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: table", *headers, "", ""]).encode()


def answer(line):
    response = http.client.HTTPResponse(line)
    response.begin()
    return response


def ask(url, path, body=None, line=None, headers=()):
    """The status and the body. `path` follows the token, unless it starts with a slash."""
    path = path if path.startswith("/") else urlsplit(url).path + path
    length = [] if body is None else [f"Content-Length: {len(body)}"]
    request = head("POST" if length else "GET", path, *length, *headers) + (body or b"")
    if not line:
        with connect(url) as own:
            return ask(url, path, body, own, headers)
    line.sendall(request)
    with closing(answer(line)) as response:
        return response.status, response.read()


def until_cut_off(line):
    """All that the server says before it hangs up."""
    said = b""
    with line, suppress(ConnectionError, ssl.SSLError):
        while more := line.recv(1 << 20):
            said += more
    return said


@contextmanager
def watching(url, page="", peer="127.0.0.1"):
    """The whole state, after each event that a page is sent."""
    with connect(url, peer=peer) as line:
        line.sendall(head("GET", f"{urlsplit(url).path}events?page={page}"))
        with closing(answer(line)) as response:
            events = (json.loads(row[5:]) for row in response if row.startswith(b"data: "))
            yield accumulate(events, lambda state, parts: state | {"cues": []} | parts)
