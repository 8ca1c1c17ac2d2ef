"""A certificate of the referee's own making. A browser lends its camera only to a page that comes over HTTPS."""

from __future__ import annotations

import ipaddress
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from referee.files import write_whole

# Apple refuses one that is good for over 825 days. A Pi with no clock may be days behind.
_GOOD_FOR = timedelta(days=700)
_BACKDATED = timedelta(days=30)
_RENEWED_BEFORE = timedelta(days=2)


def certificate_for(addresses: list[str], folder: Path) -> Path:
    """Gives the file that has a certificate for these addresses, with its key. Raises `OSError`.

    It is kept while it fits the first address, so that a phone warns of it only once. Those that a computer has before
    its Wi-Fi is up always fit, or a power cut would stop the phone.
    """
    path = folder / "phone.pem"
    own = [ipaddress.ip_address(each) for each in dict.fromkeys(addresses)]
    names = [*map(x509.IPAddress, own), x509.DNSName("localhost")]
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        named = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        fits = names[0] in named or own[0].is_loopback or own[0].is_link_local
        if fits and kept.not_valid_after_utc - datetime.now(UTC) > _RENEWED_BEFORE:
            return path
    key = ec.generate_private_key(ec.SECP256R1())
    now = datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Giant Four referee")])
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _BACKDATED)
        .not_valid_after(now + _GOOD_FOR)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.oid.ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    write_whole(path, certificate.public_bytes(pem) + secret, mode=0o600)
    return path
