"""A bot at a live table, over HTTP."""

import json
import re
import secrets
import time
from http.client import HTTPException
from typing import Any, cast
from urllib.error import HTTPError
from urllib.parse import parse_qs
from urllib.request import Request, urlopen

from bricabrac.api import Bot, View, make_bot
from bricabrac.bots import players
from bricabrac.engine.retracing import view_from
from bricabrac.engine.view import sight_of
from bricabrac.errors import BricabracError, quote
from bricabrac.games.registry import find_game

_LINK = re.compile(r"(?P<site>https?://[^#?\s]+)/t/(?P<table>\w+)/?(\?[^#]*)?(#(?P<marks>.*))?")
SHORTEST_PAUSE, LONGEST_PAUSE = 0.02, 1.0
OUTAGE_SECONDS = 300  # for which a seated bot waits for a server that has gone


class _Stale(BricabracError):
    """The seat's turn was made for it meanwhile."""


def visit(link: str, bot: Bot | str, name: str = "Visitor") -> View:
    """Take a seat by a table's link, or the seat of a private link, and play to the end.

    `bot` is a bot, or what `make_bot` takes. Gives the seat's last view.
    """
    if not (found := _LINK.fullmatch(link.strip())):
        shown = quote(link.partition("#")[0])
        raise BricabracError(f"{shown} is not a table's link, such as http://host:8000/t/...")
    table = f"{found['site']}/api/tables/{found['table']}"
    token = parse_qs(found["marks"] or "").get("seat", [""])[0].partition(",")[0]
    book = find_game(_call(table, token, patience=0)["game"])
    player = players.check_object(make_bot(bot) if isinstance(bot, str) else bot, book)
    joining = {"name": name, "key": secrets.token_hex(16)}  # so that asking twice takes one seat
    token, pause = token or _call(f"{table}/join", "", joining)["token"], SHORTEST_PAUSE
    while (state := _call(table, token))["status"] != "over":
        if not state["legal_moves"]:
            time.sleep(pause := min(LONGEST_PAUSE, 1.3 * pause))
            continue
        try:
            sight, pause = sight_of(view_from(book, state["view"])), SHORTEST_PAUSE
            moves = players.whole_turn(sight, player)
            _call(f"{table}/moves", token, {"turn": state["turn"], "moves": moves})
        except _Stale:
            continue
        except players.BotFailure as failure:
            again = f"{found['site']}/t/{found['table']}#seat={token}"
            raise BricabracError(
                f"the bot {name} {failure}\nTo go on in its seat, use the link {again}"
            ) from failure.__cause__
    return cast(View, view_from(book, state["view"]))


def _call(url: str, token: str, body: object = None, patience: float = OUTAGE_SECONDS) -> Any:
    """Every request that this sends may be sent twice."""
    headers = {"Content-Type": "application/json"}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    last = time.monotonic() + patience
    while True:
        try:
            with urlopen(request, timeout=120) as answer:
                return json.load(answer)
        except HTTPError as error:
            if error.code < 500 and error.code != 429:
                raise _refusal(error) from None
            cause: Exception = error
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
        except ValueError:
            raise BricabracError(f"no Bricabrac server answers at {request.host}") from None
        if time.monotonic() >= last:
            raise BricabracError(f"cannot reach the server at {request.host}: {cause}")
        time.sleep(LONGEST_PAUSE)


def _refusal(error: HTTPError) -> BricabracError:
    try:
        body = json.load(error)
        is_stale = body.get("phrase", {}).get("say") in ("error.stale", "refuse.over")
        return (_Stale if is_stale else BricabracError)(body["detail"])
    except (ValueError, KeyError, AttributeError):
        return BricabracError(f"the server answers {error.code} {error.reason}")
