from types import SimpleNamespace

from bricabrac.coach.themes import LEAST_GAMES, losses_by_theme, weakness_in


def games(*losses):
    return [{"sets": loss, "tidy": 0.05} for loss in losses]


def test_a_loss_is_split_among_the_broken_rules_or_else_goes_to_its_reasons_theme():
    verdicts = [
        SimpleNamespace(loss=loss, theme=theme, broken=broken)
        for loss, theme, broken in [
            (0.2, "trade", ["sets", "tidy"]),
            (0.3, "sets", []),
            (0.4, None, []),
            (0, "queue", []),
        ]
    ]
    assert losses_by_theme(verdicts) == {"sets": 0.4, "tidy": 0.1}


def test_no_theme_is_named_from_few_games_or_from_one_blunder():
    assert weakness_in(games(*[0.3] * LEAST_GAMES)).theme == "sets"
    assert weakness_in(games(*[0.3] * (LEAST_GAMES - 1))) is None
    assert weakness_in(games(0.9, *[0] * 9)) is None
    assert weakness_in([{}] * 20) is None
    assert weakness_in([{"sets": 0.2}, {"sets": 0.1}] * 5).loss == 0.15


def test_a_trend_is_named_only_if_the_halves_clearly_differ():
    high, low = [0.5, 0.4] * 3, [0.1, 0.2] * 3
    better = weakness_in(games(*high, *low))
    assert (better.trend, better.earlier, better.later) == ("better", 0.45, 0.15)
    assert weakness_in(games(*low, *high)).trend == "worse"
    assert weakness_in(games(*[0.6, 0.2] * 3, *[0.5, 0.1] * 3)).trend == "unclear"


def test_a_second_theme_is_named_unless_it_is_clearly_behind():
    assert weakness_in(games(*[0.2, 0] * 4)).close == "tidy"
    assert weakness_in(games(*[0.2, 0.3] * 4)).close is None
