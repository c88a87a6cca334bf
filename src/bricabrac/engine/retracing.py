"""Rebuilding a `View` from the JSON that a server sends."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from bricabrac.engine import kernel
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.kernel import rules
from bricabrac.engine.match import Match
from bricabrac.engine.scratch import new_scratch
from bricabrac.engine.steps import CHANCE, EVERYONE, SEAT_SHIFT, seat_and_move
from bricabrac.engine.view import View
from bricabrac.errors import BricabracError
from bricabrac.jit import Box, Ints, clone, compiled


def view_from(book: Rulebook, facts: Mapping[str, Any]) -> View:
    blank, steps = Match(book, book.edition.resolve(facts["edition"]), facts["players"]), []
    for line in facts["log"]:
        actor, _, move = line.partition(" ")
        seat = CHANCE if actor == "*" else blank.check_seat(int(actor))
        steps.append(book.notation.codes[move] | seat << SEAT_SHIFT)
    state, log = clone(blank.state), np.array(steps, np.int16)
    followed = follow_redacted(state, new_scratch(), log)
    view = blank.at(state, log[:followed]).view(facts["seat"])
    if any(facts.get(key, value) != value for key, value in view.to_dict().items()):
        raise BricabracError("the server's view does not fit the rules here. Use the same version.")
    return view


@compiled
def follow_redacted(box: Box, scratches: Box, steps: Ints) -> int:
    """Replay a redacted log, with any possible step in place of each secret one.

    The choice does not matter, since what the seat knows does not depend on it. Each step is
    rewritten with its witness. Returns how many steps were replayed before one came out of turn.
    """
    s, scratch = box[0], scratches[0]
    for at in range(len(steps)):
        seat, move = seat_and_move(steps[at])
        if not rules.actors(s) >> seat & 1:
            return at
        if seat == CHANCE:
            rules.list_draws(s, scratch)
        else:
            rules.list_moves(s, seat, scratch)
        for i in range(scratch.count):
            option = scratch.moves[i]
            if rules.witness(s, seat, option) != EVERYONE and rules.redact(s, option) == move:
                move = option
                break
        steps[at] = kernel.take_step(s, seat, move)
    return len(steps)
