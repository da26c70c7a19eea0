"""The loopback certificate that the API servers of one cloud share."""

import base64
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

PEM = serialization.Encoding.PEM


class Certificates:
    """The certificate signs itself, so it is its own authority."""

    def __init__(self, folder):
        self.ca, self.key = folder / "ca.pem", folder / "key.pem"
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name.from_rfc4514_string("CN=local-cloud")
        hosts = [x509.IPAddress(ip_address("127.0.0.1")), x509.DNSName("localhost")]
        now = datetime.now(UTC)
        certificate = (
            x509.CertificateBuilder()
            .subject_name(name)
            .issuer_name(name)
            .public_key(key.public_key())
            .serial_number(x509.random_serial_number())
            .not_valid_before(now - timedelta(days=1))
            .not_valid_after(now + timedelta(days=7))
            .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
            .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
            .sign(key, hashes.SHA256())
        )
        self.ca.write_bytes(certificate.public_bytes(PEM))
        key_format = serialization.PrivateFormat.TraditionalOpenSSL
        self.key.write_bytes(key.private_bytes(PEM, key_format, serialization.NoEncryption()))
        self.encoded_ca = base64.b64encode(self.ca.read_bytes()).decode()
        self.client_context = ssl.create_default_context(cafile=self.ca)
        self.server_context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.server_context.load_cert_chain(self.ca, self.key)
