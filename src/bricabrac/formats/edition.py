"""Editions: a game's components and options, read forgivingly and refused clearly."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple, Self, cast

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

from bricabrac.errors import quote
from bricabrac.formats import files
from bricabrac.formats.limits import (
    Inner,
    between,
    laid_over,
    tidy_keys,
    with_keys,
)
from bricabrac.formats.problems import at, blame, problem, problems_in, refuse, suggest
from bricabrac.formats.toml import read_toml
from bricabrac.text.phrases import Phrase, phrase, printable, tidy, without_umlauts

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


class Conflict(NamedTuple):
    """Keys whose values are each valid, but do not go together."""

    keys: tuple[str, ...]
    cause: Phrase


def _edition_name(value: object) -> str:
    name = " ".join(str(value).split()) if type(value) in (str, int) else ""
    if not 0 < len(name) <= MAX_NAME or printable(name) != name:
        raise problem("file.name", n=MAX_NAME, value=quote(value))
    return name


class Part(BaseModel):
    """A TOML table in an edition file. Unknown keys are refused."""

    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)

    @model_validator(mode="wrap")
    @classmethod
    def _known_keys(cls, value: object, inner: Inner) -> Any:
        top = ["base"] if issubclass(cls, Edition) else []
        return with_keys(value, [*cls.model_fields, *top], inner)


class Edition(Part):
    SPELLINGS: ClassVar[tuple[str, ...]]  # the game's name first, then other accepted spellings
    FOLDER: ClassVar[Path]  # the built-in editions

    game: str
    name: Annotated[str, BeforeValidator(_edition_name)] = Field(
        "custom", description="Give yours a name of its own."
    )
    min_players: Annotated[int, between(2, 6)] = Field(description="The fewest players, from 2.")
    max_players: Annotated[int, between(2, 6)] = Field(description="The most players, up to 6.")

    def conflicts(self) -> Iterator[Conflict]:
        if self.min_players > self.max_players:
            cause = phrase("file.player_range", low=self.min_players, high=self.max_players)
            yield Conflict(("min_players", "max_players"), cause)

    def doubts(self) -> Iterator[Phrase]:
        """Warnings about rules that can be played, but were probably not meant.

        A warning's fact `card` is a place in one of the edition's lists, counted from 1.
        """
        yield from ()

    def own_keys(self) -> set[str]:
        """The keys that the game adds, except those that have their default."""
        fields = type(self).model_fields
        own = fields.keys() - Edition.model_fields.keys()
        return {key for key in own if getattr(self, key) != fields[key].default}

    def has_rules_of(self, built_in: Self) -> bool:
        """Whether this edition has the rules of a built-in one, whatever its name.

        A key may also have its default. So an edition from an earlier release still matches after
        the built-in edition has gained a key.
        """
        fields = type(self).model_fields
        return all(
            getattr(self, key) in (getattr(built_in, key), field.default)
            for key, field in fields.items()
            if key != "name"
        )

    @cached_property
    def has_house_rules(self) -> bool:
        """Whether this is not a built-in edition. Both its name and its rules must match one."""
        is_named = self.name in self.built_in_names()
        return not (is_named and self.has_rules_of(self.built_in(self.name)))

    @property
    def usual_players(self) -> int:
        return min(max(4, self.min_players), self.max_players)

    @cached_property
    def as_json(self) -> bytes:
        return self.model_dump_json().encode()

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def as_recorded(self) -> dict[str, Any]:
        """The edition as a record holds it, without the game's keys that have their default.

        So a record from before such a key existed is saved again unchanged.
        """
        return self.model_dump(mode="json", include={*Edition.model_fields, *self.own_keys()})

    @classmethod
    def built_in_names(cls) -> list[str]:
        return list(_names_in(cls.FOLDER))

    @classmethod
    def built_in(cls, name: object) -> Self:
        return cast(Self, _built_in(cls, tidy(str(name))))

    @classmethod
    def load(cls, source: EditionSource) -> Self:
        """Load a built-in name, a path or a mapping. A built-in name counts before a file."""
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
        """Lay a mapping over its `base`, and check the whole. An error lists every problem."""
        files.check_depth(given)
        data, game = tidy_keys(given), cls.SPELLINGS[0]
        if without_umlauts(data.setdefault("game", game)) not in cls.SPELLINGS:
            cause = phrase("file.other_game", given=quote(data["game"]), game=game)
            raise refuse([at("game", cause)])
        if "base" in data:
            with blame("base"):
                base = cls.built_in(data.pop("base")).to_dict()
            base["name"] = "custom"
            for key, value in data.items():
                if isinstance(base.get(key), dict):
                    data[key] = laid_over(base[key], value)
            data = base | data
        data["game"] = game
        try:
            edition = cls.model_validate(data)
        except ValidationError as error:
            errors = error.errors()
            raise refuse([*_explain(errors, cls), *cls._conflicts_beside(data, errors)]) from None
        if conflicts := [*edition.conflicts()]:
            raise refuse([at(", ".join(keys), cause) for keys, cause in conflicts])
        return edition

    @classmethod
    def _conflicts_beside(
        cls, data: Mapping[str, object], errors: list[ErrorDetails]
    ) -> Iterator[Phrase]:
        """The conflicts among the valid keys of an edition that also has invalid ones.

        To look for them, the invalid keys borrow their values from `standard`.
        """
        unsound = {error["loc"][0] for error in errors if error["loc"]}
        sound = {
            k: value for k, value in data.items() if k in cls.model_fields and k not in unsound
        }
        with suppress(ValueError, OSError):  # `standard` may be the very file that has the problems
            standard = parse_toml((cls.FOLDER / "standard.toml").read_bytes())
            for keys, cause in cls.model_validate(standard | sound).conflicts():
                if unsound.isdisjoint(keys):
                    yield at(", ".join(keys), cause)


@cache
def _names_in(folder: Path) -> list[str]:
    names = [path.stem for path in folder.glob("*.toml")]
    return sorted(names, key=lambda name: (name != "standard", name))


@cache
def _built_in(model: type[Edition], name: str) -> Edition:
    names = model.built_in_names()
    if name not in names:
        raise problem("file.no_edition", name=quote(name), advice=suggest(name, names))
    file = model.FOLDER / f"{name}.toml"
    with blame(str(file)):
        return model.resolve(parse_toml(file.read_bytes()))


def parse_toml(data: bytes) -> dict[str, object]:
    return tidy_keys(read_toml(files.decode(data, MAX_BYTES)))


def _explain(errors: list[ErrorDetails], model: type[Edition]) -> Iterator[Phrase]:
    missing = [e["loc"][0] for e in errors if e["type"] == "missing" and len(e["loc"]) == 1]
    top_keys = [quote(key) for key in ("base", *model.model_fields)]
    for error in errors:
        key = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in error["loc"])[1:]
        if error["type"] != "missing":
            causes = problems_in(error.get("ctx", {}).get("error") or ValueError(error["msg"]))
            for cause in causes:
                if key and cause["say"] == "file.unknown_key" and cause.get("key") in top_keys:
                    yield phrase("file.key_too_low", key=cause.get("key"), table=error["loc"][0])
                else:
                    yield at(key, cause) if key else cause
        elif key not in missing:
            yield phrase("file.missing", key=repr(key))
    if missing:
        yield phrase("file.missing_keys", keys=", ".join(map(repr, missing)), n=len(missing))
