"""QR codes. They have a module of their own so that the worker need not load the engine."""

import json

import segno


def qr_rows(text: str) -> bytes:
    """Rows of 0 and 1, as JSON."""
    matrix = segno.make_qr(text, error="m", mask=0).matrix
    return json.dumps(["".join(map(str, row)) for row in matrix]).encode()
