"""Turning a passage into prose. A game gives its wording, and overrides what takes more."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Literal

from msgspec import Struct

from pb_events.model.command import tag_of
from pb_events.model.events import Appeared, Died, Event, Noted, Removed, Revived, Rolled, Said
from pb_events.model.marks import marked
from pb_events.model.names import REFEREE
from pb_events.model.state import AnyStage
from pb_events.rules.rounds.events import Attacked
from projections.story.figures import Cut
from projections.story.wording import Wording, article
from projections.text.lines import capital, series
from projections.text.rolls import roll_text

_PARAGRAPH = 4


class Block(Struct, frozen=True, omit_defaults=True):
    kind: Literal["action", "note", "dialogue", "summary"]
    text: str
    speaker: str = ""
    secret: bool = False
    """The other players do not know of it."""


class Narrator:
    """Tells one scene. It is only ever handed what the viewer may know."""

    score = ""
    """The name of what `scores` counts, if the game awards anything."""
    preludes: tuple[str, ...] = ("fight-began",)
    """Tags of events that wait to be told with whatever happens next."""

    def __init__(self, folder: Path | None, state: AnyStage) -> None:
        self.words = Wording(folder, state.scene)
        self.scores: dict[str, int] = {}
        self._dead: list[str] = []

    def tell(self, events: Sequence[Event]) -> list[Block]:
        for event in events:
            if isinstance(event, Died):
                self._dead.append(event.who)
            elif isinstance(event, Revived) and event.who in self._dead:
                self._dead.remove(event.who)
        blocks: list[Block] = []
        paragraph: list[str] = []
        for told in self.sentences(events):
            if isinstance(told, Block):
                blocks.append(told)
                paragraph = []
            elif 0 < len(paragraph) < _PARAGRAPH:
                shorter = self.words.without_repeats(told, paragraph[-1])
                blocks[-1] = Block("action", f"{blocks[-1].text} {capital(shorter)}")
                paragraph.append(told)
            else:
                blocks.append(Block("action", capital(told)))
                paragraph = [told]
        return blocks

    def sentences(self, events: Sequence[Event]) -> Iterator[str | Block]:
        """What a hit does to its target runs on in the sentence that tells of it."""
        for _, uncut in groupby(events, lambda event: isinstance(event, Cut)):
            yield from self._run_on(deque(self._phrases(list(uncut))))

    def _run_on(self, phrases: deque[tuple[str | Block, Event]]) -> Iterator[str | Block]:
        while phrases:
            told, event = phrases.popleft()
            effects: list[str] = []
            if isinstance(event, Attacked) and event.result in ("hit", "critical"):
                target = f"{self.words.name(event.target)} "
                while (
                    phrases
                    and tag_of(phrases[0][1]) in self.words.effects
                    and str(phrases[0][0]).startswith(target)
                ):
                    effects.append(str(phrases.popleft()[0])[len(target) : -1])
            if effects:
                told = f"{str(told)[:-1]}, who {series(list(dict.fromkeys(effects)))}."
            yield told

    def _phrases(self, events: Sequence[Event]) -> Iterator[tuple[str | Block, Event]]:
        """A phrase for each event, or for each run of the same thing happening to several."""
        keyed = [(key, event) for event in events if (key := self.key(event))]
        for (key, fields), pairs in groupby(keyed, lambda pair: (pair[0], self.fields(pair[1]))):
            run = [event for _, event in pairs]
            subjects = [getattr(event, "who", "") for event in run]
            several = len(run) > 1 and len(set(subjects)) == len(run)
            if several and not isinstance(run[0], Said | Attacked):
                yield self.words.about(key, subjects, **fields), run[0]
                continue
            for event, who in zip(run, subjects, strict=True):
                if isinstance(event, Said):
                    yield Block("dialogue", event.text, capital(self.words.name(who))), event
                elif isinstance(event, Noted):
                    yield Block("note", event.text), event
                else:
                    yield self.words.about(key, [who], **fields), event

    def key(self, event: Event) -> str:
        """Where the event's phrases are in the wording, or "" if it is told by none of its own."""
        tag = tag_of(event)
        if isinstance(event, Said | Noted):
            return tag
        if isinstance(event, Appeared) and not self.words.cast[event.who].alive:
            return "appeared-dead"
        if isinstance(event, Removed) and (
            event.who in self._dead or not self.words.cast[event.who].alive
        ):
            return ""
        if isinstance(event, Attacked):
            return f"{tag}.{'blow' if event.melee else 'shot'}.{event.result}"
        if by := self.words.word(f"{tag}.by"):
            key = f"{tag}.{str(getattr(event, by)).lower()}"
            tag = key if key in self.words else f"{tag}.other"
        return tag if self.words.has_phrases(tag) else ""

    def fields(self, event: Event) -> dict[str, str]:
        """What a phrase may mention: the event's fields, with names and weapons in words."""
        fields = {}
        for name in event.__struct_fields__:
            value = getattr(event, name)
            if name in marked(type(event)) and name != "who":
                fields[name] = self.words.names([value] if isinstance(value, str) else value)
            elif name == "weapon":
                fields[name] = self.words.weapon(value)
                fields["a_weapon"] = article(fields[name])
            elif isinstance(value, str) and name != "who":
                fields[name] = self.words.word(f"noun.{value}", value)
        return fields

    def dice(self, events: Sequence[Event]) -> list[str]:
        return [self._roll(event) for event in events if isinstance(event, Rolled)]

    def _roll(self, roll: Rolled) -> str:
        name = self.words.name
        roller = "The referee" if roll.who == REFEREE else capital(name(roll.who))
        target = "" if roll.target in ("", roll.who) else f" on {name(roll.target)}"
        return f"{roller}{target}: {roll_text(roll)}"

    def summary(self) -> list[Block]:
        """The scene's last lines."""
        words, dead = self.words, self._dead
        key = "body-count.some" if dead else "body-count.none"
        blocks = []
        if words.has_phrases(key):
            blocks.append(Block("summary", words.say(key, count=len(dead), dead=words.names(dead))))
        if self.score:
            scores = [f"{player} {points}" for player, points in sorted(self.scores.items())]
            awarded = words.say("awarded", score=self.score, awards=series(scores) or "none")
            blocks.append(Block("summary", awarded))
        return blocks
