"""There is nothing to infer: the only secrets are picks, and the search finds mixes for those."""

from bricabrac.engine.scratch import Scratch
from bricabrac.games.fundstuecke.bot.heuristic import Weights
from bricabrac.games.fundstuecke.bot.worlds import imagine as imagine_blindly
from bricabrac.games.fundstuecke.expert.describing import FundstueckeInputs
from bricabrac.games.fundstuecke.state import State
from bricabrac.jit import Floats, Ints, Records, compiled


@compiled
def imagine(
    known: State, steps: Ints, scratch: Scratch, worlds: Records, weights: Weights,
    inputs: FundstueckeInputs, guess: Floats, reading: bool,
) -> None:  # fmt: skip
    imagine_blindly(known, inputs.seats[0], steps, scratch, worlds, weights, False)
