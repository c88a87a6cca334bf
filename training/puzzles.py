"""Find puzzles for a game, and add them to its `coach/puzzles.jsonl`.

    python -m training.puzzles klunker --games 1000

Existing puzzles stay, because people have links to them, unless `--recheck` finds them wrong. The
seeds are from 2**42 up, which no benchmark uses.
"""

import argparse
import hashlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bricabrac import make_bot, new_game
from bricabrac.bots.analysis import result_of, seat_to_move, standard_error
from bricabrac.bots.players import whole_turn
from bricabrac.bots.search_state import MAX_TURNS
from bricabrac.coach.decisions import Decision, decisions_of
from bricabrac.coach.puzzles import EDITION, LEVELS, Contrast, Puzzle, contrast, file_of, puzzles_of
from bricabrac.coach.search import CoachSearch, coach_of
from bricabrac.coach.verdicts import CLOSE_LOOK, CONFIDENCE, LEAST_LOSS, SHARE_OF_A_HINT
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.game import match_of
from bricabrac.engine.match import Match
from bricabrac.engine.turn import Breaks, Turn
from bricabrac.engine.view import Sight
from bricabrac.games.registry import find_game
from bricabrac.jit import Floats

FIRST_SEED = 2**42
EACH, EACH_RULE = 6, 8  # the most puzzles for each theme and level, and for each rule of thumb
PLAYERS, BOTS = (3, 4, 4), ("expert:1", "normal", "expert:1", "expert:1")
# A bot is asked GUESSES times. A position is no puzzle unless `easy` errs in at least LEAST_WRONG
# of its guesses.
GUESSES, LEAST_WRONG = 24, 0.25
# The first search's budget, and the lead in win chance that it must find for the best turn.
GLANCE, LEAST_LEAD = 4000, 0.035
SEARCHES = 8  # a puzzle is checked by this many searches, each with the effort of a hint

Moves = list[str]


class Shelf(NamedTuple):
    theme: str
    level: int | None  # None for puzzles that the theme's rule of thumb decides


def shelf_of(puzzle: Puzzle) -> Shelf:
    return Shelf(puzzle.theme, None if puzzle.by_rule else puzzle.level)


def decisions(book: Rulebook, seed: int) -> Iterator[Decision]:
    game = new_game(book.name, PLAYERS[seed % len(PLAYERS)], EDITION, seed)
    bots = [make_bot(level, seed + seat) for seat, level in enumerate(BOTS)]
    while not game.is_over:
        seat = game.to_move[0]
        game.play(seat, bots[seat].choose(game.view(seat)))
    match = match_of(game)
    for seat in range(len(match.names)):
        yield from decisions_of(match, seat)


def every_turn(sight: Sight) -> list[Moves] | None:
    """One legal turn for each possible result, or None if there are more than a search holds."""
    seat, seen, turns = seat_to_move(sight), set(), []
    started: list[tuple[Match, Moves]] = [(Match.of_sight(sight), [])]
    for match, first in started:
        for move, code in match.legal_of(seat).items():
            moves, ends = [*first, move], match.ends_turn(code)
            if (result := (ends, result_of(sight, moves))) in seen:
                continue
            seen.add(result)
            if ends:
                turns.append(moves)
            else:
                started.append((match.copy(), moves))
                started[-1][0].step(seat, code)
        if len(turns) >= MAX_TURNS:
            return None
    return turns


def guesses(sight: Sight, level: str, count: int = GUESSES) -> list[tuple[Moves, float]]:
    """A bot's turns and how often it makes each, the likeliest first."""
    bot = make_bot(level, 0)
    made = [whole_turn(sight, bot) for _ in range(count)]
    results = [result_of(sight, moves) for moves in made]
    return [(made[results.index(r)], n / count) for r, n in Counter(results).most_common()]


def level_of(sight: Sight, best: Moves) -> int:
    """A puzzle's level: 1 if `normal` finds the best turn, 2 if `expert`'s policy does, else 3."""
    for level, bot in zip(LEVELS, ("normal", "expert:1"), strict=False):
        usual, _ = guesses(sight, bot, GUESSES if Match.of_sight(sight).is_sealed else 1)[0]
        if result_of(sight, usual) == result_of(sight, best):
            return level
    return LEVELS[-1]


def leads(search: CoachSearch, best: Moves, other: Moves, share: float) -> Floats:
    chances = search.chances(search.pair(search.add(best), search.add(other), share))
    return np.asarray(chances[0] - chances[1])


def least_of(gains: Floats) -> float:
    return float(gains.mean()) - CONFIDENCE * standard_error(gains)


def check(sight: Sight, best: Moves, tempting: Moves, turns: list[Moves]) -> Contrast | None:
    """The puzzle's solution, or None if the long searches do not bear it out.

    Each search must choose `best` and name the same theme. Together they must show that every other
    turn clearly loses.
    """
    others = [moves for moves in turns if result_of(sight, moves) != result_of(sight, best)]
    found: dict[int, list[Floats]] = {place: [] for place in range(len(others))}
    told = []
    for seed in range(1, SEARCHES + 1):
        search = CoachSearch(sight, None, seed)
        if search.ranking[0] != search.add(best):
            return None
        told.append(contrast(search, best, tempting, 0.25))
        for place in list(found):
            found[place].append(leads(search, best, others[place], 0.25 / len(found) ** 0.5))
            gains = np.concatenate(found[place])
            if gains.mean() < LEAST_LOSS:
                return None
            if least_of(gains) > 3 * LEAST_LOSS:
                del found[place]
    if any(least_of(np.concatenate(gains)) < LEAST_LOSS for gains in found.values()):
        return None
    return told[0] if len({each.theme for each in told}) == 1 and told[0].theme else None


def shelf_for(sight: Sight, found: Contrast, level: int, counts: Counter[Shelf]) -> Shelf | None:
    """The shelf for a puzzle, or None if that shelf is full or no theme fits.

    If only the tempting turn breaks a rule of thumb, the shelf is that rule's. Otherwise it is the
    shelf of the reason's theme. A puzzle is never listed under a theme whose rule its best turn
    breaks.
    """
    rules = coach_of(sight.book).THEMES
    best, tempting = (Turn(sight, turn.moves) for turn in (found.best, found.other))
    kept = [theme for theme, breaks in rules.items() if not breaks(best)]
    if deciding := [Shelf(theme, None) for theme in kept if rules[theme](tempting)]:
        emptiest = min(deciding, key=counts.__getitem__)
        return emptiest if counts[emptiest] < EACH_RULE else None
    shelves = (Shelf(theme, level) for theme in kept if theme == found.theme)
    return next((shelf for shelf in shelves if counts[shelf] < EACH), None)


def puzzle_at(decision: Decision, counts: Counter[Shelf], rule: Breaks | None) -> Puzzle | None:
    """The puzzle at a decision, or None if it makes no good puzzle. The cheap tests come first."""
    before = decision.before
    sight = before.sight(decision.seat)
    beginners = guesses(sight, "easy")
    if rule and sum(odds for moves, odds in beginners if rule(Turn(sight, moves))) < LEAST_WRONG:
        return None
    if (turns := every_turn(sight)) is None or len(turns) < 2:
        return None
    search = CoachSearch(sight, GLANCE, 0)
    best, second = (search.turns[turn] for turn in search.ranking[:2])
    wrong = [each for each in beginners if result_of(sight, each[0]) != result_of(sight, best)]
    if sum(odds for _, odds in wrong) < LEAST_WRONG:
        return None
    if leads(search, best, second, 0.3).mean() < LEAST_LEAD:
        return None
    tempting, level = wrong[0][0], level_of(sight, best)
    if not shelf_for(sight, contrast(search, best, tempting, 0.6), level, counts):
        return None
    # The search that judges a player's wrong turn.
    search = CoachSearch(sight, None, 0, SHARE_OF_A_HINT)
    first, second = (search.turns[turn] for turn in search.ranking[:2])
    if (
        search.add(first) != search.add(best)
        or least_of(leads(search, best, second, CLOSE_LOOK)) < 0
    ):
        return None
    if not shelf_for(sight, contrast(search, best, tempting, CLOSE_LOOK), level, counts):
        return None
    solution = check(sight, best, tempting, turns)
    if not solution or not (shelf := shelf_for(sight, solution, level, counts)):
        return None
    log = ",".join(before.log)
    return Puzzle(
        id=hashlib.sha256(f"{decision.seat} {log}".encode()).hexdigest()[:6],
        theme=shelf.theme,
        level=level,
        by_rule=shelf.level is None,
        players=len(before.names),
        seat=decision.seat,
        solution=solution,
        log=log,
    )


def rechecked(book: Rulebook, puzzle: Puzzle) -> Puzzle | None:
    """A puzzle with its solution and level renewed by the present coach.

    None if a new search does not find the solution clearly best, or finds no clear cause.
    """
    sight, old = puzzle.lay_out(book).sight(puzzle.seat), puzzle.solution
    search, best, tempting = CoachSearch(sight, None, 1), old.best.moves, old.other.moves
    first, second = (search.turns[turn] for turn in search.ranking[:2])
    if search.add(first) != search.add(best) or any(
        leads(search, best, other, 1).mean() < LEAST_LOSS for other in (second, tempting)
    ):
        return None
    new, level = contrast(search, best, tempting, 1), level_of(sight, best)
    if not new.theme:
        return None
    shelf = shelf_for(sight, new, level, Counter()) or shelf_of(puzzle)
    theme = puzzle.theme if puzzle.by_rule else shelf.theme
    return puzzle.model_copy(update={"solution": new, "theme": theme, "level": level})


def save(book: Rulebook, puzzles: list[Puzzle]) -> None:
    def place(puzzle: Puzzle) -> tuple[int, bool, int, float]:
        lead = puzzle.solution.best.win_chance - puzzle.solution.other.win_chance
        return (
            list(coach_of(book).THEMES).index(puzzle.theme),
            not puzzle.by_rule,
            puzzle.level,
            -lead,
        )

    lines = [f"{puzzle.model_dump_json()}\n" for puzzle in sorted(puzzles, key=place)]
    file_of(book).write_text("".join(lines), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=1000, help="how many games to look through")
    parser.add_argument(
        "--skip", type=int, default=0, help="skip this many games, which an earlier run saw"
    )
    parser.add_argument("--rule", help="look only where a beginner breaks this theme's rule")
    parser.add_argument(
        "--recheck", action="store_true", help="first check the stored puzzles again"
    )
    args = parser.parse_args()
    book = find_game(args.game)
    puzzles, rule = dict(puzzles_of(book)), args.rule and coach_of(book).THEMES[args.rule]
    if args.recheck:
        kept = {id: new for id, old in puzzles.items() if (new := rechecked(book, old))}
        print(f"{len(kept)} of {len(puzzles)} puzzles still hold", flush=True)
        save(book, list((puzzles := kept).values()))
    for number in range(args.skip, args.skip + args.games):
        rounds = set()  # one puzzle a round, since a second would be much the same
        for decision in decisions(book, FIRST_SEED + number):
            now = decision.before.state["round"].item()
            counts = Counter(map(shelf_of, puzzles.values()))
            if now not in rounds and (puzzle := puzzle_at(decision, counts, rule)):
                rounds.add(now)
                puzzles.setdefault(puzzle.id, puzzle)
                save(book, list(puzzles.values()))
                print(f"game {number}: {len(puzzles)}, {shelf_of(puzzle)}", flush=True)


if __name__ == "__main__":
    main()
