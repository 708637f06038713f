"""The self-signed certificate by which a phone reaches this computer over HTTPS."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from scorekeeper.storage.files import disk_errors, make_folder, write_whole

_LASTS = timedelta(days=820)  # iOS refuses one of over 825.
_SLOW_CLOCKS = timedelta(days=2)
_RENEWED_WITHIN = timedelta(days=30)
_MOST_ADDRESSES = 8


def tls_context(path: Path, address: str) -> ssl.SSLContext:
    """Return a server's context with the certificate and key in `path`.

    They are made anew only if they do not serve, since a new one is a new warning on each phone.
    """
    wanted, named = IPv4Address(address), list[IPv4Address]()
    try:
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        names = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        named = [a for a in names.get_values_for_type(x509.IPAddress) if isinstance(a, IPv4Address)]
        now = datetime.now(UTC)
        is_current = kept.not_valid_before_utc < now < kept.not_valid_after_utc - _RENEWED_WITHIN
        if is_current and wanted in named:
            return _loaded(path)
    except (OSError, ValueError, x509.ExtensionNotFound):
        pass
    make_folder(path.parent)
    write_whole(path, _made([*dict.fromkeys([wanted, *named])][:_MOST_ADDRESSES]), private=True)
    with disk_errors(path):
        return _loaded(path)


def _loaded(path: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


def _made(addresses: list[IPv4Address]) -> bytes:
    """Return a new certificate and its key, as PEM. It can vouch for no other certificate."""
    key, since = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - _SLOW_CLOCKS
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Tableside")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(since)
        .not_valid_after(since + _LASTS)
        .add_extension(x509.SubjectAlternativeName(map(x509.IPAddress, addresses)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    return certificate.public_bytes(pem) + key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, plain
    )
