"""`bricabrac serve`"""

from typing import Annotated

import typer

from bricabrac.cli.options import Database, PublicUrl


def serve(
    host: Annotated[
        str | None, typer.Option(help="0.0.0.0 lets other devices in. Default: 127.0.0.1.")
    ] = None,
    port: Annotated[int | None, typer.Option(help="0 takes any free one. Default: 8000.")] = None,
    database: Database = None,
    public_url: PublicUrl = None,
    no_browser: Annotated[
        bool,
        typer.Option(
            "--no-browser", envvar="BRICABRAC_NO_BROWSER", help="Do not open the browser."
        ),
    ] = False,
    closed: Annotated[
        bool, typer.Option("--closed", help="Admit only those from `bricabrac players invite`.")
    ] = False,
) -> None:
    """Serve the tables on one port, and open the browser."""
    from bricabrac.server import serving
    from bricabrac.server.config import Config

    serving.serve(
        Config.gather(
            host=host, port=port, database=database, public_url=public_url, closed=closed or None
        ),
        not no_browser,
    )
