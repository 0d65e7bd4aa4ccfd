"""Items: objects, clues and handouts, which characters hold and hand over."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from pb_events.commands import Give, PutItem
from pb_events.errors import BadUsage, Refusal
from pb_events.messages import AtTerminal, Message, Option, Term, UserText
from pb_events.model import limits
from pb_events.model.audience import Audience
from pb_events.model.command import Command
from pb_events.model.events import Event
from pb_events.model.field_roles import Id
from pb_events.model.game import Decider
from pb_events.model.plot import Away, Item
from pb_events.model.state import AnyStage, Character, person_named
from pb_events.model.veils import apparent
from pb_events.rules.decision import AnyDecision
from pb_events.rules.hints import WITHOUT_SECRET
from pb_events.rules.joining import good_name
from pb_events.rules.plot_names import find_id, id_for, require_room
from pb_events.rules.public_names import public_id

Weapons = Callable[[Any], Collection[str]]


class ItemEvent(Event, frozen=True):
    """The base of the events that the story tells of an item."""

    item: str
    label: str
    who: Id = ""
    """The character on stage who gets the item."""
    players: tuple[str, ...] = ()
    """The players whose heroes are concerned. They see the event even if it is secret."""
    seen: bool = True
    """False if the players are not to know of the event, even though its entry is open."""
    giver: Id = ""
    """The last holder, if they are in view and those who see this event knew that they had it."""

    @property
    def way(self) -> str:
        """Return how the item has moved: "handed", "taken", "dropped" or "loose"."""
        if self.giver:
            return "handed" if self.who else "dropped"
        return "taken" if self.who else "loose"

    def shows(self, state: AnyStage) -> list[tuple[str, str]]:
        return [("", f"items.{self.item}")]


class ItemMade(ItemEvent, frozen=True, tag="item-made"):
    text: str = ""

    def apply(self, state: AnyStage) -> None:
        state.items[self.item] = _held_by(Item(self.label, self.text), self.who, state)


class ItemMoved(ItemEvent, frozen=True, tag="item-moved"):
    """The item has passed to `who`, or with no `who` has been put down."""

    def apply(self, state: AnyStage) -> None:
        state.items[self.item] = _held_by(state.items[self.item], self.who, state)


class ItemEnded(ItemEvent, frozen=True, tag="item-ended"):
    def apply(self, state: AnyStage) -> None:
        # An item that ended in secret is not in the state, but may still be ended for the players.
        state.items.pop(self.item, None)


class ItemWritten(Event, frozen=True, tag="item-written"):
    item: str
    label: str
    text: str

    in_every_view = True

    def apply(self, state: AnyStage) -> None:
        _revise(state, lambda item: replace(item, text=self.text), only=self.item)


class ItemsLeft(Event, frozen=True, tag="items-left"):
    """A character leaves the stage with whatever they hold, or seem to."""

    holder: Away

    in_every_view = True

    def apply(self, state: AnyStage) -> None:
        def leave(item: Item) -> Item:
            held = item.holder == self.holder.who
            return replace(item, holder="", away=self.holder) if held else item

        _revise(state, leave)


class ItemsReturned(Event, frozen=True, tag="items-returned"):
    """A character who left in this `scene` is back, with whatever they still hold."""

    who: Id
    scene: int

    in_every_view = True

    def apply(self, state: AnyStage) -> None:
        def come_back(item: Item) -> Item:
            held = _left_with(item, self.who, self.scene)
            return replace(item, holder=self.who, away=None) if held else item

        _revise(state, come_back)


def _left_with(item: Item, who: str, scene: int) -> bool:
    return item.away is not None and (item.away.who, item.away.scene) == (who, scene)


def _held_by(item: Item, who: str, state: AnyStage) -> Item:
    player = who and state.characters[who].player
    is_new = player and player not in map(state.called_now, item.readers)
    readers = (*item.readers, player) if is_new else item.readers
    return replace(item, holder=who, away=None, readers=readers)


def _veiled(state: AnyStage) -> Iterable[tuple[dict[str, str], str, Item]]:
    """Yield each item that some player sees in place of the true one, with its veil and id."""
    for veil in (state.veils.get("", {}), *state.confided.get("", {}).values()):
        for path, text in list(veil.items()):
            field, _, key = path.partition(".")
            if field == "items" and (item := msgspec.json.decode(text, type=Item | None)):
                yield veil, key, item


def _revise(state: AnyStage, change: Callable[[Item], Item], only: str = "") -> None:
    """Change every item, or `only` one, both as it is and as each player sees it."""
    for key, item in state.items.items():
        if only in ("", key):
            state.items[key] = change(item)
    for veil, key, item in _veiled(state):
        if only in ("", key):
            veil[f"items.{key}"] = msgspec.json.encode(change(item)).decode()


def _in_any_view(state: AnyStage) -> list[Item]:
    return [*state.items.values(), *(item for _, _, item in _veiled(state))]


def leave_with_items(decision: AnyDecision, leaving: Iterable[str]) -> None:
    """Record that these characters, who are about to leave the stage, take their items along."""
    state = decision.state
    holders = {item.holder for item in _in_any_view(state)}
    for c in (state.characters[who] for who in leaving if who in holders):
        away = Away(c.id, c.person.name, state.scene, c.player)
        if not c.hidden:
            name = person_named(c.billed_as, c.billing_number).name
            away = replace(away, public_id=public_id(c), public_name=name)
        decision.emit(ItemsLeft(away))


def return_with_items(decision: AnyDecision, who: str, scene: int) -> None:
    if any(_left_with(item, who, scene) for item in _in_any_view(decision.state)):
        decision.emit(ItemsReturned(who, scene))


def is_hidden(state: AnyStage, item: Item) -> bool:
    """Return whether an item is out of the players' sight because its holder is."""
    if item.away:
        return not item.away.public_id
    holder = state.characters.get(item.holder)
    return holder.hidden if holder else bool(item.holder)


def item_rules(weapons: Weapons, give_weapon: Decider | None) -> dict[type[Command], Decider]:
    """Return the rules for `item` and `give`, in a game with these weapons and its own `give`."""

    def item(decision: AnyDecision, command: PutItem) -> None:
        _item(decision, command, weapons(decision.state))

    def give(decision: AnyDecision, command: Give) -> None:
        state = decision.state
        if decision.seat:
            own = [key for key, item in state.items.items() if _plays(state, item, decision.seat)]
            key = find_id(command.weapon, own, "item of yours", decision.exact)
        elif give_weapon and not (state.items or decision.exact):
            key = command.weapon
        else:
            gifts = weapons(state) if give_weapon else ()
            key = _item_or_weapon(decision, command.weapon, gifts, bool(give_weapon))
        if give_weapon and key not in state.items:
            give_weapon(decision, replace(command, weapon=key))
        else:
            decision.settle(weapon=key)
            _move(decision, key, decision.one(command.who))

    return {PutItem: item, Give: give}


def _item_or_weapon(
    decision: AnyDecision, typed: str, weapons: Collection[str], has_weapons: bool
) -> str:
    """Find what `give` names. If a game does not list its weapons, any other name may be one."""
    items = decision.state.items
    try:
        what = "weapon or item" if has_weapons else "item"
        return find_id(typed, [*items, *weapons], what, decision.exact)
    except Refusal:
        if weapons or not has_weapons:
            raise
        return typed


def _plays(state: AnyStage, item: Item, player: str) -> bool:
    return bool(item.holder) and state.characters[item.holder].player == player


def _item(decision: AnyDecision, command: PutItem, weapons: Collection[str]) -> None:
    state, key = decision.state, id_for(command.name)
    if command.gone + command.dropped + bool(command.with_) > 1:
        options = Message(Option("with_"), ", ", Option("dropped"), " and ", Option("gone"))
        raise BadUsage(Message("An item takes only one of ", options, "."), "Choose one.")
    if command.gone:
        _end(decision, command.name)
        return
    if command.dropped:
        key = find_id(command.name, state.items, "item", decision.exact)
        decision.settle(name=key)
    holder = decision.one(command.with_) if command.with_ else None
    if key not in state.items:
        _make(decision, key, command, holder, weapons)
        return
    item = state.items[key]
    text = item.text if command.text is None else command.text.strip()
    if text != item.text:
        _write(decision, key, text)
    elif not (holder or command.dropped):
        raise Refusal(
            Message("There is an item called ", UserText(item.label), " already."),
            Message("Change its ", Option("text"), ", or give it to someone."),
        )
    if command.dropped or (holder and (text == item.text or holder.id != item.holder)):
        _move(decision, key, holder)


def _make(
    decision: AnyDecision,
    key: str,
    command: PutItem,
    holder: Character | None,
    weapons: Collection[str],
) -> None:
    state = decision.state
    if key in weapons:
        raise Refusal(Message(Term(key), " is a weapon."), "Give the item another name.")
    others = {*state.items, *(other for _, other, _ in _veiled(state))} - {key}
    hint = AtTerminal("End one with `item NAME --gone`.", "End one first.")
    require_room(others, limits.ITEMS, "items", hint)
    label, text = good_name(command.name), (command.text or "").strip()
    players = _tell(decision, holder.player if holder else "")
    decision.emit(ItemMade(key, label, holder.id if holder else "", players, text=text))


def _write(decision: AnyDecision, key: str, text: str) -> None:
    item = decision.state.items[key]
    if decision.secret and item.readers:
        raise Refusal(
            Message("Whoever has held ", UserText(item.label), " will see its new text."),
            Message(WITHOUT_SECRET, " Nobody else can read it."),
        )
    decision.emit(ItemWritten(key, item.label, text))


def _move(decision: AnyDecision, key: str, to: Character | None) -> None:
    state, who = decision.state, to.id if to else ""
    item, public = state.items[key], apparent(state).items.get(key)
    # Giving an item openly to its secret holder shows the players where it is.
    is_news = not decision.secret and not (public and public.holder == who)
    if item.holder == who and not (item.away or is_news):
        has = Message(to.person, " has ") if to else "Nobody has "
        raise Refusal(Message(has, UserText(item.label), " already." if to else "."))
    giver = state.characters.get(item.holder)
    known = decision.secret or (public and public.holder == item.holder)
    named = giver.id if giver and known and not giver.hidden and giver is not to else ""
    players = _tell(decision, _player_with(state, item), to.player if to else "")
    decision.emit(ItemMoved(key, item.label, who, players, giver=named))


def _end(decision: AnyDecision, typed: str) -> None:
    state = decision.state
    seeming = {} if decision.secret else {key: item for _, key, item in _veiled(state)}
    items = seeming | state.items
    key = find_id(typed, items, "item", decision.exact)
    decision.settle(name=key)
    public = apparent(state).items.get(key)
    seen = decision.secret or (public is not None and not is_hidden(state, public))
    players = _tell(decision, _player_with(state, items[key]))
    decision.emit(ItemEnded(key, items[key].label, players=players, seen=seen))


def _player_with(state: AnyStage, item: Item) -> str:
    if item.away:
        return item.away.player and state.called_now(item.away.player)
    return item.holder and state.characters[item.holder].player


def _tell(decision: AnyDecision, *concerned: str) -> tuple[str, ...]:
    """Make these players the audience of the entry if it is secret, and return their names."""
    if not decision.secret:
        return ()
    decision.audience = Audience(tuple(sorted(set(filter(None, concerned)))))
    return decision.audience.players
