import re

import pytest

import bricabrac
from bricabrac.formats.problems import problems_in
from bricabrac.games.fundstuecke.edition import FundstueckeEdition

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
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        CLEAN.replace(" = ", "\xa0= ").encode("cp1252"),
        CLEAN.replace('"ring"', '" Ring "').replace("stud", "STUD").replace("klunker", "Klunker "),
    ],
    ids=["mark", "crlf", "utf-16", "big-endian", "ansi", "case"],
)
def test_what_people_type_reads_as_the_clean_file(tmp_path, data):
    assert edition_in(tmp_path, data) == edition_in(tmp_path, CLEAN)


@pytest.mark.parametrize("name", ["Jörg\uff2bim", "ЖZoë", "Ã\u200b", "Jörg ß€é"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_rare_letters_are_not_taken_for_another_encoding(tmp_path, name, encoding):
    assert edition_in(tmp_path, f'name = "{name}"\nbase = "1999"'.encode(encoding))["name"] == name


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (rb"{\rtf1\ansi\f0 hand_size = 5}", "rich text .* Save it as plain text"),
        (CLEAN.encode("utf-16-be"), "not plain text. Save it as text in UTF-8"),
        (b"\x89PNG\r\n\x1a\n\x81\x8d", "not plain text"),
    ],
    ids=["rtf", "unmarked", "picture"],
)
def test_a_file_that_is_not_plain_text_says_how_to_save_it(tmp_path, data, cause):
    with pytest.raises(bricabrac.EditionError, match=cause):
        edition_in(tmp_path, data)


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
        ("klunker", 'hand_size = "5"', "remove the quotes"),
        ("klunker", "hand_size = ", "line 2"),
        ("klunker", "hand_size = 5,", "line 2, 'hand_size = 5,': remove the comma"),
        ("klunker", "hand_size = 5 cards # a, b", "remove 'cards'"),
        ("klunker", "stock = when_empty", "line 2.*'stock = when_empty': Text needs"),
        ("klunker", "payouts = [4, 3,", "at the end, in line 2"),
        ("klunker", "name = “mine”", "straight"),
        ("klunker", 'name = "mine”\nhand_size = 5', "line 2.*curly quote"),
        ("klunker", 'always_full_price = ["ring”, "stud”]', "line 2.*curly quote"),
        ("klunker", 'name = "Kim’s",', "remove the comma"),
        ("klunker", 'name = "mine', "line 2.*closing quote is missing"),
        ("klunker", "hand_size = 07", "line 2.*Remove the 0"),
        ("klunker", "payouts = [4, 03, 2, 1]", "line 2.*Remove the 0"),
        (
            "klunker",
            "[cards]\nstarting_money = 2",
            r"'starting_money' stands below \[cards\].*Move",
        ),
        ("fundstuecke", "[[orders]]\nname = 'x'", r"'name' stands below \[orders\]"),
        pytest.param("klunker", "hand_size = " + "9" * 6000, "100 digits", id="huge"),
        pytest.param("klunker", "game = 0x" + "f" * 6000, "100 digits", id="hexadecimal"),
        pytest.param("klunker", '"a".' * 15_000 + "b = 1", "nested", id="quoted"),
        pytest.param("klunker", "x = {" + "a . " * 9000 + "b = 1}", "nested", id="inline"),
        pytest.param("klunker", "x = " + '"\\' * 30_000, "not valid TOML", id="unclosed"),
        ("klunker", "hand_size = 5\nhand_size = 4", "line 3.*given before"),
        ("klunker", "payouts = [4 3]", "line 2.*a comma or a closing bracket"),
        ("klunker", "[cards]\nring = 3\nRinge = 4", "twice"),
        ("fundstuecke", "[bag]\nkamra = 3", "Did you mean 'kamera'"),
        ("fundstuecke", "[bag]\nfotoapparat = 3", "couch/sofa, chair/stuhl"),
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


@pytest.mark.parametrize(
    ("game", "german", "english"),
    [
        (
            "fundstuecke",
            'orders = [{goods = ["Sofa", "Stühle", "stuehle", "UHR"], points = 1}]\n'
            "values = {Stühle = 9}\n[bag]\nKameras = 0\nStühle = 2 # Stühle = 3",
            'orders = [{goods = ["couch", "chair", "chair", "clock"], points = 1}]\n'
            "values = {chair = 9}\n[bag]\ncamera = 0\nchair = 2",
        ),
        (
            "klunker",
            'always_full_price = ["Collier", "Diadem"]\ncards.Armba\u0308nder = 9',
            'always_full_price = ["necklace", "tiara"]\ncards.bracelet = 9',
        ),
    ],
)
def test_goods_and_kinds_may_have_their_german_names(tmp_path, game, german, english):
    start = 'base = "standard"\nname = "Stühle = 3"\n'
    found = edition_in(tmp_path, start + german, game)
    assert found == edition_in(tmp_path, start + english, game)
    assert found["name"] == "Stühle = 3"


def test_every_problem_is_told_at_once_and_none_that_follows_from_another(tmp_path):
    text = """base = "standard"
    hand_sise = 5
    min_players = 6
    payouts = [4, 9, 0, 1]
    stock = "when_empty"
    starting_money = 99
    cards = {rign = 1, stud = -1}"""
    with pytest.raises(bricabrac.EditionError) as refusal:
        edition_in(tmp_path, text)
    lines = [line.partition("mine.toml: ")[2] for line in str(refusal.value).split("\n")]
    assert [line.partition(":")[0].partition(". ")[0] for line in lines] == [
        *("unknown key 'hand_sise'", "starting_money", "payouts[2]", "payouts[3]"),
        *("cards", "cards.stud", "min_players, max_players", "stock, passing"),
    ]
    assert "error.invalid" not in str(problems_in(refusal.value))  # which has no other language


def test_a_flood_of_problems_is_cut_short(tmp_path):
    with pytest.raises(bricabrac.EditionError, match=r"^(.*\n){30}… and more$"):
        edition_in(tmp_path, 'base = "standard"\n' + "".join(f"k{n} = 1\n" for n in range(500)))


def test_an_order_that_the_bag_cannot_fill_is_doubted():
    wanted = [["camera"] * 3, ["camera"] * 4, ["couch"] * 4, ["couch"] * 4 + ["camera"]]
    orders = [{"goods": goods, "points": 1} for goods in wanted]
    edition = FundstueckeEdition.resolve(
        {"base": "standard", "bag": {"couch": 1}, "orders": orders}
    )
    assert [doubt["card"] for doubt in edition.doubts()] == [2, 4]


def test_a_key_that_is_given_twice_hides_no_other_problem(tmp_path):
    with pytest.raises(bricabrac.EditionError) as refusal:
        edition_in(tmp_path, 'base = "2012"\n[bag]\nSofa = 99\ncouch = 3\nLampe = 2', "fundstuecke")
    assert re.fullmatch(r".*'Sofa' and 'couch'.*\n.*'lampe'.*\n.*not 99", str(refusal.value))
