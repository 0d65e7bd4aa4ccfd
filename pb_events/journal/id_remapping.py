"""Translating the ids and scene numbers in later entries when an amendment changes them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pb_events.commands import Enter, Set
from pb_events.errors import Refusal
from pb_events.journal.entry import Entry
from pb_events.messages import Message, Person
from pb_events.model.command import Command, actor_of
from pb_events.model.events import Event, Joined, SceneOpened
from pb_events.model.field_roles import PLAYER, READERS, SCENE, fields_with_role
from pb_events.model.names import as_one_word, members_of, people, person_from_id, slug
from pb_events.model.renames import Renames, translated
from pb_events.model.state import AnyStage, Identity
from pb_events.rules.renaming import PlayerRenamed


def joiners(events: Sequence[Event]) -> list[Identity]:
    return [event.identity for event in events if isinstance(event, Joined)]


def _newcomers(entry: Entry | None) -> list[Identity]:
    """Return the characters that an entry creates. One who returns by `enter` keeps their id."""
    return joiners(entry.events) if entry and not isinstance(entry.command, Enter) else []


def _player_fields(command: Command, state: AnyStage) -> Iterator[str]:
    """Yield the name of each field in which a command may name a player."""
    yield from ("player", *fields_with_role(type(command), PLAYER))
    # `set` can name a player in place of a character, or as a character's new player.
    if actor_of(command) not in state.characters:
        yield "who"
    if isinstance(command, Set) and command.value:
        # Earlier releases stored the field as it was typed. One letter could mean another field.
        field = slug(command.field)
        if len(field) > 1 and "player".startswith(field):
            yield "value"


class IdMap:
    """Maps the ids and scene numbers from before an amendment to their values after it."""

    def __init__(self, scene: int, renames: Renames = ()) -> None:
        self._renames = renames
        """The renamings of players in the old entries that have been read so far."""
        self._scene = scene
        self._scenes: dict[int, int | None] = {}
        self._ids: dict[str, str | None] = {}
        """The new id for each old id, or None if that character no longer joins."""
        self._old_ids: dict[str, str] = {}
        """The old id for each new id."""
        self._ids_in: dict[int, dict[str, str | None]] = {}
        """A copy of `_ids` from the end of each old scene, since later scenes may reuse an id."""
        self._new_owners: dict[str, str] = {}
        """For each old group or player, the one to which its characters now belong."""

    def learn(self, old: Entry | None, new: Entry | None) -> None:
        """Update the mapping, given an old entry and the new entry that replaces it."""
        before, after = old.events if old else (), new.events if new else ()
        self._renames += tuple((e.old, e.new) for e in before if isinstance(e, PlayerRenamed))
        opened = [event.scene for event in after if isinstance(event, SceneOpened)]
        for event in before:
            if isinstance(event, SceneOpened):
                self._ids_in[self._scene], self._scene = dict(self._ids), event.scene
                # Scene 1 is there whether or not anything opens it.
                self._scenes[event.scene] = next(iter(opened), 1 if event.scene == 1 else None)
        went, came = _newcomers(old), _newcomers(new)
        for identity in came:
            # Whoever had this id is gone, and must not be taken for the newcomer.
            holder = self._old_ids.pop(identity.id, identity.id)
            if self._ids.get(holder, holder) == identity.id:
                self._ids[holder] = None
        self._ids |= dict.fromkeys((identity.id for identity in went), None)
        for was, now in zip(went, came, strict=False):
            self._ids[was.id], self._old_ids[now.id] = now.id, was.id
            if was.group:
                self._new_owners[was.group] = now.group or now.id
            if was.player and now.player:
                self._new_owners[was.player] = now.player
            self._ids.pop(now.group, None)

    def id_of(self, old: str) -> str:
        return self._ids.get(old) or old

    def player(self, old: str, state: AnyStage) -> str:
        """Return a player's name after the amendment, allowing for any renamings."""
        return translated(old, self._renames, state.renames)

    def translate(self, command: Command, state: AnyStage) -> Command:
        """Return the command with its new ids. Refuse it if its character or scene is gone."""
        changes: dict[str, object] = {}
        kind, ids = type(command), self._ids
        for field in fields_with_role(kind, SCENE):
            if scene := getattr(command, field):
                changes[field], ids = self._scenes.get(scene, scene), self._ids_in.get(scene, ids)
                if changes[field] is None:
                    raise Refusal(f"It was for scene {scene}, which no longer happens.")
        for field in fields_with_role(kind) + fields_with_role(kind, PLAYER):
            value = getattr(command, field)
            if isinstance(value, tuple):
                changes[field] = tuple(self._name(each, ids, state) for each in value)
            elif value:
                changes[field] = self._name(value, ids, state)
        if self._renames != state.renames:
            for field in _player_fields(command, state):
                name = slug(getattr(command, field, ""))
                if (now := self.player(name, state)) != name:
                    changes[field] = now
        for field in fields_with_role(kind, READERS):
            seats, names = state.seats(), getattr(command, field)
            owners = (name if name in seats else self._new_owners.get(name, name) for name in names)
            changes[field] = tuple(self.player(name, state) for name in owners)
        return replace(command, **changes)

    def _name(self, old: str, ids: dict[str, str | None], state: AnyStage) -> str:
        if old in self._new_owners and old not in ids:
            cast = state.characters.values()
            return old if any(old in (c.group, c.player) for c in cast) else self._new_owners[old]
        members = [old]
        if old not in ids and old not in state.characters:
            name, colon, skill = old.rpartition(":")
            if colon:
                return f"{self._name(name, ids, state)}:{skill}"
            members = members_of(old)
        now = [ids.get(member, member) for member in members]
        if not any(now):
            gone = Person(old, people(map(person_from_id, members)).name)
            raise Refusal(Message("It was about ", gone, ", who is no longer there."))
        return old if now == members else as_one_word(filter(None, now))
