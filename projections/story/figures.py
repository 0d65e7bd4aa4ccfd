"""What a narrator is handed beside the events."""

from msgspec import Struct

from pb_events.model.events import Event
from pb_events.model.marks import Id


class Figure(Struct, frozen=True):
    """A character as the viewer knows them."""

    name: str
    number: int = 0
    pronouns: str = ""
    hero: bool = False
    alive: bool = True
    """When the passage first named them."""


class Cut(Event, frozen=True, tag="cut"):
    """The end of an entry with an `Attacked`: what follows is not that attack's doing."""


class Unmasked(Event, frozen=True, tag="unmasked"):
    who: Id
    target: Id
    """The same character, by the name that the viewer now knows."""
