"""A blank value or a clashing name must not quietly come to mean something else."""

from tests.support.point_blank import joe


def test_a_blank_purchase_does_not_take_the_place_of_a_stat(given):
    table = given(joe() + "set red honour 10")

    table('honour spend red --stat str --for " "')

    table.then("joe.stats.str 15", "red.honour 0")


def test_a_blank_file_is_not_the_default_campaign(pb):
    pb("new")

    assert "--file needs a file" in pb(["--file=", "note", "Meant for another."], status=2).err


def test_every_column_of_a_query_keeps_a_key_of_its_own(pb):
    pb("new")

    (row,) = pb('sql "select 1 as a, 2 as a, 3 as a_1" --json').json

    assert row == {"a": 1, "a_2": 2, "a_1": 3}
