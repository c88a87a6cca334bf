"""Limits on the values of an edition's keys, used as annotations.

Each limit refuses a wrong value with a clear message, and tells the page's editor what it allows.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, cast

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler, ValidationError
from pydantic_core import CoreSchema, InitErrorDetails, core_schema

from bricabrac.errors import quote
from bricabrac.formats.problems import MOST_TOLD, problem, suggest
from bricabrac.text.phrases import LOCALES, Phrase, catalogue, phrase, tidy, without_umlauts

Inner = Callable[[Any], Any]  # checks a value's parts
_LANGUAGES = sorted(file.stem for file in LOCALES.glob("*.json"))


@dataclass(frozen=True, eq=False)
class Limit:
    check: Callable[[Any, Inner], object]
    schema: Mapping[str, object]

    def __get_pydantic_core_schema__(self, source: Any, make: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_wrap_validator_function(self.check, make(source))

    def __get_pydantic_json_schema__(self, core: CoreSchema, make: GetJsonSchemaHandler) -> object:
        return make(core) | {"x-limits": self.schema} if make.mode == "validation" else make(core)


def between(low: int, high: int) -> Limit:
    """A whole number from `low` to `high`."""

    def check(value: object, _: Inner) -> int:
        if isinstance(value, str) and value.strip().isdecimal():
            raise problem("file.quoted_number", value=quote(value))
        if type(value) is not int or not low <= value <= high:
            raise problem("file.number", low=low, high=high, value=quote(value))
        return value

    return Limit(check, {"low": low, "high": high})


def one_of(*names: str) -> Limit:
    def check(value: object, _: Inner) -> str:
        if not isinstance(value, str) or (name := _meant(value, names)) not in names:
            raise problem("file.unknown", value=quote(value), advice=_suggest(value, names))
        return name

    return Limit(check, {"names": names})


def yes_or_no() -> Limit:
    def check(value: object, _: Inner) -> bool:
        if not isinstance(value, bool):
            raise problem("file.yes_or_no", value=quote(value))
        return value

    return Limit(check, {"names": (False, True)})


def list_of(low: int, high: int) -> Limit:
    def check(value: object, inner: Inner) -> object:
        if not isinstance(value, list | tuple):
            raise problem("file.not_a_list", value=quote(value))
        if not low <= len(value) <= high:
            wanted = low if low == high else phrase("file.range", low=low, high=high)
            raise problem("file.length", wanted=wanted, n=len(value))
        return inner(value)

    return Limit(check, {"low": low, "high": high})


def table_of(names: Sequence[str]) -> Limit:
    """A table with exactly these keys. The checked table has them in this order."""

    def check(value: object, inner: Inner) -> dict[str, object]:
        table = with_keys(value, names, inner, required=names)
        return {name: table[name] for name in names}

    return Limit(check, {"names": names})


def with_keys(
    value: object, names: Collection[str], inner: Inner, required: Sequence[str] = ()
) -> Any:
    """Check a table's keys and its values, so that a wrong key does not hide other problems."""
    table, problems = _read_keys(value, names)
    for key in [key for key in table if key not in names][: MOST_TOLD + 1]:
        problems.append(problem("file.unknown_key", key=quote(key), advice=_suggest(key, names)))
    errors: list[InitErrorDetails] = [
        {"type": "value_error", "input": None, "ctx": {"error": each}} for each in problems
    ]
    errors += [{"type": "missing", "input": None, "loc": (k,)} for k in required if k not in table]
    try:
        checked = inner({key: each for key, each in table.items() if key in names})
    except ValidationError as error:
        errors += cast(list[InitErrorDetails], error.errors())
    if errors:
        raise ValidationError.from_exception_data("edition", errors)
    return checked


def tidy_keys(table: object) -> dict[str, object]:
    tidied, problems = _read_keys(table, ())
    if problems:
        raise problems[0]
    return tidied


def laid_over(base: Mapping[str, object], given: object) -> object:
    """Merge a table over its base. Its keys keep their spelling, so that errors can quote them."""
    if not isinstance(given, Mapping):
        return given
    replaced = {_meant(str(key), base) for key in given}
    return {key: value for key, value in base.items() if key not in replaced} | dict(given)


def _read_keys(table: object, names: Collection[str]) -> tuple[dict[str, object], list[Exception]]:
    if not isinstance(table, Mapping):
        raise problem("file.not_a_table", value=quote(table))
    spelt, problems = dict[str, object](), list[Exception]()
    for key in table:
        first = spelt.setdefault(_meant(str(key), names), key)
        if first != key and len(problems) <= MOST_TOLD:
            problems.append(problem("file.same_key", first=quote(first), second=quote(key)))
    return {name: table[key] for name, key in spelt.items()}, problems


def _meant(typed: str, names: Collection[str]) -> str:
    """The name that a typed word stands for. It may be in the plural, or in another language."""
    if (name := tidy(typed)) in names or not names:
        return name
    return _aliases(tuple(names)).get(without_umlauts(name), name)


@cache
def _aliases(names: tuple[str, ...]) -> dict[str, str]:
    return {without_umlauts(word): name for name in names for word in _spellings(name)}


def _spellings(name: str, forms: Sequence[str] = ("one", "other")) -> list[str]:
    found = [catalogue(language).get(f"item.{name}") for language in _LANGUAGES]
    words = [each[form] for form in forms for each in found if isinstance(each, dict)]
    return [*dict.fromkeys(map(tidy, [name, *words]))]


def _suggest(wrong: object, names: Collection[str]) -> Phrase:
    spelt = [_spellings(name, ["one"]) for name in names]
    return suggest(wrong, [word for words in spelt for word in words], map("/".join, spelt))
