"""Filter events and cards for the players. A field that no allow-list names is not shown."""

from functools import cache

from msgspec.structs import fields, replace

from pb_events.journal.entry import Entry
from pb_events.model import events
from pb_events.model.command import Command
from pb_events.model.events import Event, Rolled
from pb_events.model.field_roles import Ids, fields_with_role
from pb_events.model.game import AnyGame
from pb_events.model.names import REFEREE, find_player
from pb_events.model.renames import Renames, all_names
from pb_events.model.state import AnyStage, Character, S
from pb_events.model.veils import apparent, apparent_character
from pb_events.rules import (
    declaring,
    items,
    marks,
    places,
    proposing,
    renaming,
    returning,
    scenes,
    sides,
    throwing,
    tracks,
)
from pb_events.rules.audiences import audience_of
from pb_events.rules.parts import hit_points
from pb_events.rules.parts.joining import SheetMade
from pb_events.rules.parts.rolling import Attempted
from pb_events.rules.public_names import billed_id, public_id
from pb_events.rules.rounds import events as rounds
from pb_events.rules.rounds.initiative import InitiativeRolled
from projections.game_views import (
    PRIVATE,
    Allow,
    Allowed,
    Secrets,
    StandIn,
    require_event_fields,
    views_of,
)

Fields = dict[str, object]

_OF_TRACKS = ("track", "label", "of", "value")
SHARED_EVENTS: Allowed = {
    events.Started: PRIVATE,
    events.Begun: Allow(),
    events.SceneOpened: Allow("scene", "title"),
    events.FightBegan: Allow(),
    events.PhaseBegan: Allow("round", "phase"),
    events.PhaseSkipped: PRIVATE,
    events.FightEnded: Allow(),
    events.Appeared: Allow("who"),
    events.Rebilled: PRIVATE,
    events.Removed: Allow("who"),
    events.StageCleared: PRIVATE,
    events.Died: Allow("who", "cause"),
    events.Revived: Allow("who"),
    events.Said: Allow("who", "text", "to"),
    events.Noted: Allow("text", "to"),
    # Entry numbers would show how many secret entries there have been.
    events.Disclosed: PRIVATE,
    events.Highlighted: PRIVATE,
    events.EveningBegan: PRIVATE,
    events.FieldSet: PRIVATE,
    events.RuleSwitched: PRIVATE,
    events.Overruled: PRIVATE,
    events.ActedUnseen: PRIVATE,
    events.EntryDropped: PRIVATE,
    events.Reworded: PRIVATE,
    events.Idled: PRIVATE,
    events.PassedOver: PRIVATE,
    declaring.Declared: PRIVATE,
    declaring.Withdrawn: PRIVATE,
    declaring.Resolved: PRIVATE,
    declaring.Lapsed: PRIVATE,
    declaring.Paused: PRIVATE,
    throwing.FacesDropped: PRIVATE,
    throwing.DieThrown: PRIVATE,
    throwing.DieUsed: PRIVATE,
    throwing.DieDiscarded: PRIVATE,
    proposing.Proposed: PRIVATE,
    proposing.Accepted: PRIVATE,
    proposing.Declined: PRIVATE,
    renaming.PlayerRenamed: PRIVATE,
    # A spot that names another character would give away that character's true id.
    places.Placed: Allow("who", "spot", unless=lambda placed: placed.spot and placed.spot.hostage),
    returning.CameOn: PRIVATE,
    scenes.AdventureLoaded: PRIVATE,
    marks.MarkPut: Allow("who", "label"),
    marks.MarkEnded: Allow("who", "label", unless=lambda ended: not ended.seen),
    marks.PassedUnseen: PRIVATE,
    items.ItemMade: Allow("item", "label", "who"),
    items.ItemMoved: Allow("item", "label", "who", "giver"),
    items.ItemEnded: Allow("item", "label", unless=lambda ended: not ended.seen),
    **dict.fromkeys((items.ItemWritten, items.ItemsLeft, items.ItemsReturned), PRIVATE),
    tracks.TrackSet: Allow(*_OF_TRACKS, "was", unless=lambda event: not event.seen),
    tracks.TrackEnded: Allow(*_OF_TRACKS, unless=lambda event: not event.seen),
    sides.SideTaken: Allow("who", "side"),
    events.Veiled: PRIVATE,
    events.Unveiled: PRIVATE,
    events.Seemed: PRIVATE,
    events.Retitled: PRIVATE,
    events.Rolled: Allow(
        "who",
        "purpose",
        "faces",
        "sides",
        "target",
        "basis",
        "success",
        "formula",
        "kinds",
        "is_pool",
    ),
    rounds.OrderSet: PRIVATE,
    rounds.TurnTaken: PRIVATE,
    rounds.Passed: PRIVATE,
    rounds.Attacked: Allow("who", "target", "weapon", "result", "melee"),
    rounds.Tested: Allow("who", "skill", "success"),
    rounds.Fell: Allow("who"),
    InitiativeRolled: PRIVATE,
    SheetMade: PRIVATE,
    Attempted: Allow("who", "verb", "targets"),
    hit_points.Damaged: Allow("who"),
    hit_points.Healed: Allow("who"),
}
require_event_fields(SHARED_EVENTS)

SHARED_CARD_FIELDS = ("alive", "pronouns", "player", "place", "marks", "mark_terms", "side")
"""The fields of `board.Card` that players see, in every game."""


class Lens:
    """The referee's view, which hides nothing. Every view that can be shared looks through one."""

    referee = True
    player = ""
    names: tuple[str, ...] = ()
    """Every name that the player has had, since earlier entries and states keep the old ones."""

    def sees(self, character: Character) -> bool:
        return True

    def id_of(self, character: Character) -> str:
        return character.id

    def name_of(self, character: Character) -> tuple[str, int]:
        """Return a character's name, and their number within a group or 0."""
        if character.number and character.name.endswith(str(character.number)):
            return character.name.removesuffix(str(character.number)), character.number
        return character.name, 0

    def apparent(self, state: S) -> S:
        """Return the state with the old value of each field that was changed in secret."""
        return state

    def card(self, character: Character, card: Fields) -> Fields:
        return card

    def table(self, fields: Fields, by_player: str) -> Fields:
        return fields

    def event(self, event: Event, entry: Entry, state: AnyStage) -> Event | None:
        """Return the event as this viewer may know it, or None. `state` has everyone it names."""
        return event

    def sees_done(self, entry: Entry, actor: Character) -> bool:
        """Return whether this viewer may know that `actor` carried out the entry's command."""
        knows = self.referee or actor.player in self.names or not entry.secret
        return knows and self.sees(actor) and entry.mode != "skip"

    def how(self, entry: Entry, state: AnyStage) -> str:
        """Return the player's description of the action, if it happened and may be shown."""
        lapsed = declaring.Lapsed in map(type, entry.events)
        return "" if lapsed or entry.mode in ("declare", "skip") else entry.how


class PlayersLens(Lens):
    """The view that all players share. With `player`, it adds what only that player may see."""

    referee = False

    def __init__(self, secrets: Secrets, player: str = "", renames: Renames = ()) -> None:
        self.player = player
        self.names = all_names(renames, player) if player else ()
        self._secrets = secrets
        self._events = {**SHARED_EVENTS, **secrets.events}
        self._modifiers = {"dice", "referee", *secrets.modifiers}
        self._heroes_modifiers = set(secrets.heroes_modifiers)

    def sees(self, character: Character) -> bool:
        return not character.hidden or self._owns(character)

    def id_of(self, character: Character) -> str:
        return character.id if character.hidden else public_id(character)

    def name_of(self, character: Character) -> tuple[str, int]:
        if character.hidden:
            return super().name_of(character)
        return character.billing, character.billing_number

    def apparent(self, state: S) -> S:
        return apparent(state, self._name_in(state))

    def card(self, character: Character, card: Fields) -> Fields:
        secrets = self._secrets
        allowed = [*SHARED_CARD_FIELDS, *secrets.anyone]
        if character.player:
            allowed += secrets.heroes
        if self._owns(character):
            allowed += secrets.own
        name, number = self.name_of(character)
        shown: Fields = {"name": f"{name}{number or ''}"}
        if self._owns(character) and character.alias:
            shown["real_name"] = character.name
        # If a field is listed twice, the later listing wins.
        for field in allowed:
            key, source = field if isinstance(field, StandIn) else (field, field)
            if source in card:
                shown[key] = card[source]
        return shown

    def table(self, fields: Fields, by_player: str) -> Fields:
        shown = {key: fields[key] for key in self._secrets.table}
        accounts = fields.get(by_player)
        if isinstance(accounts, dict) and (own := accounts.keys() & self.names):
            shown[by_player] = {name: accounts[name] for name in own}
        return shown

    def event(self, event: Event, entry: Entry, state: AnyStage) -> Event | None:
        kind = type(event)
        allow = self._events.get(kind)
        if allow is None or (allow.unless and allow.unless(event)):
            return None
        if allow.own and not self._own_event(event):
            return None
        if entry.secret and not (
            event.lands
            or self._own_event(event)
            or self._knows(entry, state, getattr(event, "who", ""))
        ):
            return None
        # Words that are meant for the viewer are heard even if their speaker is out of view.
        if type(event) is events.Said and self._id(event.who, state) is None:
            return replace(event, who="")
        people, changes = _filter_for(kind, allow.fields)
        for name in people:
            true = getattr(event, name)
            if not true or (true == entry.seat and kind is Rolled and _has_no_hero(true, state)):
                continue
            public = self._id(true, state) if type(true) is str else self._ids(true, state)
            if public != true:
                if public is None or (entry.secret and not public):
                    return None
                changes = changes | {name: public}
        if type(event) is Rolled:
            return self._roll(event, changes, state, entry.command)
        return replace(event, **changes)

    def how(self, entry: Entry, state: AnyStage) -> str:
        return super().how(entry, state) if self._knows(entry, state) else ""

    def _ids(self, ids: Ids, state: AnyStage) -> Ids:
        return tuple([public for who in ids if (public := self._id(who, state))])

    def _id(self, who: str, state: AnyStage) -> str | None:
        """Return the public id for a true id, or None for someone who is not in view."""
        character = state.characters.get(who)
        if character is None:
            return who if who == REFEREE else None
        if character.hidden:
            return who if self._owns(character) else None
        return billed_id(character.billing, character.billing_number)

    def _roll(self, roll: Rolled, changes: Fields, state: AnyStage, command: Command) -> Rolled:
        """Return a roll without its secret modifiers, which are taken out of its sums too."""
        roller = state.characters.get(roll.who)
        ours = roller is None or bool(roller.player)
        if roller and ours and roller.id in state.veils:
            roll = self._from_seen_sheet(roll, roller, state, command)
        modifiers, withheld = [], 0
        for m in roll.modifiers:
            if (m.rule or m.label) in self._modifiers or (
                ours and (roll.purpose, m.label) in self._heroes_modifiers
            ):
                modifiers.append(m)
            else:
                withheld += m.value
        # Whether the engine rolled a die is no secret, but how many it had drawn before is.
        draws = tuple([min(draw, 0) for draw in roll.draws])
        shown = {**changes, "modifiers": tuple(modifiers), "draws": draws}
        if ours:
            needed, total = None if roll.needed_is_secret else roll.needed, roll.total
            if total is not None:
                total -= withheld
            elif needed is not None:
                needed -= withheld
            purpose = self._secrets.raw.get(roll.purpose, roll.purpose)
            shown.update(purpose=purpose, base=roll.base, needed=needed, total=total)
        elif roll.is_pool:  # Anyone who sees the faces can count the successes.
            shown["total"] = roll.total
        return replace(roll, **shown)

    def _from_seen_sheet(
        self, roll: Rolled, hero: Character, state: AnyStage, command: Command
    ) -> Rolled:
        """Return a hero's roll with the numbers that their sheet, as this viewer sees it, gives."""
        seen = apparent_character(state, hero.id, self._name_in(state))
        true_base, true_modifiers = self._secrets.sheet_terms(hero, roll, command)
        seen_base, seen_modifiers = self._secrets.sheet_terms(seen, roll, command)
        unplaced = {m.label: m for m in seen_modifiers}
        placed = [unplaced.pop(m.label, None) if m in true_modifiers else m for m in roll.modifiers]
        added = (m for m in unplaced.values() if m.label not in {t.label for t in true_modifiers})
        modifiers = (*filter(None, placed), *added)
        change = sum(m.value for m in modifiers) - sum(m.value for m in roll.modifiers)
        if roll.base is not None:
            change += seen_base - true_base
            roll = replace(roll, base=roll.base + seen_base - true_base)
        elif roll.total is not None and roll.needed is not None:
            # The sheet gives the number that the total is compared with.
            roll = replace(roll, needed=roll.needed + seen_base - true_base)
        if roll.total is not None:
            return replace(roll, modifiers=modifiers, total=roll.total + change)
        needed = None if roll.needed is None else roll.needed + change
        return replace(roll, modifiers=modifiers, needed=needed)

    def _own_event(self, event: Event) -> bool:
        if isinstance(event, items.ItemEvent):
            return any(player in self.names for player in event.players)
        return getattr(event, "player", "") in self.names

    def _owns(self, character: Character) -> bool:
        return character.player in self.names

    def _name_in(self, state: AnyStage) -> str:
        """Return the name that the player had in the given state."""
        return state.called_now(self.names[0]) if self.names else ""

    def _knows(self, entry: Entry, state: AnyStage, about: str = "") -> bool:
        return audience_of(entry.command, entry.secret, state, about).includes(self._name_in(state))


def _has_no_hero(player: str, state: AnyStage) -> bool:
    """Return whether a player has no hero on stage, and so rolls in their own name."""
    return not any(c.player == player for c in state.characters.values())


@cache
def _filter_for(kind: type[Event], allowed: tuple[str, ...]) -> tuple[tuple[str, ...], Fields]:
    """Return an event's allowed fields that name characters, and the other fields' defaults."""
    blanks = {each.name: each.default for each in fields(kind) if each.name not in allowed}
    return tuple(name for name in fields_with_role(kind) if name in allowed), blanks


def lens_for(game: AnyGame, state: AnyStage, players: bool, player: str = "") -> Lens:
    if not (players or player):
        return Lens()
    player = player and find_player(player, sorted(state.seats()))
    return PlayersLens(views_of(game).secrets, player, state.renames)
