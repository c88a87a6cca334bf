"""CSV that a spreadsheet opens as it was meant."""

ENCODING = "utf-8-sig"  # without the byte-order mark, Excel garbles umlauts


def as_text(text: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would otherwise run as a formula."""
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@") or text[:1] in tuple("\t\r") else text


def as_name(name: str) -> str:
    """Put an apostrophe before a name such as 3-4 or =Ada, which would become a date or formula."""
    return name if name[:1].isalpha() else f"'{name}"
