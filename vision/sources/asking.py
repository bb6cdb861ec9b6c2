"""Asking a camera's server what FFmpeg does not tell: why its stream would not open."""

import http.client
import logging
import socket
import urllib.error
import urllib.request
from urllib.parse import unquote, urlsplit

_ANSWER_S = 2.0
_RTSP_PORT = 554
_log = logging.getLogger(__name__)


def status_of(url: str) -> int | None:
    """Such as 401 or 404. None if it does not answer."""
    try:
        scheme = urlsplit(url).scheme
        return _http(url) if scheme.startswith("http") else _rtsp(url) if scheme == "rtsp" else None
    except (OSError, ValueError, http.client.HTTPException) as error:
        _log.debug("No answer: %s", type(error).__name__)  # Its words may quote part of a password.
        return None


def _without_login(url: str) -> str:
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def _http(url: str) -> int:
    parts, bare, logins = urlsplit(url), _without_login(url), urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if parts.username:
        logins.add_password(None, bare, unquote(parts.username), unquote(parts.password or ""))
    # No proxy and no redirect: only the camera that was named is asked.
    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.HTTPHandler(),
        urllib.request.HTTPSHandler(),
        urllib.request.HTTPDigestAuthHandler(logins),
        urllib.request.HTTPBasicAuthHandler(logins),
        urllib.request.HTTPErrorProcessor(),
        urllib.request.HTTPDefaultErrorHandler(),
    ):
        opener.add_handler(handler)
    try:
        with opener.open(bare, timeout=_ANSWER_S) as answer:
            return int(answer.status)
    except urllib.error.HTTPError as refusal:
        refusal.close()
        return refusal.code


def _rtsp(url: str) -> int | None:
    """With no login, so a 401 says only that one is needed."""
    parts = urlsplit(url)
    with socket.create_connection((parts.hostname, parts.port or _RTSP_PORT), _ANSWER_S) as line:
        line.sendall(f"DESCRIBE {_without_login(url)} RTSP/1.0\r\nCSeq: 1\r\n\r\n".encode())
        protocol, status, *_ = line.recv(100).split()
        return int(status) if protocol.startswith(b"RTSP/") else None
