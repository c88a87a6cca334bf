"""CSV that a spreadsheet opens as it was meant."""

ENCODING = "utf-8-sig"  # without the byte-order mark, Excel garbles umlauts


def as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@") or text[:1] in tuple("\t\r") else text


def as_name(name: str) -> str:
    """A spreadsheet would read a name such as 3-4 or =Ada as a date or a formula."""
    return name if name[:1].isalpha() else f"'{name}"
