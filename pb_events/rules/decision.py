"""What a rule has in hand while it decides one command."""

import re
from collections.abc import Container, Iterable
from typing import Any, Generic

from msgspec.structs import replace

from pb_events.commands import Command
from pb_events.errors import BadUsage, Refusal
from pb_events.model import limits
from pb_events.model.dice import Dice
from pb_events.model.events import Appeared, Event, Modifier, Overruled, Rolled
from pb_events.model.game import S
from pb_events.model.names import find, find_one
from pb_events.model.notation import Formula, plain_dashes
from pb_events.model.state import C
from pb_events.rules.public_names import bill
from pb_events.rules.veiling import apply_veiling, lift

_MOD = re.compile(r"\s*([+-]?[0-9]{1,4})\s*(?::.*)?", re.DOTALL)


class Decision(Generic[S, C]):
    """Each event is applied as it is emitted, so a rule reads the state that it has just made.

    If the command is refused after all, the campaign throws that state away.
    """

    def __init__(self, state: S, dice: Dice, *, secret: bool = False, why: str = "") -> None:
        self.state = state
        self.dice = dice
        self.secret = secret
        self.why = why
        self.events: list[Event] = []
        self.forced = False
        self.excused: Container[tuple[str, str]] = ()
        """When an entry is decided again: the refusals that it first passed."""
        self.exact = False
        """Names are already in full, and one that has gone must not match a longer one."""
        self.unseen: list[str] = []
        """Those who have acted in secret."""
        self.in_full: dict[str, str] = {}
        """What each typed name turned out to mean."""
        self._settled: dict[str, Any] = {}

    def emit(self, event: Event) -> None:
        if self.secret or self.state.veils:
            self.events += apply_veiling(event, self.state, self.secret)
        else:
            self.events.append(event)
            event.apply(self.state)

    def show(self, character: C, path: str) -> None:
        """What is happening tells the players this much of a sheet, unless it is secret."""
        if self.state.veils and not self.secret:
            self.events += lift(self.state, character.id, [path])

    def refuse(self, rule: str, message: str, hint: str = "", who: str = "") -> None:
        """Refuse by a rule of the game. This returns if the referee has overruled it.

        `who` tells one refusal by a rule from another: whom, or what, the rule is about.
        """
        if not self.forced and (rule, who) not in self.excused:
            raise Refusal(message, hint, rule)
        self.emit(Overruled(rule, message, who))

    def many(self, typed: str) -> list[C]:
        """Everyone that a name, group or range means."""
        if typed in self.state.characters:
            self.in_full[typed] = typed
            return [self.state.characters[typed]]
        found: list[C]
        self.in_full[typed], found = find(self.state, typed, exact=self.exact)
        return found

    def all_of(self, names: Iterable[str]) -> list[C]:
        """Everyone that any of these means, once each."""
        return list({c.id: c for typed in names for c in self.many(typed)}.values())

    def one(self, typed: str) -> C:
        found: C = find_one(self.state, typed, exact=self.exact)
        self.in_full[typed] = found.id
        return found

    def involve(self, character: C) -> None:
        """Acting brings a hidden character into view. In secret, it is noted as unseen."""
        if self.secret:
            self.unseen.append(character.id)
        elif character.hidden:
            self.expose(character)

    def expose(self, character: C) -> None:
        """Being a target brings a hidden character into view, unless in secret."""
        if character.hidden and not self.secret:
            self.emit(Appeared(character.id, *bill(self.state, character, exact=self.exact)))

    def roll(
        self,
        who: str,
        purpose: str,
        formula: Formula,
        pool: str,
        modifiers: Iterable[Modifier] = (),
        target: str = "",
        score: tuple[str, int] | None = None,
        needed: int | None = None,
    ) -> Rolled:
        """Throw dice, add them to any named score and modifiers, and record it.

        With `needed`, a total of at least that succeeds.
        """
        count, sides, bonus, explodes = formula
        faces, draws = self.dice.throw(who, purpose, sides, pool, count, explodes)
        added = (Modifier("bonus", bonus, "dice"), *modifiers) if bonus else tuple(modifiers)
        basis, base = score or ("", None)
        total = sum(faces) + (base or 0) + sum(modifier.value for modifier in added)
        success = None if needed is None else total >= needed
        rolled = Rolled(
            who, purpose, faces, draws, sides, added, target, basis, base, needed, success, total
        )
        self.emit(rolled)
        return rolled

    def settle(self, **fields: Any) -> None:
        """Say what these fields of the command turned out to mean, for the journal."""
        self._settled.update(fields)

    def resolved(self, command: Command) -> Command:
        """The command with its names in full."""
        if all(typed == name for typed, name in self.in_full.items()):
            return replace(command, **self._settled) if self._settled else command
        changes: dict[str, Any] = {}
        for name in NAME_FIELDS.intersection(command.__struct_fields__).union(command.names):
            typed = getattr(command, name)
            if isinstance(typed, tuple):
                changes[name] = tuple(self.in_full.get(each, each) for each in typed)
            else:
                changes[name] = self.in_full.get(typed, typed)
        return replace(command, **changes | self._settled)


NAME_FIELDS = frozenset({"who", "target", "targets", "hostage", "patient", "keep", "from_"})
"""The fields, of commands and events alike, that name characters."""


def read_mods(typed: Iterable[str]) -> list[Modifier]:
    """The referee's own modifiers, each N or N:LABEL."""
    modifiers = []
    for text in typed:
        match = _MOD.fullmatch(plain_dashes(text))
        if not match or abs(int(match[1])) > limits.NUMBER:
            raise BadUsage(
                f"{text!r} is not a modifier.",
                f'Write a number up to {limits.NUMBER:,}: --mod -5, or --mod "-5:moving car".',
            )
        label = text.partition(":")[2].strip() or "referee"
        modifiers.append(Modifier(label, int(match[1]), "referee"))
    return modifiers
