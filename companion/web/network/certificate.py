"""A certificate of our own, because a phone's browser lends its camera only to an HTTPS page."""

import ipaddress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.private_files import write_private

_LIFETIME = timedelta(days=365)  # browsers refuse server certificates that last much longer
_CLOCK_SLACK = timedelta(days=2)  # a phone's clock may differ from ours, and a game may run late


def certificate_for(address: str, folder: Path) -> Path:
    """A PEM file with the certificate and its key. It is kept, so that a phone warns about it only once."""
    path = folder / f"{address}.pem"
    if not _is_usable(path):
        write_private(path, _self_signed(address))
    return path


def _is_usable(path: Path) -> bool:
    try:
        pem = path.read_bytes()
        serialization.load_pem_private_key(pem, password=None)
        expiry = x509.load_pem_x509_certificate(pem).not_valid_after_utc
    except (OSError, ValueError):
        return False
    return expiry > datetime.now(UTC) + _CLOCK_SLACK


def _self_signed(address: str) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Scrabble Companion")])
    start = datetime.now(UTC) - _CLOCK_SLACK
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(address))]), False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    key_bytes = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + key_bytes
