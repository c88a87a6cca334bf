"""`bricabrac serve`"""

from typing import Annotated

import typer

from bricabrac.cli.options import Database


def serve(
    host: Annotated[
        str | None, typer.Option(help="0.0.0.0 lets other devices in. Default: 127.0.0.1.")
    ] = None,
    port: Annotated[int | None, typer.Option(help="0 takes any free one. Default: 8000.")] = None,
    database: Database = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address behind a reverse proxy.")
    ] = None,
    no_browser: Annotated[
        bool,
        typer.Option(
            "--no-browser", envvar="BRICABRAC_NO_BROWSER", help="Do not open the browser."
        ),
    ] = False,
) -> None:
    """Serve the tables on one port, and open the browser."""
    from bricabrac.server import serving
    from bricabrac.server.config import Config

    serving.serve(
        Config.gather(host=host, port=port, database=database, public_url=public_url),
        not no_browser,
    )
