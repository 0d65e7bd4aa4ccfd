import pytest

SCRIPT = """
note "Zoë ROLLS the 🎲 in 香港島"
note "ตำรวจมาถึงธนาคารแล้ว"
roll d20 --reroll "Cocked against the ไพ่box"
note "zoe waits"
"""


@pytest.mark.parametrize(
    ("words", "entries"),
    [
        ("zoe", [2, 5]),
        ("rolls 🎲", [2]),
        ("🎲", [2]),
        ("ZOE 香港", [2]),
        ("waits 香港", []),
        ("ธนาคาร", [3]),
        ("ตำรวจ", [3]),
        ("cocked", [4]),
        ("COCKED ไพ่", [4]),
    ],
)
def test_search_ignores_case_and_accents_in_any_script(given, words, entries):
    assert [row["entry"] for row in given(SCRIPT).json(f'search "{words}"')] == entries


def test_search_shows_the_reason_for_a_reroll(given):
    assert "(Cocked against" in given(SCRIPT)("search cocked")


def test_search_and_sql_have_how_it_was_done(given):
    table = given('add thug --as henchman\ncheck thug awareness --how "Off the chandelier 🎲"')

    for words in ("chandelier", "🎲"):
        assert [row["entry"] for row in table.json(f"search {words}")] == [3]
    assert table.json('sql "select how, seat from entries where entry = 3"') == [
        {"how": "Off the chandelier 🎲", "seat": ""}
    ]
