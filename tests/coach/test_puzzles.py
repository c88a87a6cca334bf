"""The puzzles and rules of thumb that are shipped, and the scripts that make them."""

from collections import Counter

import pytest

from bricabrac.bots.analysis import result_of
from bricabrac.coach.practice import attempt
from bricabrac.coach.puzzles import LEVELS, puzzles_of
from bricabrac.coach.search import CoachSearch
from bricabrac.coach.strategy import strategy_of
from bricabrac.engine.game import match_of
from bricabrac.engine.turn import Turn
from bricabrac.games.registry import find_game
from bricabrac.text.phrases import catalogue, say
from tests.support.games import scripted
from training import puzzles as finder
from training.strategy import measure


def sight_in(book, puzzle):
    return puzzle.lay_out(book).sight(puzzle.seat)


def lead(puzzle):
    return puzzle.solution.best.win_chance - puzzle.solution.other.win_chance


def test_every_puzzle_can_be_played_and_agrees_with_its_rule(game):
    book = find_game(game)
    puzzles = puzzles_of(book).values()
    for puzzle in puzzles:
        before, solution = puzzle.lay_out(book), puzzle.solution
        sight, turns = before.sight(puzzle.seat), (solution.best.moves, solution.other.moves)
        assert all(attempt(before, puzzle.seat, moves).played == moves for moves in turns)
        assert solution.best.win_chance > solution.other.win_chance
        assert solution.theme in book.coach.THEMES
        assert "{" not in say(solution.reason, before.names)
        broken = [book.coach.THEMES[puzzle.theme](Turn(sight, moves)) for moves in turns]
        assert broken == [False, puzzle.by_rule]
    assert len(puzzles) >= 100
    assert {puzzle.level for puzzle in puzzles} == set(LEVELS)


def test_each_theme_has_a_rule_that_helps_and_puzzles_that_show_it(game):
    book = find_game(game)
    strategy, themes = strategy_of(book), sorted(book.coach.THEMES)
    assert sorted(rule.theme for rule in strategy.rules) == themes
    assert 5 <= len(themes) <= 8
    shown = Counter(puzzle.theme for puzzle in puzzles_of(book).values() if puzzle.by_rule)
    for rule in strategy.rules:
        assert rule.wins - 2 * rule.error > strategy.par
        assert shown[rule.theme] >= 3
        keys = {f"{game}.theme.{rule.theme}{part}" for part in ("", ".check", ".title", ".rule")}
        assert keys <= catalogue().keys()


@pytest.mark.thorough
def test_a_new_search_finds_the_solutions(game):
    book = find_game(game)
    found = []
    for puzzle in puzzles_of(book).values():
        search = CoachSearch(sight_in(book, puzzle), None, 99, 0.35)
        found.append(search.ranking[0] == search.add(puzzle.solution.best.moves))
    assert sum(found) >= 0.95 * len(found)


def test_the_finder_tries_each_turn_once():
    lines = ["* bank stud"] * 2 + ["* deal ring"] * 4 + ["* deal tiara"] * 8
    sight = match_of(scripted("klunker", 2, lines)).sight(0)
    turns = finder.every_turn(sight)
    assert len(turns) == len({result_of(sight, moves) for moves in turns}) == 5 * 3 - 1


def test_the_finders_check_takes_the_best_turn_alone(game, monkeypatch):
    monkeypatch.setattr(finder, "SEARCHES", 1)
    book = find_game(game)
    puzzle = max(puzzles_of(book).values(), key=lead)
    sight = sight_in(book, puzzle)
    best, other = puzzle.solution.best.moves, puzzle.solution.other.moves
    assert finder.check(sight, best, other, [best, other]).best.moves == best
    assert finder.check(sight, other, best, [best, other]) is None


def test_a_recheck_drops_a_puzzle_whose_solution_is_not_the_best(game):
    book = find_game(game)
    puzzle = max(puzzles_of(book).values(), key=lead)
    best, other = puzzle.solution.best, puzzle.solution.other
    swapped = puzzle.solution.model_copy(update={"best": other, "other": best})
    assert finder.rechecked(book, puzzle).solution.best.moves == best.moves
    assert finder.rechecked(book, puzzle.model_copy(update={"solution": swapped})) is None


def test_a_bad_rule_is_measured_as_bad(monkeypatch):
    rules = {"never keep": lambda turn: bool(turn.objects_of("keep")), "any": lambda _: False}
    monkeypatch.setattr(find_game("klunker").coach, "THEMES", rules)
    harmless, bad = measure("klunker", 20).rules
    assert (harmless.theme, harmless.wins, harmless.error) == ("any", 0.25, 0)
    assert bad.wins < 0.1
