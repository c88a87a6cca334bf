"""What speaks for a turn of Fundstücke, or against it, read from the position."""

from collections.abc import Iterator, Sequence

from bricabrac.games.fundstuecke import rules
from bricabrac.games.fundstuecke.bot.heuristic import goods_to_fetch
from bricabrac.games.fundstuecke.state import (
    CAMERA,
    CARDS,
    DELIVER,
    DONE,
    PICK,
    PICKS,
    THIEF,
    State,
)
from bricabrac.jit import Box, Floats, unpack
from bricabrac.text.phrases import Phrase, phrase

CONTESTED = 0.35


def explain(
    before: Box, after: Box, seat: int, moves: Sequence[int], mixes: Floats
) -> Iterator[Phrase]:
    if unpack(before).phase == PICKS:
        return _pick(before, seat, moves[0] - PICK, mixes)
    return _haul(before, after, seat, moves)


def _pick(known: Box, seat: int, card: int, mixes: Floats) -> Iterator[Phrase]:
    s: State = unpack(known)
    stronger = [other for other in range(s.players) if rules.wins_tie(known[0], other, seat)]
    blocked = [1 - float((1 - mixes[stronger, c]).prod()) for c in range(CARDS)]
    room = s.players // 2 if card == THIEF else card
    orders = s.open_orders[: s.open_count].tolist()
    if reach := [o for o in orders if goods_to_fetch(known[0], seat, o, card == THIEF) <= room]:
        order = max(reach, key=s.points.__getitem__)
        yield phrase("fundstuecke.why.reach", order=order + 1, n=int(s.points[order]))
    if not stronger:
        yield phrase("fundstuecke.why.wins_ties")
        return
    yield phrase("fundstuecke.why.goes_out", percent=round(100 * (1 - blocked[card])))
    crowded = max(range(CARDS), key=blocked.__getitem__)
    if blocked[crowded] > CONTESTED:
        yield phrase("fundstuecke.why.wanted", seats=stronger, n=len(stronger), card=crowded)


def _haul(before: Box, after: Box, seat: int, moves: Sequence[int]) -> Iterator[Phrase]:
    old: State = unpack(before)
    new: State = unpack(after)
    for order in [move - DELIVER for move in moves if DELIVER <= move < DONE]:
        yield phrase("fundstuecke.why.delivers", order=order + 1, n=int(old.points[order]))
    gains = [rules.score(after[0], s) - rules.score(before[0], s) for s in range(old.players)]
    yield phrase("fundstuecke.why.gains", n=gains[seat])
    leader = max(range(old.players), key=lambda other: rules.score(before[0], other))
    if leader != seat and gains[leader] < 0:
        yield phrase("fundstuecke.why.robs_leader", other=leader, n=-gains[leader])
    orders = new.open_orders[: new.open_count].tolist()
    nearest = [(rules.goods_lacking(after[0], seat, o), -int(new.points[o]), o) for o in orders]
    lacking, points, order = min(nearest, default=(-1, 0, 0))
    if lacking == 0:
        yield phrase("fundstuecke.why.undelivered", order=order + 1, n=-points)
    elif old.orders_left and 0 < lacking <= 2:
        yield phrase("fundstuecke.why.short", order=order + 1, n=lacking)
    elif old.orders_left and new.stocks[seat, CAMERA] > old.stocks[seat, CAMERA]:
        yield phrase("fundstuecke.why.camera")
