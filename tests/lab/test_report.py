import html
import re

from bricabrac import lab
from bricabrac.games.registry import GAMES
from bricabrac.lab import trial
from bricabrac.lab.changes import figures, largest_changes
from bricabrac.text.phrases import say


def report_of(results, tmp_path):
    """Its sections, as text."""
    results.write_report(tmp_path / "report.html")
    sections = re.findall(
        "<section.*?</section>", (tmp_path / "report.html").read_text("utf-8"), re.S
    )
    return [" ".join(html.unescape(re.sub("<.*?>", " ", text)).split()) for text in sections]


def test_a_report_leads_with_each_editions_largest_changes(tmp_path):
    five = {"base": "standard", "name": "five", "hand_size": 5}
    results = lab.simulate(
        "klunker", ["normal"] * 4, 1000, ["standard", "1999", five, "standard"], 1
    )
    old, small, same, *plots = report_of(results, tmp_path)
    was, now = (
        row["value"]
        for row in results.measures()
        if row["label"] == "from a rival"
        if row["edition"] in results.editions[:2]
    )
    assert f"windows sold in a game rises from {was:.1f} to {now:.1f}." in old
    assert len(re.findall("rises|falls", old)) == 3
    assert "only with an empty window" in old
    assert re.search("changes The number of rounds in a game rises.*hand: 5 instead of 6", small)
    assert "Nothing that shows" in same
    assert "Skill counts about as much as before" in same
    assert plots[0].startswith("Purchases")
    assert not [plot for plot in plots if "normal (" in plot or plot.startswith("Wins by bot")]
    assert [plot for plot in plots if plot.startswith("Skill against luck")]


def test_equal_bots_are_merged(tmp_path):
    results = lab.simulate("fundstuecke", ["normal", "easy", "normal"], 300, seed=1)
    first, _, second = (bot["win_rate"] for bot in results.to_dict()["bots"])
    assert f"normal × 2 wins {(first + second) / 2:.1%} each" in report_of(results, tmp_path)[0]


def test_every_change_can_be_worded(game):
    results = lab.simulate(game, ["normal", "easy", "easy"], 3)
    topics = results.job.topics(results.job.editions[0])
    subjects = [say(ratio.subject) for topic in topics for ratio in topic.ratios if ratio.subject]
    assert len(set(subjects)) == len(subjects) > 20
    assert largest_changes(results, "standard") == []


def test_figures_are_rounded_only_as_far_as_they_differ():
    assert figures(4.29, 7.99, is_share=False) == [4.3, 8.0]
    assert figures(5.21, 5.24, is_share=False) == [5.21, 5.24]
    assert [*map(say, figures(0.172, 0.174, is_share=True))] == ["17.2%", "17.4%"]


def test_a_game_of_pure_luck_is_told_as_such():
    book = GAMES["fundstuecke"]
    worthless = {"values": dict.fromkeys(book.edition.built_in("standard").values, 0)}
    orders = {"orders": [{"goods": ["couch"], "points": 0}]}
    rules = book.edition.resolve({"base": "standard"} | worthless | orders)
    skill = say(trial.try_out(book, book.edition.built_in("standard"), rules, 4)["skill"])
    assert skill.startswith("Luck counts for more: a careful bot wins 25% ")


def test_a_trial_stops_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(trial, "SECONDS", 0)
    book = GAMES["klunker"]
    found = trial.try_out(book, *map(book.edition.built_in, ["standard", "1999"]), 4)
    assert (found["games"], found["enough"], found["changes"]) == (4, False, [])
