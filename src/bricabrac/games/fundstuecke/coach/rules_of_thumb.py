"""Tests of whether a turn of Fundstücke breaks each rule of thumb.

A test is named after its theme. The rule's text is `fundstuecke.theme.<theme>.rule` in `locales`.
"""

from collections.abc import Mapping

from bricabrac.engine.turn import Breaks
from bricabrac.engine.turn import Turn as AnyTurn
from bricabrac.engine.view import sight_of
from bricabrac.games.fundstuecke.coach.reach import would_fill
from bricabrac.games.fundstuecke.rules import goods_lacking
from bricabrac.games.fundstuecke.state import GOOD_NAMES, THIEF
from bricabrac.games.fundstuecke.view import FundstueckeView

Turn = AnyTurn[FundstueckeView]
BIG_ORDER = 18


def _in_reach(view: FundstueckeView, seat: int, room: int, stealing: bool = False) -> int:
    """The points of the best order that the seat can fill with `room` more goods."""
    known = sight_of(view).known
    s = known[0]
    goods = s["stocks"].sum(0, s["pile"].dtype) - s["stocks"][seat] if stealing else s["pile"]
    orders = [number - 1 for number in view.open_orders]
    near = [order for order in orders if goods_lacking(s, seat, order) <= room]
    return max((int(s["points"][o]) for o in near if would_fill(known, seat, o, goods)), default=0)


def _delivered(turn: Turn) -> int:
    points = sight_of(turn.before).known["points"][0]
    return sum(int(points[int(number) - 1]) for number in turn.objects_of("deliver"))


def _pick(turn: Turn) -> int | None:
    return next(map(int, turn.objects_of("pick")), None)


def _lower_tokens(turn: Turn) -> int:
    return sum(token < turn.before.tokens[turn.seat] for token in turn.before.tokens)


def orders(turn: Turn) -> bool:
    view = turn.before
    return view.phase == "vehicles" and _delivered(turn) < _in_reach(view, turn.seat, view.room)


def haul(turn: Turn) -> bool:
    if turn.before.phase != "vehicles":
        return False
    values = dict(zip(GOOD_NAMES, sight_of(turn.before).known["values"][0], strict=True))
    kept = [good for good in turn.objects_of("take") if good in turn.after.stocks[turn.seat]]
    return any(values[left] > values[good] for left in turn.after.pile for good in kept)


def ties(turn: Turn) -> bool:
    return _pick(turn) in (1, 2, 3) and _lower_tokens(turn) >= 2


def token(turn: Turn) -> bool:
    if _pick(turn) != THIEF or _lower_tokens(turn) >= 2:
        return False
    return _in_reach(turn.before, turn.seat, 2, stealing=True) < BIG_ORDER


def thief(turn: Turn) -> bool:
    view = turn.before
    if view.phase == "thief" and _delivered(turn) < _in_reach(view, turn.seat, view.room, True):
        return True
    return view.phase != "picks" and _in_reach(turn.after, turn.seat, 0) > 0


def denying(turn: Turn) -> bool:
    view = turn.before
    later = view.went_out[view.went_out.index(turn.seat) + 1 :] if view.went_out else []
    return any(_in_reach(turn.after, r, view.picks[r] or 0) > _delivered(turn) for r in later)


THEMES: Mapping[str, Breaks] = {
    rule.__name__: rule for rule in (orders, haul, ties, token, thief, denying)
}
