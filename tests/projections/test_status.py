"""`status`, and the report after a command."""

from rich.cells import cell_len

SHOWDOWN = (
    "new --seed s --scenario bank-job\nremove yip\nremove kwok\n"
    "scene --next\nscene --next\nscene --next\n"
    "reveal chan\nreveal minder\nreveal thug\nfight\n"
)


def test_38_characters_in_mid_fight_fit_on_one_screen(given):
    table = given(
        SHOWDOWN + "shoot heroes thug2-30\nshoot hansard lau\nnext\nshoot minder heroes\nnext"
    )
    table.given(
        "shoot thug heroes\nset thug3 weapons.0.state out\nsurrender thug29\ndodge fong 5 --force Now"
    )

    for view in ("status", "status --players"):
        lines = table(view).splitlines()
        assert len(lines) < 24
        assert max(map(cell_len, lines)) <= 80
    assert len(table.json("status")["characters"]) == 38


def test_a_volley_of_thirty_is_one_entry_and_a_short_report(given):
    table = given(SHOWDOWN + "next\nnext")
    entries = len(table.campaign.journal)

    report = table("shoot thug heroes")

    assert len(table.campaign.journal) == entries + 1
    assert "thug1-30: " in report
    assert len(report.splitlines()) <= 10


def test_the_report_has_the_number_needed_and_why_the_dice_the_result_and_who_is_next(given):
    table = given(
        "hero Joe --player red --spd 16 --skill combat=expert --weapon magnum\nadd guard --as elite\nfight\nnext"
    )

    assert table("shoot joe guard --aim 10 --cover soft --roll 8 --damage 7").splitlines() == [
        "#6 Joe fires the magnum at guard.",
        "  attack needs 8 (combat 23, aim -10, soft cover -5): rolled 8, hit",
        "  damage 24: d10 rolled 7 (magnum +7, aim +10) → guard: dead",
        "Round 1, phase 2. To act: guard",
    ]


def test_the_json_has_the_contracts_fields(given):
    table = given(
        "hero Joe --player red --str 14 --spd 16 --edu 12 --exp 17 --weapon revolver\nadd thug --as henchman"
    )
    status = table.json("status")
    (roll,) = table.given("fight").json("shoot joe thug --mod -1:rain --roll 8")["rolls"]

    assert (status["round"], status["phase"], status["to_act"]) == (None, None, [])
    assert status["characters"]["joe"].items() >= {
        "name": "Joe", "alive": True, "stunned": False, "wound": "none", "penalty": 0, "actions": 3,
        "crisis_in": None, "stats": {"str": 14, "spd": 16, "edu": 12, "exp": 17},
        "weapons": [{"kind": "revolver", "state": "ready"}],
    }.items()  # fmt: skip
    assert roll.items() >= {
        "who": "joe", "purpose": "attack", "faces": [8], "source": "table",
        "modifiers": [{"label": "rain", "value": -1}], "needed": 4, "success": False,
    }.items()  # fmt: skip
