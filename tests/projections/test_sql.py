"""The SQL tables and search."""

from pathlib import Path

FIGHT = """new --seed sql
hero Joe --player red --spd 16 --str 10 --edu 10 --exp 10 --skill combat=expert --weapon revolver
add thug --as henchman
say joe "Drop it, or else"
note 龍虎風雲
fight
shoot joe thug --roll 2 --damage 9
next
honour award red --cool 2
"""


def start(pb, script=FIGHT):
    Path("a.fight").write_text(script, "utf-8")
    pb("-f campaign.db run a.fight")
    return lambda query, more="": [
        tuple(row.values()) for row in pb(f'sql "{query}" --json {more}').json
    ]


def test_each_table_has_its_rows(pb):
    ask = start(pb)

    assert ask("select entry, round, phase, purpose, face, needed, total from rolls") == [
        (7, 1, 2, "attack", 2, 23, None),
        (7, 1, 2, "damage", 9, None, 14),
    ]
    assert ask("select attacker, target, damage, wound from wounds") == [
        ("joe", "thug", 14, "dead")
    ]
    assert ask("select player, points, reason from honour") == [("red", 2, "cool 2")]
    assert ask("select id, alive from sheets") == [("joe", 1), ("thug", 0)]
    assert ask("select command from entries where entry = 1") == [("new",)]


def test_the_tables_catch_up_follow_undo_and_can_be_deleted(pb):
    ask = start(pb)
    ask("select 1")

    pb("honour award red --cool 3")
    assert ask("select sum(points) from honour") == [(5,)]
    pb("rewind 7")
    assert ask("select count(*) from honour") == [(0,)]
    assert ask("select alive from sheets where id = 'thug'") == [(1,)]
    assert ask("select sum(points) from honour", "--at 9") == [(2,)]
    Path("campaign.db.tables").unlink()
    assert ask("select max(entry) from entries") == [(7,)]


def test_the_tables_notice_a_replaced_campaign(pb):
    start(pb)("select 1")
    Path("campaign.db").unlink()

    ask = start(pb, FIGHT.replace("--cool 2", "--cool 1"))

    assert ask("select points from honour") == [(1,)]


def test_search_takes_any_words_as_words(pb):
    start(pb)

    def found(text):
        return [row["entry"] for row in pb(["search", text, "--json"]).json]

    assert found("drop ELSE") == found("it, OR") == found('"drop') == [4]
    assert found("虎風") == [5]
    assert found("NEAR(") == found("*") == found("drop nothing") == []
    pb("rewind 3")
    assert found("drop") == []
