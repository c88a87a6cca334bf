"""`bricabrac edition`"""

import json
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

    print(_as_toml(find_game(game).edition.load(name)), end="")


@app.command()
def check(file: Path, as_json: AsJson = False) -> None:
    """Check an edition file."""
    from bricabrac.bots.expert.files import caveat
    from bricabrac.games.registry import find_game, read_edition

    edition = read_edition(file)
    if as_json:
        print(json.dumps(edition.to_dict(), indent=2))
    else:
        players = f"{edition.min_players} to {edition.max_players} players"
        print(f"{file} is sound: the edition '{edition.name}' of {edition.game}, for {players}.")
        if note := caveat(find_game(edition.game), edition):
            print(note)


def _as_toml(edition: "Edition") -> str:
    import tomlkit

    file = tomlkit.document()
    file.add(tomlkit.comment('With base = "standard" after the game, give only what differs.'))
    for key, value in edition.to_dict().items():
        about = (type(edition).model_fields[key].description or "").splitlines()
        if isinstance(value, dict):
            file.add(key, tomlkit.item(value).comment(" ".join(about)))
            continue
        for line in [tomlkit.nl(), *map(tomlkit.comment, about)] if about else ():
            file.add(line)
        if isinstance(value, list) and value and isinstance(value[0], dict):
            rows = tomlkit.array().multiline(True)  # one to a line, and not a table for each
            for row in value:
                (inline := tomlkit.inline_table()).update(row)
                rows.append(inline)
            value = rows
        file.add(key, value)
    return tomlkit.dumps(file)
