"""Messages made of typed parts, so that each front end can word them in its own way.

`str(message)` is the terminal's form, with ids and commands to type. `message.in_words()` has
neither. A page goes further, and draws a suggested command as a button. Formatting a message into
a string loses its parts, so build a longer one with `Message(first, " and ", second)`.
"""

from collections.abc import Iterable

from msgspec import Struct

_TO_SPACES = str.maketrans("-_.", "   ")


class Part(Struct, frozen=True):
    """A piece of a message that is more than our own plain words."""

    def in_words(self) -> str:
        """Return the text for a reader who is not at a command line."""
        return str(self)


class Person(Part, frozen=True):
    """A character, a player or a list of them: thug1 at a terminal, and Thug 1 on a page."""

    typed: str
    name: str

    def __str__(self) -> str:
        return self.typed

    def in_words(self) -> str:
        return self.name


class UserText(Part, frozen=True):
    """Text that a user wrote, such as a note or a mark's label. No front end changes it."""

    text: str

    def __str__(self) -> str:
        return self.text


class Term(Part, frozen=True):
    """An id from the game's own tables, or a field's name: assault-rifle, or "assault rifle"."""

    id: str

    def __str__(self) -> str:
        return self.id

    def in_words(self) -> str:
        return self.id.translate(_TO_SPACES).strip()


class Option(Part, frozen=True):
    """An option of a verb, named by its field: `dry_run` is --dry-run, or “dry run”."""

    field: str

    def __str__(self) -> str:
        return "--" + self.field.rstrip("_").replace("_", "-")

    def in_words(self) -> str:
        return f"“{Term(self.field).in_words()}”"


class Suggestion(Part, frozen=True):
    """A command that the reader could enter next. A page shows a button with the `label`."""

    line: str
    label: str

    def __str__(self) -> str:
        return f"`{self.line}`"

    def in_words(self) -> str:
        return f"“{self.label}”"


class Citation(Part, frozen=True):
    """A rule in the game's rulebook.toml, with its source, such as "book" or "ruling"."""

    source: str
    rule: str = ""

    def __str__(self) -> str:
        return f"[{self.source}: {self.rule}]" if self.rule else f"[{self.source}]"

    def in_words(self) -> str:
        return f"[{self.source}]"


class EntryNumber(Part, frozen=True):
    """An entry of the journal: #12, or "entry 12"."""

    number: int

    def __str__(self) -> str:
        return f"#{self.number}"

    def in_words(self) -> str:
        return f"entry {self.number}"


class Program(Part, frozen=True):
    """The "pb " before a verb, which is typed in a shell but not at a page's command line."""

    def __str__(self) -> str:
        return "pb "

    def in_words(self) -> str:
        return ""


class AtTerminal(Part, frozen=True):
    """Words that only make sense at a command line. Other readers get `otherwise`, or nothing."""

    typed: "MessageLike"
    otherwise: "MessageLike" = ""

    def __str__(self) -> str:
        return str(self.typed)

    def in_words(self) -> str:
        return Message(self.otherwise).in_words()


class Message:
    """A sequence of plain words and typed parts. Messages given as parts are flattened."""

    __slots__ = ("parts",)

    def __init__(self, *parts: "MessageLike") -> None:
        flat: list[str | Part] = []
        for part in parts:
            flat += part.parts if isinstance(part, Message) else (part,)
        self.parts: tuple[str | Part, ...] = tuple(filter(None, flat))

    @classmethod
    def join(cls, separator: str, items: Iterable["MessageLike"]) -> "Message":
        return cls(*[part for item in items for part in (separator, item)][1:])

    def __str__(self) -> str:
        return "".join(map(str, self.parts))

    def in_words(self) -> str:
        """Return the text for a reader who is not at a command line."""
        return "".join(p if isinstance(p, str) else p.in_words() for p in self.parts).strip()

    def __repr__(self) -> str:
        return f"Message{self.parts!r}"

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(self.parts)


MessageLike = str | Part | Message
