"""`bricabrac edition`"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bricabrac.cli.options import AsJson, GameName

if TYPE_CHECKING:
    from bricabrac.formats.edition import Edition

app = typer.Typer(help="Make and check edition files.", no_args_is_help=True)


@app.command()
def show(
    game: GameName, name: Annotated[str, typer.Argument(help="An edition.")] = "standard"
) -> None:
    """Print a commented edition file to start from."""
    from bricabrac.games.registry import find_game

    print("\n".join(_lines(find_game(game).edition.load(name))))


@app.command()
def check(file: Path, as_json: AsJson = False) -> None:
    """Check an edition file."""
    from bricabrac.formats import files
    from bricabrac.formats.edition import MAX_BYTES, blame, parse_toml
    from bricabrac.games.registry import edition_of_any_game

    with blame(str(file)):
        edition = edition_of_any_game(parse_toml(files.read_bytes(file, MAX_BYTES)))
    if as_json:
        print(json.dumps(edition.to_dict(), indent=2))
    else:
        players = f"{edition.min_players} to {edition.max_players} players"
        print(f"{file} is sound: the edition '{edition.name}' of {edition.game}, for {players}.")


def _lines(edition: "Edition") -> Iterator[str]:
    yield '# With base = "standard" after the game, a file need give only what differs.'
    for key, value in edition.to_dict().items():
        if about := type(edition).model_fields[key].description:
            yield "\n# " + about.replace("\n", "\n# ")
        if isinstance(value, dict):
            yield f"[{key}]"
            yield from (f"{name} = {count}" for name, count in value.items())
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            rows = [", ".join(f"{k} = {json.dumps(v)}" for k, v in row.items()) for row in value]
            yield from (f"{key} = [", *(f"  {{ {row} }}," for row in rows), "]")
        else:
            yield f"{key} = {json.dumps(value, ensure_ascii=False)}"
