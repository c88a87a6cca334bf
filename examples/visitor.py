"""A bot that takes a seat at a live table: python examples/visitor.py INVITATION_LINK"""

import json
import random
import sys
import time
from typing import Any
from urllib.request import Request, urlopen


def call(url: str, body: object = None, token: str | None = None) -> Any:
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    with urlopen(Request(url, json.dumps(body).encode() if body else None, headers)) as answer:
        return json.load(answer)


def choose(view: dict[str, Any]) -> str:
    """Put your own judgement here."""
    return str(random.choice(view["legal_moves"]))


def main(link: str) -> None:
    table = "/api/tables/".join(link.rsplit("/t/", 1))
    token = call(f"{table}/join", {"name": "Visitor"})["token"]
    state = call(table, token=token)
    while state["status"] != "over":
        if state["legal_moves"]:
            move = {"turn": state["turn"], "moves": [choose(state["view"])]}
            state = call(f"{table}/moves", move, token)
        else:
            time.sleep(0.1)
            state = call(table, token=token)
    print("Final scores:", state["scores"])


if __name__ == "__main__":
    main(sys.argv[1])
