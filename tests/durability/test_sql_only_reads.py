from pathlib import Path

import pytest

from tests.support.processes import assert_refused, make


@pytest.mark.parametrize(
    "statement",
    [
        "delete from entries",
        "update rolls set total = 20",
        "insert into entries (entry) values (99) returning entry",
        "with x as (select 1) delete from rolls",
        "insert into entries_fts (entries_fts) values ('delete-all')",
        "drop table rolls",
        "alter table rolls add column luck",
        "create table mine (x)",
        "create temp table mine (x)",
        "attach 'campaign.db' as journal",
        "attach 'other.db' as other",
        "vacuum",
        "vacuum into 'other.db'",
        "analyze",
        "begin",
        "pragma query_only = off",
        "pragma user_version = 7",
        "pragma journal_mode = wal",
        "pragma writable_schema = on",
        "select 1; delete from entries",
        "select load_extension('other')",
    ],
)
def test_a_statement_that_would_write_is_refused(pb, statement):
    make(pb, 3)
    assert pb(["sql", "select count(*) as n from entries", "--json"]).json == [{"n": 6}]
    before = {file: file.read_bytes() for file in Path().iterdir()}
    assert_refused(pb(["sql", statement], 1))
    assert {file: file.read_bytes() for file in Path().iterdir()} == before
