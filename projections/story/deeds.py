"""Turn an event that is not an attack into a fact: the key of its phrases, and their words."""

from itertools import pairwise

from pb_events.model.command import tag_of
from pb_events.model.durations import DAY, HOUR, MINUTE, WEEK
from pb_events.model.events import Appeared, Event
from pb_events.model.field_roles import fields_with_role
from pb_events.rules.items import ItemEvent
from pb_events.rules.places import Placed
from pb_events.rules.tracks import TrackEvent
from projections.formatting.lines import duration
from projections.story.cast import Cast, name_of
from projections.story.facts import ActionFact, Figure, Names
from projections.story.wording import Wording

_UNITS = {WEEK: "week", DAY: "day", HOUR: "hour", MINUTE: "minute", 1: "second"}


def key_of(event: Event, words: Wording, cast: Cast) -> str:
    """Return the key of an event's phrases in wording.toml, or "" if it has none."""
    key = tag_of(event)
    if type(event) is Appeared:
        figure = cast.figure(event.who)
        return "" if figure.inanimate else key if figure.alive else "appeared-dead"
    if type(event) is Placed and not (event.spot and event.spot.cover):
        return ""
    for by in words.word(f"{key}.by").split():
        value = f"{key}.{str(getattr(event, by)).lower()}"
        key = value if value in words else f"{key}.other"
    return key if words.has_phrases(key) else ""


def deed_of(event: Event, key: str, words: Wording, cast: Cast) -> ActionFact:
    """Return an event as a fact whose placeholders are the event's fields."""
    if type(event) is Appeared:
        # Its other fields differ for each newcomer, and would stop entrances from merging.
        return ActionFact(key, (event.who,))
    deed, people = ActionFact(key), fields_with_role(type(event))
    if key.startswith("unworded."):
        deed.words["event"] = tag_of(event).replace("-", " ")
    for name in event.__struct_fields__:
        if not (value := getattr(event, name)):
            continue
        if name in people:
            ids: Names = (value,) if isinstance(value, str) else value
            if name == "who":
                deed.who = ids
            elif name not in ("by", "stream"):
                deed.others[name] = ids
        elif isinstance(value, str):
            is_noun = name not in ("weapon", "label")
            deed.words[name] = words.word(f"noun.{value}", value) if is_noun else value
        elif name == "seconds":
            deed.words["time"] = time_in_words(value, cast)
        elif type(value) is int:
            deed.words[name] = cast.number(value)
    if isinstance(event, ItemEvent | TrackEvent):
        deed.words["thing"] = name_of(Figure(event.label))
    if isinstance(event, TrackEvent):
        deed.words |= {"value": str(event.value), "of": str(event.of)}
    return deed


def time_in_words(seconds: int, cast: Cast) -> str:
    """Return a duration in words: "an hour" or "two days", but "2 days 3 hours"."""
    for size, smaller in pairwise((*_UNITS, 1)):
        count, rest = divmod(seconds, size)
        if count and rest >= smaller:
            if size == WEEK and not rest % DAY:
                continue
            break
        if count == 1:
            return f"{'an' if size == HOUR else 'a'} {_UNITS[size]}"
        if count:
            return f"{cast.number(count)} {_UNITS[size]}s"
    return duration(seconds)
