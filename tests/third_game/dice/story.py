from bricabrac.text.phrases import phrase
from dice.rules import ROLL, TRADE


def narrate(before, after, seat, move):
    if move < ROLL:
        gain = int(after.points[seat] - before.points[seat])
        yield phrase("dice.trade" if move == TRADE else "dice.keep", seat=seat, n=gain)


def refuse(s, seat, move):
    return phrase("dice.not_rolled", n=s.die)


def break_down(s, seat, story):
    return {"points": int(s.points[seat])}
