"""Ids and secret keys. A key is never stored: only its digest is."""

import base64
import hashlib
import hmac
import re
import secrets
from typing import NewType

# A key's hash. A table knows each person's seat by a digest, which is stored as `token`.
Digest = NewType("Digest", str)


def new_id() -> str:
    """120 random bits, in letters that can be read aloud. It serves as a key too."""
    return _as_id(secrets.token_bytes(15))


def is_id(text: str) -> bool:
    return re.fullmatch("[a-z2-7]{24}", text) is not None


def derived_id(secret: str, *facts: object) -> str:
    return _as_id(bytes.fromhex(derive(secret, *facts))[:15])


def _as_id(bits: bytes) -> str:
    return base64.b32encode(bits).decode().lower()


def digest_of(key: str) -> Digest:
    return Digest(hashlib.sha256(key.encode(errors="replace")).hexdigest())


def derive(secret: str, *facts: object) -> str:
    """A key that only a holder of the secret can work out from these facts."""
    return hmac.new(secret.encode(errors="replace"), ascii(facts).encode(), "sha256").hexdigest()
