"""Users' bots: a class in a file, named as `file.py:Class` or `file.py:Class(depth=3)`."""

import ast
import copyreg
import hashlib
import inspect
import re
import sys
import traceback
from contextlib import redirect_stdout, suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from bricabrac.engine.contract import Rulebook
from bricabrac.errors import BricabracError, quote
from bricabrac.formats.problems import suggest
from bricabrac.text.phrases import say, without_umlauts

_SPEC = re.compile(r"(?P<path>.*?\.py)(?::(?P<name>[^(]*)(?P<arguments>\(.*)?)?", re.DOTALL)
_IMPORT = re.compile(r"^\s*(?:from|import)\s+([\w ,]+?)(?:\s+(?:import|as)\b|[.;#]|\s*$)", re.M)
_folders: set[Path] = set()  # the folders of the bot files that have been run


class BotFile(NamedTuple):
    """A user's bot. It holds the file's source, so it can go to a machine that lacks the file."""

    path: str
    name: str
    arguments: str
    source: bytes

    def __str__(self) -> str:
        return f"{self.path}:{self.name}{self.arguments}"


def split_specs(text: str) -> list[str]:
    """Split a list of bots at its commas. `easy,a.py:Bot(x=1,y=2)` is two bots."""
    specs: list[str] = []
    for part in text.split(","):
        found = specs and _SPEC.fullmatch(specs[-1].strip())
        if found and _as_call(found["arguments"]) is None:
            specs[-1] += f",{part}"
        else:
            specs.append(part)
    return [spec.strip() for spec in specs]


def read_bot(spec: object) -> BotFile | None:
    """Read the file that a spec names, without running it. None if the spec names no file."""
    if not (found := _SPEC.fullmatch(str(spec).strip())):
        return None
    path, name, arguments = found["path"], (found["name"] or "").strip(), found["arguments"] or ""
    if not name:
        raise BricabracError(f"name the class too, as in {path}:MyBot")
    if not name.isidentifier():
        raise BricabracError(f"{quote(name)} is no class's name. Arguments go as in Class(depth=3)")
    _parse_arguments(arguments)
    try:
        return BotFile(path, name, arguments, Path(path).expanduser().read_bytes())
    except OSError as error:
        raise BricabracError(f"cannot read the bot {path}: {error.strerror}") from None


def _as_call(arguments: str | None) -> ast.Call | None:
    try:
        call = ast.parse(f"bot{arguments or '()'}", mode="eval").body
    except (SyntaxError, ValueError):
        return None
    return call if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) else None


def _parse_arguments(text: str) -> tuple[list[object], dict[str, object]]:
    with suppress(ValueError, TypeError):
        if call := _as_call(text):
            named = {str(each.arg): ast.literal_eval(each.value) for each in call.keywords}
            return [*map(ast.literal_eval, call.args)], named
    raise BricabracError(
        f"a bot's arguments are plain values, as in (depth=3, style='bold'), not {quote(text)}"
    )


def _check_helpers(path: str, folder: Path, source: bytes) -> None:
    """Refuse a bot if its helper module has the same name as another bot's, but other code.

    Python keeps one module for each name, so the second bot would silently get the first one's.
    """
    named = _IMPORT.findall(source.decode(errors="replace"))
    imported = {*sys.modules, *re.findall(r"\w+", " ".join(named))}
    for other in _folders - {folder}:
        for name in sorted(imported & {each.stem for each in other.glob("*")}):
            ours, theirs = (_sources_of(each / name) for each in (folder, other))
            if ours and theirs and ours != theirs:
                raise BricabracError(
                    f"the bot {path} and one in {other} each have a module {quote(name)} of their "
                    "own, and would get the same. Rename one of the two."
                )
    _folders.add(folder)


def _sources_of(module: Path) -> list[bytes]:
    files = [module.with_suffix(".py"), *sorted(module.glob("**/*.py"))]
    return [file.read_bytes() for file in files if file.is_file()]


@cache
def _module_of(path: str, source: bytes) -> ModuleType:
    module = ModuleType(f"bot_{hashlib.sha256(path.encode() + source).hexdigest()[:12]}")
    file = Path(path).expanduser().resolve()
    module.__file__, sys.modules[module.__name__] = str(file), module
    _check_helpers(path, file.parent, source)
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))
    try:
        with redirect_stdout(sys.stderr):  # what it prints must not spoil JSON output
            exec(compile(source, path, "exec"), module.__dict__)
    except (Exception, SystemExit) as error:
        raise BricabracError(f"the bot {path} cannot be loaded: {describe(error, path)}") from error
    return module


@cache
def class_of(file: BotFile) -> Any:
    names = vars(_module_of(file.path, file.source))
    if not hasattr(found := names.get(file.name), "choose"):
        bots = [name for name, each in names.items() if hasattr(each, "choose")]
        others = f". {say(suggest(file.name, bots))}" if bots else ""
        raise BricabracError(
            f"{file.path} has no class {quote(file.name)} with a method choose(view){others}"
        )
    if isinstance(found, type) and not any("__reduce__" in vars(c) for c in found.__mro__[:-1]):
        # Another process could not import the class, so a pickle brings the file along.
        copyreg.pickle(found, lambda bot: (_blank, (file,), bot.__getstate__()))
    return found


def _blank(file: BotFile) -> object:
    return object.__new__(class_of(file))


def games_of(bot: object) -> list[str] | None:
    """The games that a bot or its class says it plays, or None if it plays any game."""
    games = getattr(bot, "games", None)
    if isinstance(games, str):
        return [without_umlauts(games)]
    named = games and isinstance(games, list | tuple) and all(type(g) is str for g in games)
    return [*map(without_umlauts, games or ())] if named else None


def check_game(bot: object, name: object, book: Rulebook) -> None:
    games = games_of(bot)
    if games and not set(games) & set(book.edition.SPELLINGS):
        raise BricabracError(f"the bot {name} plays {' and '.join(games)}, not {book.name}")


def make_own(file: BotFile, seed: int | None = None, only_if_needed: bool = False) -> Any:
    """Make an instance of a user's bot.

    If the class has a parameter `seed` and the spec does not set it, the class gets this `seed`.
    But a default for that parameter is kept if `seed` is None, or with `only_if_needed`.
    """
    made, (given, named) = class_of(file), _parse_arguments(file.arguments)
    try:
        for each in [*inspect.signature(made).parameters.values()][len(given) :]:
            is_wanted = each.default is each.empty or not (seed is None or only_if_needed)
            if each.name == "seed" and is_wanted:
                named.setdefault("seed", seed)
        return made(*given, **named)
    except (Exception, SystemExit) as error:
        cause = describe(error, file.path)
        raise BricabracError(f"the bot {file} cannot be made: {cause}") from error


def describe(error: BaseException, path: str) -> str:
    """Describe an exception, such as `KeyError: 'ring' (line 12)`.

    The line is the traceback's last one in the file `path`, or in a module beside that file.
    """
    place, folder = "", Path(path).expanduser().resolve().parent
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename == path:
            place = f" (line {frame.lineno})"
        elif place and Path(frame.filename).parent == folder:
            place = f" ({Path(frame.filename).name}, line {frame.lineno})"
    return f"{type(error).__name__}: {error}{place}"
