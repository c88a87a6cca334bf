"""The pages of the manual, and the examples in them."""

import re
import textwrap
from typing import NamedTuple

from tests.support.games import ROOT

PAGES = [
    "README.md",
    "CONTRIBUTING.md",
    *sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / "docs").rglob("*.md")),
]
_FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.M | re.S)


class Example(NamedTuple):
    language: str
    text: str
    file: str | None  # the name under which the reader is told to save the example


def read(page):
    return (ROOT / page).read_text("utf-8")


def prose_of(page):
    """A page without its examples."""
    return _FENCED.sub("", read(page))


def examples_in(page):
    text, start = read(page), 0
    for found in _FENCED.finditer(text):
        named = re.search(r"Save this as `(.+?)`", text[start : found.start()])
        yield Example(found[1], textwrap.dedent(found[2]), named and named[1])
        start = found.end()


def texts_in(page, language):
    return [example.text for example in examples_in(page) if example.language == language]
