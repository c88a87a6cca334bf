"""QR codes. They have a module of their own so that their process need not load the engine."""

import json

import segno


def qr_rows(text: str) -> str:
    """Rows of 0 and 1, as JSON."""
    matrix = segno.make_qr(text, error="m", mask=0).matrix
    return json.dumps(["".join(map(str, row)) for row in matrix])
