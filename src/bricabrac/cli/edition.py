"""`bricabrac edition`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from bricabrac.cli.options import AsJson, GameName

app = typer.Typer(help="Make and check edition files.", no_args_is_help=True)


@app.command()
def show(
    game: GameName,
    name: Annotated[str, typer.Argument(help="A built-in edition's name, or a file.")] = "standard",
) -> None:
    """Print an edition as a commented file to start from.

    A built-in edition gets a new name in that file, such as "my standard".
    """
    from bricabrac.formats.edition_file import as_toml
    from bricabrac.games.registry import find_game

    edition = find_game(game).edition.load(name)
    if edition.name in edition.built_in_names():
        edition = edition.resolve(edition.to_dict() | {"name": f"my {edition.name}"})
    print(as_toml(edition), end="")


@app.command()
def check(file: Path, as_json: AsJson = False) -> None:
    """Check an edition file."""
    from bricabrac.bots.expert.files import caveat
    from bricabrac.games.registry import find_game, read_edition
    from bricabrac.text.phrases import say

    edition = read_edition(file)
    if as_json:
        print(json.dumps(edition.to_dict(), indent=2))
    else:
        players = f"{edition.min_players} to {edition.max_players} players"
        print(f"{file} is sound: the edition '{edition.name}' of {edition.game}, for {players}.")
        for doubt in edition.doubts():
            print("Warning:", say(doubt))
        if note := caveat(find_game(edition.game), edition):
            print(note)
