"""Making characters: one event for any sheet, and `hero` and `add` derived from its fields."""

from collections.abc import Mapping
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta

from pb_events.commands import Join
from pb_events.model import limits
from pb_events.model.asking import Ask, ask_of
from pb_events.model.command import HERO_NAMES, Command, Count, Name, NewPlayer
from pb_events.model.events import FieldSet, Joined, Value
from pb_events.model.game import Decider, character_type
from pb_events.model.state import AnyStage, Identity
from pb_events.rules.joining import bring_on, identities
from pb_events.rules.parts.hit_points import Combatant
from pb_events.rules.parts.state import Character, PartsDecision


class SheetMade(Joined, frozen=True, tag="sheet-made"):
    values: tuple[tuple[str, Value], ...] = ()
    """Each field's name, or its path such as skills.climb, with its value."""

    def apply(self, state: AnyStage) -> None:
        state.admit(character_type(type(state))(*self.basics()))
        for path, value in self.values:
            FieldSet(self.identity.id, path, value).apply(state)


def join(
    decision: PartsDecision, command: Join, identity: Identity, sheet: Mapping[str, Value]
) -> None:
    """Bring on a new character with these values on their sheet. A key may be FIELD.KEY."""
    if "hp" in sheet and issubclass(character_type(type(decision.state)), Combatant):
        sheet = {"hp": sheet["hp"], "max_hp": sheet["hp"], **sheet}
    bring_on(decision, command, SheetMade(identity, tuple(sheet.items())))


def hero_and_add(kind: type[Character]) -> dict[type[Command], Decider]:
    """Return `hero` and `add` with their rule. Their options are the fields that have an `Ask`."""
    asked = [field for field in msgspec.structs.fields(kind) if _has_ask(field.type)]
    options = [(field.name, _option_type(field.type), field.default) for field in asked]
    names = [field.name for field in asked]

    def command_type(tag: str, last: tuple[Any, ...], **settings: object) -> Any:
        sheet = msgspec.defstruct("Sheet", options, bases=(Join,), kw_only=True)
        return msgspec.defstruct(
            tag.title(), [("name", Name), last], bases=(sheet,), tag=tag, namespace=settings
        )

    def make(decision: PartsDecision, command: Join) -> None:
        for identity in identities(decision, command):
            join(decision, command, identity, {name: getattr(command, name) for name in names})

    players_give = (*HERO_NAMES, *names)
    hero = command_type("hero", ("player", NewPlayer), makes_hero=True, players_give=players_give)
    return {hero: make, command_type("add", ("count", Count | None, None)): make}


def _has_ask(hint: object) -> bool:
    return any(isinstance(part, Ask) for part in get_args(hint))


def _option_type(hint: Any) -> Any:
    """Return a field's type as an option's, which enforces the limits that `set` does."""
    kind, allowed = get_args(hint)[:2]
    if kind is int:
        span = allowed if isinstance(allowed, range) else range(-limits.NUMBER, limits.NUMBER + 1)
        return Annotated[int, Meta(ge=span[0], le=span[-1]), ask_of(hint)]
    if kind is str:
        return Annotated[Name, ask_of(hint)]
    return hint
