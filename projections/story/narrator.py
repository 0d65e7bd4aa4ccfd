"""Turning a passage into prose. A game gives its wording, and overrides what takes more."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct

from pb_events.events import Died, Event, Noted, Revived, Rolled, Said
from pb_events.game import tag_of
from pb_events.stage import Stage
from pb_events.stagecraft import REFEREE
from pb_events.turn import NAME_FIELDS
from projections.rolls import roll_text
from projections.story.wording import Wording, article
from projections.text import capital, series

_PARAGRAPH = 4


class Block(Struct, frozen=True, omit_defaults=True):
    kind: Literal["action", "note", "dialogue", "summary"]
    text: str
    speaker: str = ""


class Narrator:
    """Tells one scene. It is only ever handed what the viewer may know."""

    score = ""
    """The name of what `scores` counts, if the game awards anything."""
    preludes: tuple[str, ...] = ("fight-began",)
    """Tags of events that wait to be told with whatever happens next."""

    def __init__(self, system: str, state: Stage[Any]) -> None:
        self.words = Wording(system, state.scene)
        self.scores: dict[str, int] = {}
        self._dead: list[str] = []

    def tell(self, events: Sequence[Event]) -> list[Block]:
        for event in events:
            if isinstance(event, Died):
                self._dead.append(event.who)
            elif isinstance(event, Revived) and event.who in self._dead:
                self._dead.remove(event.who)
        blocks: list[Block] = []
        length = 0
        for told in self.sentences(events):
            if isinstance(told, Block):
                blocks.append(told)
            elif blocks and blocks[-1].kind == "action" and length < _PARAGRAPH:
                blocks[-1] = Block("action", f"{blocks[-1].text} {capital(told)}")
                length += 1
            else:
                blocks.append(Block("action", capital(told)))
                length = 1
        return blocks

    def sentences(self, events: Sequence[Event]) -> Iterator[str | Block]:
        """A sentence for each event, or for each run of the same thing happening to several."""
        run: tuple[str, dict[str, str]] | None = None
        subjects: list[str] = []
        for event in events:
            key = self.key(event)
            if not key:
                continue
            this, who = (key, self.fields(event)), getattr(event, "who", "")
            if run and (this != run or not who or who in subjects):
                yield self.words.about(run[0], subjects, **run[1])
                run, subjects = None, []
            if isinstance(event, Said):
                yield Block("dialogue", event.text, capital(self.words.name(event.who)))
            elif isinstance(event, Noted):
                yield Block("note", event.text)
            else:
                run = this
                subjects.append(who)
        if run:
            yield self.words.about(run[0], subjects, **run[1])

    def key(self, event: Event) -> str:
        """Where the event's phrases are in the wording, or "" if it is told by none of its own."""
        tag = tag_of(event)
        if isinstance(event, Said | Noted):
            return tag
        if by := self.words.word(f"{tag}.by"):
            key = f"{tag}.{str(getattr(event, by)).lower()}"
            tag = key if key in self.words else f"{tag}.other"
        return tag if self.words.has_phrases(tag) else ""

    def fields(self, event: Event) -> dict[str, str]:
        """What a phrase may mention: the event's fields, with names and weapons in words."""
        fields = {}
        for name in event.__struct_fields__:
            value = getattr(event, name)
            if name in NAME_FIELDS and name != "who":
                fields[name] = self.words.names([value] if isinstance(value, str) else value)
            elif name == "weapon":
                fields[name] = self.words.word(f"noun.{value}", value.replace("-", " "))
                fields["a_weapon"] = article(fields[name])
            elif isinstance(value, str) and name != "who":
                fields[name] = value
        return fields

    def dice(self, events: Sequence[Event]) -> list[str]:
        name = self.words.name
        return [
            f"{'The referee' if roll.who == REFEREE else capital(name(roll.who))}"
            f"{f' on {name(roll.target)}' if roll.target else ''}: {roll_text(roll)}"
            for roll in events
            if isinstance(roll, Rolled)
        ]

    def summary(self) -> list[Block]:
        """The scene's last lines."""
        words, dead = self.words, self._dead
        count = words.say("body-count.some", count=len(dead), dead=words.names(dead))
        blocks = [Block("summary", count if dead else words.say("body-count.none"))]
        if self.score:
            awards = series([f"{player} {points}" for player, points in self.scores.items()])
            blocks.append(
                Block("summary", words.say("awarded", score=self.score, awards=awards or "none"))
            )
        return blocks
