"""Trusting a camera that encrypts its video. Most have a certificate that nobody else vouches for."""

import hashlib
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import certifi
from cryptography import x509

from vision.sources.frames import SourceError

_PORTS = {"https": 443, "rtsps": 322}
_TRUST = re.compile(r"#trust-([0-9a-f]{20})$", re.IGNORECASE)
_ANSWER_S = 3.0


@contextmanager
def checked(url: str) -> Iterator[tuple[str, dict[str, str]]]:
    """The address to open, and FFmpeg's options for it. They hold for as long as it takes to connect."""
    trust, parts = _TRUST.search(url), urlsplit(url)
    if parts.scheme not in _PORTS:
        yield url, {}
        return
    place = parts.hostname or "", parts.port or _PORTS[parts.scheme]
    if not trust and _is_vouched_for(place):
        yield url, {"tls_verify": "1", "ca_file": certifi.where()}
        return
    certificate = ssl.get_server_certificate(place, timeout=_ANSWER_S)
    mark = hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate)).hexdigest()[:20]
    if not trust or trust[1].lower() != mark:
        cause = "it is not the camera that you trusted" if trust else "nobody vouches for its certificate"
        raise SourceError(
            f"{cause}. If you are sure that it is your camera, end its address with #trust-{mark}"
        )
    with TemporaryDirectory() as scratch:
        (file := Path(scratch) / "camera.pem").write_text(certificate)
        yield (
            url[: trust.start()],
            {"tls_verify": "1", "ca_file": str(file), "verifyhost": _name_on(certificate)},
        )


def _is_vouched_for(place: tuple[str, int]) -> bool:
    try:
        ssl.get_server_certificate(place, ca_certs=certifi.where(), timeout=_ANSWER_S)
    except ssl.SSLCertVerificationError:
        return False
    return True


def _name_on(certificate: str) -> str:
    """FFmpeg wants the name to fit too, and a camera seldom knows the address that it has in a home."""
    parsed = x509.load_pem_x509_certificate(certificate.encode())
    others = (e.value for e in parsed.extensions if isinstance(e.value, x509.SubjectAlternativeName))
    names = [name for each in others for name in each if isinstance(name, x509.DNSName | x509.IPAddress)]
    return next(
        (str(name.value) for name in (*names, *parsed.subject.get_attributes_for_oid(x509.OID_COMMON_NAME))),
        "",
    )
