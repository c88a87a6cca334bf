"""What a step of Fundstücke did, and why a move is refused."""

from collections.abc import Iterator, Sequence

from bricabrac.games.fundstuecke.state import (
    DELIVER,
    DONE,
    DRAWING_TOKENS,
    GOOD,
    GOOD_NAMES,
    GOODS,
    LOADING,
    OPEN,
    ORDER,
    PICK,
    PICKS,
    STEAL,
    STEALING,
    TAKE,
    THIEF,
    TOKEN,
    State,
)
from bricabrac.text.phrases import Phrase, phrase, pile


def narrate(before: State, after: State, seat: int, move: int) -> Iterator[Phrase]:
    if move >= GOOD:
        yield phrase("fundstuecke.goods", items={GOOD_NAMES[move - GOOD]: 1})
    elif move >= ORDER:
        order = move - ORDER
        wants, points = pile(GOOD_NAMES, after.wants[order]), int(after.points[order])
        yield phrase("fundstuecke.order", order=order + 1, items=wants, n=points)
        if not after.orders_left:
            yield phrase("fundstuecke.last_round")
    elif move >= TOKEN:
        yield phrase("fundstuecke.token", seat=before.turn, token=move - TOKEN + 1)
    elif move == DONE:
        yield phrase("fundstuecke.done", seat=seat)
    elif move >= DELIVER:
        order, spent = move - DELIVER, before.stocks[seat] - after.stocks[seat]
        points = int(after.earned[seat] - before.earned[seat])
        yield phrase(
            "fundstuecke.deliver",
            seat=seat,
            order=order + 1,
            items=pile(GOOD_NAMES, spent),
            n=points,
            gain=points - int(spent.astype(int) @ after.values),
        )
    elif move >= TAKE:
        yield phrase("fundstuecke.take", seat=seat, items={GOOD_NAMES[move - TAKE]: 1})
    elif move >= STEAL:
        victim, good = divmod(move - STEAL, GOODS)
        yield phrase("fundstuecke.steal", seat=seat, other=victim, items={GOOD_NAMES[good]: 1})
    elif after.phase != PICKS:
        yield from _reveal(before, after)
    if after.round > before.round or before.phase == DRAWING_TOKENS != after.phase:
        yield phrase("fundstuecke.round", round=after.round)


def _reveal(before: State, after: State) -> Iterator[Phrase]:
    seats = range(after.players)
    picks = after.picks[: after.players].tolist()
    yield phrase("fundstuecke.reveal", picks=picks)
    for card, driver in enumerate(after.drivers.tolist()):
        if home := [seat for seat in seats if picks[seat] == card and seat != driver]:
            old, new = int(before.tokens[driver]), int(after.tokens[driver])
            other = before.tokens.tolist().index(new)
            yield phrase("fundstuecke.tie", card=card, seat=driver, seats=home, n=len(home))
            yield phrase("fundstuecke.swap", seat=driver, other=other, old=old, new=new)


def break_down(s: State, seat: int, story: Sequence[Phrase]) -> dict[str, int]:
    return {"orders": int(s.earned[seat]), "goods": int(s.stocks[seat].astype(int) @ s.values)}


def refuse(s: State, seat: int, move: int) -> Phrase:
    if s.phase == PICKS:
        return phrase(
            "fundstuecke.thief_rests" if move == PICK + THIEF else "fundstuecke.only_picks"
        )
    if move < STEAL:
        return phrase("fundstuecke.picks_over")
    if move < TAKE:
        return _refuse_theft(s, seat, *divmod(move - STEAL, GOODS))
    if move < DELIVER:
        if s.phase == STEALING:
            return phrase("fundstuecke.thief_loads_nothing")
        if not s.room:
            return phrase("fundstuecke.full")
        return phrase("fundstuecke.not_in_pile", item=GOOD_NAMES[move - TAKE])
    order = move - DELIVER
    if move != DONE and (order >= s.order_count or s.holders[order] != OPEN):
        return phrase("fundstuecke.not_open", order=order + 1)
    if s.phase == LOADING and s.room and s.pile_size:
        return phrase("fundstuecke.load_first", n=min(s.room, s.pile_size))
    missing = pile(GOOD_NAMES, s.wants[order] - s.stocks[seat])
    return phrase("fundstuecke.goods_missing", order=order + 1, items=missing)


def _refuse_theft(s: State, seat: int, victim: int, good: int) -> Phrase:
    if s.phase != STEALING:
        return phrase("fundstuecke.only_thief")
    if victim >= s.players:
        return phrase("refuse.no_seat", number=victim)
    if victim == seat:
        return phrase("fundstuecke.own_stock")
    if not s.room:
        return phrase("fundstuecke.thief_has_share")
    if not s.stocks[victim, good]:
        return phrase("fundstuecke.not_in_stock", other=victim, item=GOOD_NAMES[good])
    return phrase("fundstuecke.stayed_home", other=victim)
