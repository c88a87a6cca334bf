"""`bricabrac backup`"""

from pathlib import Path
from typing import Annotated

import typer

from bricabrac.cli.options import Database
from bricabrac.errors import BricabracError


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write. It must not exist yet.")],
    database: Database = None,
) -> None:
    """Copy the SQLite database safely, even while it is being served."""
    from bricabrac.server.config import Config
    from bricabrac.server.storage.backups import back_up
    from bricabrac.server.storage.database import file_of, parse_url

    source = file_of(parse_url(Config.gather(database=database).database))
    if source is None:
        raise BricabracError("backup copies SQLite databases. For PostgreSQL, use pg_dump.")
    if not source.is_file():
        raise BricabracError(f"there is no database at {source}")
    if file.exists():
        raise BricabracError(f"{file} exists already. Give a new name.")
    back_up(source, file)
    print(f"Backed up to {file.absolute()}")
