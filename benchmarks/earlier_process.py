"""Reads views and answers with whole turns, for `earlier.py`, using an earlier commit's package."""

import json
import sys
import time
from typing import Any
from unittest.mock import patch

from bricabrac import make_bot
from bricabrac.bots import players
from bricabrac.bots.analysis import Search
from bricabrac.engine.retracing import view_from
from bricabrac.engine.view import sight_of
from bricabrac.games.registry import find_game


def answer(level: str, seed: int, facts: dict[str, Any]) -> dict[str, object]:
    book, searches = find_game(facts["game"]), []
    known = book.edition.model_fields
    facts["edition"] = {key: it for key, it in facts["edition"].items() if it or key in known}
    sight, start = sight_of(view_from(book, facts)), time.process_time()

    def search(*given: Any, **named: Any) -> Search:
        searches.append(Search(*given, **named))
        return searches[-1]

    with patch.object(players, "Search", search):
        moves = players.whole_turn(sight, make_bot(level, seed))
    mix = searches[0].mixes[facts["seat"]] if searches else {moves[0]: 1}
    if not isinstance(mix, dict):
        mix = dict(zip(sight.legal, mix.tolist(), strict=False))
    return {"moves": moves, "mix": mix, "seconds": time.process_time() - start}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(*json.loads(line))), flush=True)
