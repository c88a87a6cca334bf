"""Editions: a game's components and options, read forgivingly and refused clearly."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, cast

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
    with_config,
)
from pydantic_core import ErrorDetails
from typing_extensions import TypedDict

from bricabrac.errors import BricabracError, EditionError, quote, suggest
from bricabrac.formats import files
from bricabrac.formats.toml import read_toml
from bricabrac.text.phrases import printable, tidy

EditionSource = str | os.PathLike[str] | Mapping[str, object]
MAX_BYTES = 64 * 1024
MAX_NAME = 60


@with_config(ConfigDict(extra="allow"))
class EditionFacts(TypedDict):
    """A whole edition. Each game adds its own keys."""

    game: str
    name: str
    min_players: int
    max_players: int


def game_name(typed: object) -> str:
    """A game's name without its umlauts."""
    return tidy(str(typed)).replace("ü", "ue").replace("ö", "oe").replace("ä", "ae")


def between(low: int, high: int) -> BeforeValidator:
    """Marks a whole number with limits."""

    def check(value: object) -> int:
        if type(value) is not int or not low <= value <= high:
            raise ValueError(f"must be a whole number from {low} to {high}, not {quote(value)}")
        return value

    return BeforeValidator(check)


def one_of(*names: str) -> BeforeValidator:
    """Marks a name from a fixed list."""

    def check(value: object) -> str:
        if not isinstance(value, str) or tidy(value) not in names:
            raise ValueError(f"{quote(value)} is unknown. {suggest(value, names)}")
        return tidy(value)

    return BeforeValidator(check)


def list_of(low: int, high: int) -> BeforeValidator:
    """Marks a list with limits on its length."""

    def check(value: object) -> object:
        if not isinstance(value, list | tuple):
            raise ValueError(f"must be a list in [brackets], not {quote(value)}")
        if not low <= len(value) <= high:
            wanted = low if low == high else f"{low} to {high}"
            raise ValueError(f"must have {wanted} entries, not {len(value)}")
        return value

    return BeforeValidator(check)


def table_of(names: Sequence[str]) -> BeforeValidator:
    """Marks a table that has exactly these keys, and puts them in this order."""

    def check(value: object) -> dict[str, object]:
        table = _with_keys(value, names)
        if missing := [name for name in names if name not in table]:
            raise ValueError(f"'{missing[0]}' is missing")
        return {name: table[name] for name in names}

    return BeforeValidator(check)


def _tidy_keys(table: object) -> dict[str, object]:
    if not isinstance(table, Mapping):
        raise ValueError(f"must be a table of keys and values, not {quote(table)}")
    tidied: dict[str, object] = {}
    for key, value in table.items():
        if tidy(str(key)) in tidied:
            raise ValueError(f"{quote(key)} is given twice")
        tidied[tidy(str(key))] = value
    return tidied


def _with_keys(value: object, names: Sequence[str]) -> dict[str, object]:
    table = _tidy_keys(value)
    for key in table:
        if key not in names:
            raise ValueError(f"unknown key {quote(key)}. {suggest(key, names)}")
    return table


def _edition_name(value: object) -> str:
    name = " ".join(str(value).split()) if type(value) in (str, int) else ""
    if not 0 < len(name) <= MAX_NAME or printable(name) != name:
        raise ValueError(f"must be plain text of 1 to {MAX_NAME} characters, not {quote(value)}")
    return name


class Part(BaseModel):
    """A table in an edition file."""

    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, value: object) -> dict[str, object]:
        top = ["base"] if issubclass(cls, Edition) else []
        return _with_keys(value, [*cls.model_fields, *top])


class Edition(Part):
    SPELLINGS: ClassVar[tuple[str, ...]]  # of the game's name; the first is the right one
    FOLDER: ClassVar[Path]  # the built-in editions

    game: str
    name: Annotated[str, BeforeValidator(_edition_name)] = "custom"
    min_players: Annotated[int, between(2, 6)] = Field(description="The fewest players, from 2.")
    max_players: Annotated[int, between(2, 6)] = Field(description="The most players, up to 6.")

    @model_validator(mode="after")
    def _player_range(self) -> Self:
        if self.min_players > self.max_players:
            raise ValueError(
                f"min_players ({self.min_players}) is more than max_players ({self.max_players})"
            )
        return self

    @property
    def usual_players(self) -> int:
        return min(max(4, self.min_players), self.max_players)

    @cached_property
    def as_json(self) -> bytes:
        return self.model_dump_json().encode()

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    @classmethod
    def built_in_names(cls) -> list[str]:
        return list(_names_in(cls.FOLDER))

    @classmethod
    def built_in(cls, name: object) -> Self:
        return cast(Self, _built_in(cls, tidy(str(name))))

    @classmethod
    def load(cls, source: EditionSource) -> Self:
        """A built-in name, else a path, or a mapping."""
        if isinstance(source, Mapping):
            with blame("edition"):
                return cls.resolve(source)
        if not isinstance(source, os.PathLike):
            source = str(source)
            is_path = any(mark in source for mark in "./\\") or os.path.exists(source)  # noqa: PTH110
            if tidy(source) in cls.built_in_names() or not is_path:
                return cls.built_in(source)
        with blame(os.fspath(source)):
            return cls.resolve(parse_toml(files.read_bytes(source, MAX_BYTES)))

    @classmethod
    def resolve(cls, given: Mapping[str, object]) -> Self:
        """Lay a mapping over its `base`, and check the whole."""
        files.check_depth(given)
        data = _tidy_keys(given)
        game = cls.SPELLINGS[0]
        if game_name(data.setdefault("game", game)) not in cls.SPELLINGS:
            raise EditionError(f"game: it is for {quote(data['game'])}, not for {game}")
        if "base" in data:
            with blame("base"):
                base = cls.built_in(data.pop("base")).to_dict()
            base["name"] = "custom"
            for key, value in data.items():
                if isinstance(base.get(key), dict):
                    with blame(key):
                        data[key] = base[key] | _tidy_keys(value)
            data = base | data
        try:
            return cls.model_validate(data | {"game": game})
        except ValidationError as error:
            raise EditionError(_explain(error.errors()[0])) from None


@cache
def _names_in(folder: Path) -> list[str]:
    names = [path.stem for path in folder.glob("*.toml")]
    return sorted(names, key=lambda name: (name != "standard", name))


@cache
def _built_in(model: type[Edition], name: str) -> Edition:
    names = model.built_in_names()
    if name not in names:
        raise EditionError(f"there is no built-in edition {quote(name)}. {suggest(name, names)}")
    file = model.FOLDER / f"{name}.toml"
    with blame(str(file)):
        return model.resolve(parse_toml(file.read_bytes()))


def parse_toml(data: bytes) -> dict[str, object]:
    return _tidy_keys(read_toml(files.decode(data, MAX_BYTES)))


@contextmanager
def blame(where: str, error_type: type[BricabracError] = EditionError) -> Iterator[None]:
    """Say in which file or key an error lies."""
    try:
        yield
    except ValueError as error:
        raise error_type(f"{printable(where)}: {error}") from None


def _explain(error: ErrorDetails) -> str:
    key = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in error["loc"])[1:]
    if error["type"] == "missing":
        hint = ' Give it, or start from base = "standard".' if len(error["loc"]) == 1 else ""
        return f"'{key}' is missing.{hint}"
    cause = error["msg"].removeprefix("Value error, ")
    return f"{key}: {cause}" if key else cause
