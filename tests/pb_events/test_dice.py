"""Engine dice, table dice and notation."""

from collections import Counter
from hashlib import blake2b

import pytest

from pb_events.model.dice import Seed
from pb_events.model.notation import Formula, read_dice

PAIR = "new --seed luck\nhero Joe --player red --spd 20\nhero Mei --player blue --spd 20\n"


def faces(table, line):
    return [face for roll in table.json(line)["rolls"] for face in roll["faces"]]


def test_an_engine_die_is_the_documented_hash():
    key = blake2b(b"luck").digest()
    hashed = blake2b(b"2\njoe\nattack\n7", key=key, digest_size=16).digest()

    assert Seed("luck").face(2, "joe", "attack", 7, 20) == int.from_bytes(hashed, "big") % 20 + 1


def test_engine_dice_are_fair():
    seed = Seed("fair")
    counts = Counter(seed.face(1, "joe", "attack", index, 20) for index in range(20_000))

    assert set(counts) == set(range(1, 21))
    # 43.8 is the 99.9th percentile of chi-squared with 19 degrees of freedom.
    assert sum((count - 1_000) ** 2 / 1_000 for count in counts.values()) < 43.8


def test_undo_cannot_fish_for_luck_and_reroll_always_draws_new_dice(given):
    table = given(PAIR)
    first = faces(table, "roll 20d20")

    assert faces(table.given("undo"), "roll 20d20") == first
    rerolls = [faces(table.given("undo"), "roll 20d20 --reroll Cocked") for _ in range(2)]
    assert len({tuple(each) for each in (first, *rerolls)}) == 3
    assert table.json("verify")["ok"]


def test_one_characters_dice_do_not_depend_on_anothers(given):
    alone, after = given(PAIR), given(PAIR + "check mei str\ncheck mei str")

    assert [faces(alone, "check joe str") for _ in range(6)] == [
        faces(after, "check joe str") for _ in range(6)
    ]


def test_table_and_engine_dice_mix_and_the_roll_says_which(given):
    table = given()

    sources = [
        table.json(f"roll 2d6 {given_}")["rolls"][0] for given_ in ("--roll 3,4", "--roll 3,x", "")
    ]

    assert [roll["source"] for roll in sources] == ["table", "mixed", "engine"]
    assert (sources[0]["total"], sources[1]["faces"][0]) == (7, 3)


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("d20", Formula(1, 20)),
        ("2D6 + 1", Formula(2, 6, 1)),
        ("1d10!+5", Formula(1, 10, 5, True)),
        ("1d10e10", Formula(1, 10, 0, True)),
        ("1d10x10 - 2", Formula(1, 10, -2, True)),
        ("1000d2", Formula(1_000, 2)),
    ],
)
def test_notation(text, formula):
    assert read_dice(text) == formula


@pytest.mark.parametrize(
    "text",
    ["1d1!", "d1", "1d10e1", "1001d6", "0d6", "9" * 30 + "d6", "d" + "9" * 9, "2d6+1d", "six"],
)
def test_an_expression_that_never_ends_or_is_enormous_is_refused(given, text):
    assert given().refuses(f"roll {text}").hint


def test_a_typed_die_showing_its_maximum_is_not_continued_by_the_engine(given):
    table = given()

    assert "die 2 is wanted" in table.refuses("roll 1d10! --roll 10").message
    assert table.json("roll 1d10! --roll 10,0,3")["rolls"][0]["total"] == 23


def test_the_engine_continues_a_10_of_its_own_without_taking_the_tables_next_face(given):
    seed = next(s for s in map(str, range(99)) if Seed(s).face(1, "referee", "free", 0, 10) == 10)

    first, second, third = faces(given(f"new --seed {seed}"), "roll 2d10! --roll x,3")

    assert (first, second, third) == (10, Seed(seed).face(1, "referee", "free", 1, 10), 3)


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("1d6+1d4", "6,4", 10),
        ("2d6 - 1d4 + 1", "3,3,4", 3),
        ("4d6kh3", "1,6,2,5", 13),
        ("2d20kl1", "17,4", 4),
        ("3d6*10", "1,2,3", 60),
        ("2d6!kh1", "6,2,5", 8),
        ("2d6+1 falling down 2 flights", "1,1", 3),
        ("d6 damage", "4", 4),
    ],
)
def test_dice_as_people_type_them(given, typed, faces, total):
    given(f"roll {typed} --roll {faces}").then(f"free {total}")


def test_mixed_engine_dice_verify_are_labelled_and_survive_an_amendment(given):
    table = given()
    said, rolls = table("roll 20d100+20d4 Loot"), table.json("explain")["rolls"]

    table("amend 2 --insert -- note Rain")

    assert "Loot roll" in said
    assert max(rolls[0]["faces"][20:]) <= 4 < max(rolls[0]["faces"][:20])
    assert (table.json("explain 2")["rolls"], table.json("verify")["ok"]) == (rolls, True)


@pytest.mark.parametrize(
    "typed", ["600d6+600d4", "2d6kh3", "2d6 d4", "2d6 +", "7", "2d6 3", "1d6" + "+1" * 20]
)
def test_what_is_no_formula_is_not_taken_for_a_label(given, typed):
    assert given().refuses(f'roll "{typed}"').hint
