"""The tokens and the certificate. They are kept, so that a phone or a TV finds its page again.

A file that is missing or unfit is made afresh, which costs only a new scan.
"""

import re
import secrets
import ssl
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from companion.common.files import drafting
from companion.common.home import data_folder
from companion.common.logs import passing_over
from companion.store.errors import make_folder

_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # Five bits each, and none is mistaken for another.
_VALID = timedelta(days=800)  # Apple refuses more than 825.
_DAY = timedelta(days=1)


def token(role: str, letters: int, *, new: bool = False) -> str:
    if not new and (kept := kept_token(role, letters)):
        return kept
    keep(file(f"{role}.token"), (made := new_token(letters)).encode())
    return made


def new_token(letters: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(letters))


def is_token(text: str, letters: int) -> bool:
    return bool(re.fullmatch(f"[{_LETTERS}]{{{letters}}}", text))


def kept_token(role: str, letters: int) -> str | None:
    """Another Bakuref may change it at any time."""
    with suppress(OSError, ValueError):
        if is_token(kept := file(f"{role}.token").read_text("ascii"), letters):
            return kept
    return None


def tls(addresses: Sequence[str]) -> ssl.SSLContext:
    """The same certificate for as long as it lasts, since a phone warns anew of each."""
    from cryptography import x509

    path, context = file("certificate.pem"), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with passing_over(OSError, ValueError):
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        if kept.not_valid_before_utc < datetime.now(UTC) < kept.not_valid_after_utc - _DAY:
            context.load_cert_chain(path)
            return context
    keep(path, _certificate(addresses))
    context.load_cert_chain(path)
    return context


def _certificate(addresses: Sequence[str]) -> bytes:
    """Signed by its own key, and unable to vouch for any other."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
    from cryptography.x509.oid import ExtendedKeyUsageOID

    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Bakuref")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _DAY)
        .not_valid_after(now + _VALID)
        .add_extension(x509.SubjectAlternativeName(x509.IPAddress(IPv4Address(a)) for a in addresses), False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), True)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return certificate.public_bytes(Encoding.PEM) + private


def file(name: str) -> Path:
    return data_folder() / "keys" / name


def keep(path: Path, secret: bytes) -> None:
    make_folder(path.parent)
    path.parent.chmod(0o700)
    with drafting(path) as draft:
        draft.touch(0o600)
        draft.write_bytes(secret)
