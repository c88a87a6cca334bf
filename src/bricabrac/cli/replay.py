"""`bricabrac replay`"""

import json
from pathlib import Path

from bricabrac.cli.options import AsJson


def replay(file: Path, as_json: AsJson = False) -> None:
    """Check a game's record, finished or not, and tell its story."""
    from bricabrac.engine.recording import read_record
    from bricabrac.engine.story import condense, tell
    from bricabrac.games.registry import find_game
    from bricabrac.text.phrases import printable, say

    match = read_record(file, find_game)
    if as_json:
        print(json.dumps({"over": match.is_over, "scores": match.scores, "winners": match.winners}))
        return
    for said in condense(tell(match)):
        print(("" if "round" in said else "  ") + say(said, match.names))
    scores = ", ".join(
        f"{printable(n)} {s}" for n, s in zip(match.names, match.scores, strict=True)
    )
    print(f"{'Final scores' if match.is_over else 'Not finished. Scores so far'}: {scores}")
