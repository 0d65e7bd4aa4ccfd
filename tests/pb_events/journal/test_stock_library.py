"""A campaign is an ordinary eventsourcing stream."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from eventsourcing.persistence import EventStore, Mapper
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore

from pb_events import Campaign
from pb_events.commands import New, Note
from pb_events.games import load_game
from pb_events.journal.mapper import EntryMapper

FROZEN = sorted((Path(__file__).parents[3] / "replays").glob("format-*/*.db"))


def read_with_the_stock_library(path, system):
    mapper = EntryMapper(load_game(system))
    assert isinstance(mapper, Mapper)
    with closing(SQLiteDatastore(str(path), originator_id_type="text")) as datastore:
        return list(EventStore(mapper, SQLiteAggregateRecorder(datastore)).get("campaign"))


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: path.stem)
def test_the_stock_library_reads_a_frozen_campaign(tmp_path, frozen):
    path = shutil.copy(frozen, tmp_path)

    entries = read_with_the_stock_library(path, frozen.stem)

    with Campaign.open(path) as campaign:
        rows = map(json.loads, campaign.journal.rows(1, len(campaign.journal)))
        stored = [(row["digest"], len(row["events"])) for row in rows]
    assert [(entry.digest, len(entry.events)) for entry in entries] == stored
    assert entries[0].command.system == frozen.stem


def test_the_stock_library_reads_a_new_campaign(tmp_path):
    with Campaign.create(tmp_path / "new.db", New()) as campaign:
        written = [campaign.do(Note("Rain"), why="mood"), campaign.undo()]

    first, *others = read_with_the_stock_library(tmp_path / "new.db", "point-blank")

    assert isinstance(first.command, New)
    assert others == written
