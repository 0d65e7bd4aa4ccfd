"""Undo, redo and rewind, held to a plain editor with a head and a redo stack."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pb_events import Campaign, Refusal
from pb_events.commands import Note, Scene
from pb_events.journal import points
from pb_events.point_blank.commands import Add, New


class Editor:
    """A document is the list of lines in force. Each step leaves one, numbered from 1."""

    def __init__(self):
        self.document, self.documents, self.redos = ["new"], [["new"]], []

    def step(self, action, value):
        if action == "write":
            self.document, self.redos = [*self.document, value], []
        elif action == "redo" and self.redos:
            self.document = self.redos.pop()
        elif action == "undo" and len(self.document) > 1:
            self.redos.append(self.document)
            self.document = self.document[:-1]
        elif action == "rewind" and value <= len(self.documents):
            self.redos.append(self.document)
            self.document = self.documents[value - 1]
        else:
            return False
        self.documents.append(self.document)
        return True


KINDS = (lambda n: Note(f"n{n}"), lambda n: Add(f"c{n}x", "henchman"), lambda n: Scene(f"s{n}"))
STEPS = st.one_of(
    *[st.tuples(st.just("write"), st.sampled_from(KINDS))] * 3,
    st.tuples(st.sampled_from(["undo", "redo"]), st.none()),
    st.tuples(st.just("rewind"), st.integers(1, 90)),
)


@settings(max_examples=60)
@given(st.lists(STEPS, min_size=40, max_size=130))
def test_the_journal_is_a_plain_editor_and_snapshots_are_a_full_replay(steps):
    editor = Editor()
    with Campaign.create(None, New(seed="editor")) as campaign:
        moves = {
            "undo": campaign.undo,
            "redo": campaign.redo,
            "rewind": campaign.rewind,
            "write": campaign.do,
        }
        for n, (action, value) in enumerate(steps):
            value = value(n) if action == "write" else value
            arguments = [] if value is None else [value]
            if editor.step(action, value):
                moves[action](*arguments)
            else:
                with pytest.raises(Refusal):
                    moves[action](*arguments)

            assert [entry.command for entry in campaign.history()][1:] == editor.document[1:]
            assert campaign.state == campaign.at(cached=False)

        assert len(campaign.journal) == len(editor.documents)
        for number in range(1, len(campaign.journal) + 1, 5):
            assert campaign.at(number) == campaign.at(number, cached=False)
        openings = {entry.at.scene: entry.number for entry in reversed(list(campaign.history()))}
        for scene, number in openings.items():
            assert points.opening_of(campaign.journal, campaign.head, scene).number == number
