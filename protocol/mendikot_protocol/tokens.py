"""A token is a device's ID, a dot and a secret. The server keeps only the secret's hash."""

import hashlib
import hmac

HOME = ""  # the site of the plain port, which nobody outside can reach


def split(token: str) -> tuple[int | None, str]:
    """Give the ID, if it is well formed, and the secret."""
    number, _, secret = token.partition(".")
    return int(number) if number.isascii() and number.isdigit() and len(number) < 16 else None, secret


def hashed(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def proof(secret_hash: bytes, site: str, nonce: str) -> str:
    """It names the site, so a false one gains nothing by passing the question on to the real one."""
    return hmac.digest(secret_hash, f"{site}\n{nonce}".encode(), "sha256").hex()
