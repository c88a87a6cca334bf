"""The measures that every game has. Their counters are numbered after the game's own."""

from collections.abc import Sequence

from bricabrac.engine.contract import Ratio, Topic
from bricabrac.engine.measures import COUNTERS
from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.lab.entrants import Entrant, equals_among, labels_of
from bricabrac.text.phrases import phrase

GAMES, WHOLE_WINS, ROUNDS, DECISIONS, TIES, WINNING_SCORE, MARGIN = range(COUNTERS, COUNTERS + 7)
# Each of these starts a row of counters, by bot, seat or kind. A kind is a group of equal bots.
BOT_WINS, BOT_SCORES, SEAT_WINS, KIND_WINS, KIND_SCORES, KIND_GAMES, KIND_WHOLE_WINS = (
    MARGIN + 1 + row * MAX_SEATS for row in range(7)
)
ALL_COUNTERS = KIND_WHOLE_WINS + MAX_SEATS
BY_BOT, BY_SEAT, SCORES = "Wins by bot", "Wins by seat", "Scores"


def kind_labels(entrants: Sequence[Entrant]) -> list[str]:
    return [
        f"{entrants[equals[0]].name}{f' × {len(equals)}' if equals[1:] else ''}"
        for equals in equals_among(entrants)
    ]


def of_any_game(entrants: Sequence[Entrant]) -> list[Topic]:
    """The topics of every game. Each bot has a row, and groups of equal bots have further rows."""
    labels, seats = labels_of(entrants), range(len(entrants))
    wins = [Ratio(label, BOT_WINS + bot, WHOLE_WINS) for bot, label in enumerate(labels)]
    scores = [
        *(Ratio(label, BOT_SCORES + bot, GAMES) for bot, label in enumerate(labels)),
        Ratio("the winner", WINNING_SCORE, GAMES, phrase("measure.winning_score")),
        Ratio("the winner's lead", MARGIN, GAMES, phrase("measure.lead")),
    ]
    kinds = equals_among(entrants)
    for kind, (equals, label) in enumerate(zip(kinds, kind_labels(entrants), strict=True)):
        subject = phrase("measure.bot_wins", name=entrants[equals[0]].name)
        if len(equals) == 1:
            wins[equals[0]] = wins[equals[0]]._replace(subject=subject)
            continue
        scores.append(Ratio(label, KIND_SCORES + kind, KIND_GAMES + kind))
        if kinds[1:]:
            wins.append(Ratio(label, KIND_WINS + kind, KIND_WHOLE_WINS + kind, subject))
    return [
        Topic(
            BY_BOT,
            "How often each bot wins. They take turns in the seats, and a tie splits the win.",
            True,
            wins,
            has_par=True,
        ),
        Topic(
            BY_SEAT,
            "Seat 0 starts. In a fair game every seat wins equally often.",
            True,
            [
                Ratio(f"seat {s}", SEAT_WINS + s, WHOLE_WINS, phrase("measure.seat_wins", n=s + 1))
                for s in seats
            ],
            has_par=True,
        ),
        Topic(
            SCORES,
            "Mean final scores, and how far the winner is ahead of the second.",
            False,
            scores,
        ),
        Topic(
            "Game length",
            "The mean number of rounds.",
            False,
            [Ratio("rounds", ROUNDS, GAMES, phrase("measure.rounds"))],
        ),
        Topic(
            "Ties",
            "The share of games whose win is shared.",
            True,
            [Ratio("shared wins", TIES, GAMES, phrase("measure.ties"))],
        ),
    ]
