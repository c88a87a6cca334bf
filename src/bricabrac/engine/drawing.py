"""Plain-text tables for `str(view)`."""

from collections.abc import Mapping, Sequence

from bricabrac.engine.view import View
from bricabrac.text.phrases import printable


def short(items: Mapping[str, int]) -> str:
    return ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in items.items()) or "-"


def seat_label(view: View, seat: int) -> str:
    mark = ">" if seat in view.to_move else "*" if seat in view.winners else " "
    return f"{mark} {seat} {printable(view.players[seat])}{' (you)' if seat == view.seat else ''}"


def columns(rows: Sequence[Sequence[object]]) -> list[str]:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return [
        "  ".join(str(cell).ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]
