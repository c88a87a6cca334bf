"""`bricabrac serve`"""

from pathlib import Path
from typing import Annotated

import typer

from bricabrac.cli.options import Database, PublicUrl


def serve(
    host: Annotated[
        str | None,
        typer.Option(
            help="The address to listen on. 0.0.0.0 lets other devices in. Default: 127.0.0.1."
        ),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(help="The port to listen on, or 0 for any free port. Default: 8000."),
    ] = None,
    database: Database = None,
    public_url: PublicUrl = None,
    no_browser: Annotated[
        bool,
        typer.Option(
            "--no-browser", envvar="BRICABRAC_NO_BROWSER", help="Do not open the browser."
        ),
    ] = False,
    closed: Annotated[
        bool,
        typer.Option("--closed", help="Admit only invited people. See `bricabrac players invite`."),
    ] = False,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=FILE.py:CLASS", help="Offer your own bot. Repeat it for more bots."
        ),
    ] = None,
    edition: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="Offer an edition to everyone. Repeat it for more editions."
        ),
    ] = None,
) -> None:
    """Serve the tables on one port, and open the browser."""
    from bricabrac.server import serving
    from bricabrac.server.config import Config
    from bricabrac.server.extras import gather_extras

    serving.serve(
        Config.gather(
            host=host, port=port, database=database, public_url=public_url, closed=closed or None
        ),
        gather_extras(bot or (), edition or ()),
        not no_browser,
    )
