"""A Klunker bot: bricabrac simulate klunker --bots examples/collector.py:Collector,easy,random"""

from collections import Counter

from bricabrac import View


class Collector:
    """Saves its most common kind, sells its rarest, and buys only what completes a set."""

    games = ("klunker",)

    def choose(self, view: View) -> str:
        moves, safe = view.legal_moves, Counter(view.safes[view.seat])
        held = safe + Counter(view.hand)
        if view.phase == "windows":
            return "done" if "done" in moves else f"show {min(view.hand, key=held.__getitem__)}"
        if view.phase == "safes":
            wanted = [f"keep {kind}" for kind, _ in held.most_common(2)]
            return next((move for move in wanted if move in moves), "pass")
        sets = [
            f"buy {n}"
            for n, w in enumerate(view.windows)
            if max([0, *(safe + Counter(w)).values()]) > 3
        ]
        return next((move for move in sets if move in moves), moves[0])
