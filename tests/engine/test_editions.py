import pytest

import bricabrac

CLEAN = """game = "klunker"
name = "Für uns"
base = "1999"
always_full_price = ["ring"]
[cards]
stud = 0
"""


def edition_in(tmp_path, data, game="klunker"):
    (tmp_path / "mine.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return bricabrac.new_game(game, 3, tmp_path / "mine.toml").record()["edition"]


def test_tables_merge_and_lists_replace(tmp_path):
    edition = edition_in(tmp_path, CLEAN)
    assert (edition["cards"]["stud"], edition["cards"]["ring"]) == (0, 14)
    assert (edition["always_full_price"], edition["stock"]) == (["ring"], "when_empty")
    assert edition_in(tmp_path, 'base = "1999"')["name"] == "custom"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace(" = ", "\xa0= ").encode("cp1252"),
        CLEAN.replace('"ring"', '" Ring "').replace("stud", "STUD").replace("klunker", "Klunker "),
    ],
    ids=["mark", "crlf", "utf-16", "unmarked", "ansi", "case"],
)
def test_what_people_type_reads_as_the_clean_file(tmp_path, data):
    assert edition_in(tmp_path, data) == edition_in(tmp_path, CLEAN)


def test_dots_in_comments_and_names_are_no_keys(tmp_path):
    dots = ", " + "a . " * 6 + "b." * 12 + "c"
    text = f'base = "1999" # so{dots}\n# {dots}\nname = "{dots}"\n'
    assert edition_in(tmp_path, text)["name"] == dots


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("klunker", "hand_sise = 5", "Did you mean 'hand_size'"),
        ("klunker", "hand_size = 11", "hand_size: .* 1 to 10"),
        ("klunker", "hand_size = true", "hand_size"),
        ("klunker", "hand_size = ", "line 2"),
        ("klunker", "hand_size = 5,", "line 2, 'hand_size = 5,': remove the comma"),
        ("klunker", "hand_size = 5 cards # a, b", "remove 'cards'"),
        ("klunker", "stock = when_empty", "line 2.*'stock = when_empty'. Text needs"),
        ("klunker", "payouts = [4, 3,", "at the end, in line 2"),
        ("klunker", "name = “mine”", "straight"),
        pytest.param("klunker", '"a".' * 15_000 + "b = 1", "nested", id="quoted"),
        pytest.param("klunker", "x = {" + "a . " * 9000 + "b = 1}", "nested", id="inline"),
        pytest.param("klunker", "x = " + '"\\' * 30_000, "not valid TOML", id="unclosed"),
        ("klunker", "payouts = [4, 3]", "payouts: must have 4"),
        ("klunker", 'stock = "when_empty"', "for ever"),
        ("klunker", "[cards]\nrign = 3", "Did you mean 'ring'"),
        ("klunker", "[cards]\nring = 3\nRing = 4", "twice"),
        ("klunker", 'game = "fundstuecke"', "not for klunker"),
        (
            "klunker",
            "hand_size = 10\nstarting_money = 5\nmax_players = 6\ncards.ring = 0",
            "too few",
        ),
        pytest.param("klunker", "x = " + "[" * 9000, "nested", id="deep"),
        pytest.param("klunker", "a." * 20_000 + "b = 1", "nested", id="dotted"),
        pytest.param("klunker", "#" * 70_000, "64 KB", id="large"),
        ("fundstuecke", 'orders = [{goods = ["clok"], points = 1}]', r"orders\[1\].*'clock'"),
        ("fundstuecke", "orders = []", "1 to 60"),
    ],
)
def test_a_bad_edition_names_the_file_and_the_cause(tmp_path, game, text, cause):
    with pytest.raises(bricabrac.EditionError, match=rf"mine\.toml: .*{cause}"):
        edition_in(tmp_path, f'base = "standard"\n{text}\n', game)
