"""`bricabrac backup`"""

from pathlib import Path
from typing import Annotated

import typer

from bricabrac.cli.options import Database


def backup(
    file: Annotated[Path, typer.Argument(help="The copy. It must not exist yet.")],
    database: Database = None,
) -> None:
    """Copy the SQLite database safely, even while it is being served."""
    from bricabrac.server.config import Config
    from bricabrac.server.storage.sqlite import back_up

    back_up(Config.gather(database=database).database, file)
    print(f"Backed up to {file}")
