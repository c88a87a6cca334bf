"""A stand-in for a browser's push service, on loopback. It decrypts and checks all that it gets."""

import base64
import datetime as dt
import ipaddress
import json
import os
import secrets
import ssl
import threading
import time
from contextlib import suppress
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from bricabrac.server.clock import Clock

CURVE = ec.SECP256R1()
HANG = "hang"
LAG = 0.1  # seconds before each answer, so a test that moves the clock too soon always fails
SKEW = 60  # seconds by which the service's clock is behind the server's


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "===")


def point_of(key):
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return key.public_key().public_bytes(*form)


def decrypt(body, key, auth):
    """RFC 8291, written out so that the server's library is not its own judge."""
    salt, sender, sealed = body[:16], body[21:86], body[86:]
    shared = key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender))
    secret = HKDF(hashes.SHA256(), 32, auth, b"WebPush: info\0" + point_of(key) + sender).derive(
        shared
    )
    cipher, nonce = (
        HKDF(hashes.SHA256(), size, salt, b"Content-Encoding: %b\0" % what).derive(secret)
        for size, what in ((16, b"aes128gcm"), (12, b"nonce"))
    )
    return AESGCM(cipher).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")


def verified_claims(header, server_key):
    """Verify a VAPID header (RFC 8292), and give its claims."""
    token, key = header.removeprefix("vapid t=").split(",k=")
    assert key == server_key
    signed, _, signature = token.rpartition(".")
    halves = (int.from_bytes(decoded(signature)[start : start + 32]) for start in (0, 32))
    public = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(key))
    public.verify(utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256()))
    return json.loads(decoded(signed.partition(".")[2]))


def write_certificate(file):
    key, now = ec.generate_private_key(CURVE), dt.datetime.now(dt.UTC)
    name = x509.Name.from_rfc4514_string("CN=Stand-in")
    here = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    day = dt.timedelta(1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    certificate = builder.add_extension(here, False).sign(key, hashes.SHA256())
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    file.write_bytes(certificate.public_bytes(pem) + private)


def subscription_to(endpoint, key=None, auth=bytes(16)):
    point = point_of(key or ec.generate_private_key(CURVE))
    return {"endpoint": endpoint, "keys": {"p256dh": encoded(point), "auth": encoded(auth)}}


class Box:
    """One subscription. Pushes to it get the statuses in `answers` first, and then 201."""

    def __init__(self, service, answers):
        self.key, self.auth = ec.generate_private_key(CURVE), os.urandom(16)
        # Windows' addresses have such escapes, and are refused if a client rewrites them.
        self.path = f"/w/?token={secrets.token_hex(16)}%2f%2b"
        self.answers, self.server_key, self.clock = [*answers], None, Clock()
        self.tries, self.got, self.signatures = [], [], []
        self.subscription = subscription_to(
            f"https://{service.host}{self.path}", self.key, self.auth
        )

    def titles(self):
        return [message["title"] for message in self.got]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        body, box = self.rfile.read(int(self.headers["content-length"])), service.boxes[self.path]
        claims = verified_claims(self.headers["authorization"], box.server_key)
        assert claims["aud"] == f"https://{service.host}"
        assert claims["sub"].startswith(("mailto:", "https://"))
        assert "localhost" not in claims["sub"]  # Apple's rule
        now = box.clock.now()
        assert now < claims["exp"] <= now - SKEW + 86_400
        box.signatures.append(self.headers["authorization"])
        assert (self.headers["content-encoding"], int(self.headers["ttl"]) > 0) == (
            "aes128gcm",
            True,
        )
        message = json.loads(decrypt(body, box.key, box.auth))
        answer = box.answers.pop(0) if box.answers else 201
        box.tries.append(answer)
        if answer == HANG:
            return service.closing.wait(60)
        if answer == 201:
            box.got.append(message)
        time.sleep(LAG)
        self.send_response(answer)
        self.send_header("location", box.path)
        if answer == 429:
            self.send_header("retry-after", "30")
        if answer == 406:  # Windows' way to throttle
            self.send_header("retry-after", formatdate(now + 23, usegmt=True))
        self.send_header("content-length", "0")
        return self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host, self.certificate = f"127.0.0.1:{self.server_port}", folder / "stand-in.pem"
        self.boxes, self.closing = {}, threading.Event()
        write_certificate(self.certificate)
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(self.certificate)
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def finish_request(self, request, address):
        with suppress(OSError), self._tls.wrap_socket(request, server_side=True) as secure:
            super().finish_request(secure, address)

    def __enter__(self):
        """Servers that are made inside the `with` block trust this service."""
        trust = {"SSL_CERT_FILE": str(self.certificate), "BRICABRAC_PUSH_HOSTS": self.host}
        self._trust = patch.dict(os.environ, trust | {"no_proxy": "127.0.0.1"})
        self._trust.start()
        return self

    def __exit__(self, *_):
        self._trust.stop()
        self.closing.set()
        self.shutdown()
        self.server_close()

    def box(self, *answers):
        box = Box(self, answers)
        self.boxes[box.path] = box
        return box

    def subscribe(self, person, *answers, **more):
        box = self.box(*answers)
        box.server_key, box.clock = person.get("/me/push")["key"], person.server.clock or Clock()
        assert person.call("PUT", "/me/push", **box.subscription, **more).status_code == 204
        return box
