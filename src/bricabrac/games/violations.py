"""Checking a game's rulebook against the contract in `engine/contract.py`."""

import inspect
import sys
from collections.abc import Iterable, Iterator

from pydantic import TypeAdapter, ValidationError
from typing_extensions import get_protocol_members

from bricabrac.engine import contract
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.scratch import MAX_OPTIONS
from bricabrac.engine.steps import MOVE_MASK
from bricabrac.jit import is_compiled
from bricabrac.jit.dispatch import functions_of
from bricabrac.text.phrases import tidy

# For each part: the protocol of all its members, and that of the members that must be compiled.
_PARTS: dict[str, tuple[type, type | None]] = {
    "rules": (contract.Rules, contract.Rules),
    "story": (contract.Story, None),
    "previews": (contract.Previews, None),
    "bot": (contract.Bot, contract.Bot),
    "expert": (contract.Expert, contract.CompiledExpert),
    "coach": (contract.Coach, contract.CompiledCoach),
    "lab": (contract.Lab, contract.CompiledLab),
}
_CATALOGUE = TypeAdapter(dict[str, str | dict[str, str]])
_REQUIRED = ("rules", "story")


def violations_of(book: Rulebook, others: Iterable[Rulebook]) -> Iterator[str]:
    for name, protocols in _PARTS.items():
        if (part := getattr(book, name)) is not None or name in _REQUIRED:
            yield from _violations_of_part(name, part, *protocols)
    if book.coach and not book.bot:
        yield "a coach needs a bot"
    if book.expert and not book.bot:
        yield "an expert needs a bot"
    if not 0 < book.move_count <= min(MAX_OPTIONS, len(book.texts)):
        yield f"move_count must be from 1 to {MAX_OPTIONS}, with a text for each"
    if len(book.texts) > MOVE_MASK + 1 or len(set(book.texts)) < len(book.texts):
        yield f"the texts must all differ, and be {MOVE_MASK + 1} at most"
    if untidy := [text for text in book.texts if text != tidy(text)]:
        yield f"the text {untidy[0]!r} must be in lower case, with single spaces"
    if getattr(book.view, "_PHASES", ())[-1:] != ("over",):
        yield 'the view lacks _PHASES that end in "over"'
    if lacking := [name for name in ("SPELLINGS", "FOLDER") if not hasattr(book.edition, name)]:
        yield f"the edition lacks {' and '.join(lacking)}"
    elif book.module not in sys.modules:
        yield f"module must be the __name__ of the game's package, not {book.module!r}"
    elif missing := list(_missing_files(book)):
        yield from missing
    else:
        yield from _violations_of_catalogues(book)
        yield from _violations_of_state(book, others)


def _violations_of_part(
    name: str, part: object, whole: type, compiled: type | None
) -> Iterator[str]:
    for member in sorted(get_protocol_members(whole)):
        found = getattr(part, member, None)
        if found is None:
            yield f"{name} lacks {member}"
        elif compiled and member in functions_of(compiled) and not is_compiled(found):
            yield f"{name}.{member} must be marked @compiled"
        elif member in functions_of(whole):
            _, *wanted = inspect.signature(getattr(whole, member)).parameters
            if not callable(found) or len(inspect.signature(found).parameters) != len(wanted):
                yield f"{name}.{member} must take ({', '.join(wanted)})"


def _missing_files(book: Rulebook) -> Iterator[str]:
    files = [book.edition.FOLDER / "standard.toml", book.folder / "locales" / "en.json"]
    files += [book.folder / "bot" / name for name in ("weights.json", "network.json") if book.bot]
    files += [book.folder / "expert" / name for name in ("policy.npz", "value.npz") if book.expert]
    files += [book.page / "index.js"] if book.page else []
    return (f"the file {file} is missing" for file in files if not file.is_file())


def _violations_of_catalogues(book: Rulebook) -> Iterator[str]:
    """Check a game's texts. All games' texts are read together, so one broken file breaks all."""
    for file in sorted((book.folder / "locales").glob("*.json")):
        try:
            texts = _CATALOGUE.validate_json(file.read_bytes())
        except ValidationError as error:
            first = error.errors()[0]
            yield ": ".join(map(str, [file, *first["loc"][:1], first["msg"]]))
        else:
            if f"{book.name}.in_brief" not in texts:
                yield f"{file} lacks {book.name}.in_brief"


def _violations_of_state(book: Rulebook, others: Iterable[Rulebook]) -> Iterator[str]:
    for field in sorted(get_protocol_members(contract.State) - set(book.state.names or ())):
        yield f"the state lacks the field {field}"
    for other in others:
        if taken := set(book.edition.SPELLINGS) & set(other.edition.SPELLINGS):
            yield f"the name {min(taken)!r} is taken"
        if book.state == other.state:  # rules are chosen by the state's type
            yield f"the state has the same fields as that of {other.title}"
