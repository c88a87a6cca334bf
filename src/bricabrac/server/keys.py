"""Ids and keys. Of a key, only the digest is ever stored."""

import base64
import hashlib
import hmac
import secrets
from typing import NewType

# A key's hash. A table knows each person's seat by one, which is stored under the name `token`.
Digest = NewType("Digest", str)


def new_id() -> str:
    """120 random bits, in letters that can be read aloud. It serves as a key too."""
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()


def digest_of(key: str) -> Digest:
    return Digest(hashlib.sha256(key.encode(errors="replace")).hexdigest())


def derive(secret: str, *facts: object) -> str:
    """A key that only a holder of the secret can work out from these facts."""
    return hmac.new(secret.encode(errors="replace"), ascii(facts).encode(), "sha256").hexdigest()
