"""The Honour ledger: each player's balances, Honour changes and deeds, scene by scene."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct, field

from pb_events import Campaign
from pb_events.commands import Set
from pb_events.journal import points
from pb_events.journal.entry import Entry
from pb_events.journal.past import JournalPast
from pb_events.messages import Message, UserText
from pb_events.model.command import actor_of
from pb_events.model.events import Died, Event, Said
from pb_events.model.field_roles import named_in
from pb_events.model.names import find
from pb_events.point_blank.deaths import at_the_wound, killers
from pb_events.point_blank.events import harm, honour
from pb_events.point_blank.state import Encounter
from projections.point_blank.report import what_for
from projections.secrets import Lens
from projections.views.walk import walk


class LedgerLine(Struct, omit_defaults=True):
    scene: int
    points: int
    what: Message
    why: Message
    """The referee's reason for the change, or a copy of `what` if none was given."""
    entry: int | None = None
    balance: int | None = None


class Deeds(Struct):
    kills: list[str] = field(default_factory=list)
    stuns: int = 0
    wounds_dealt: int = 0
    wounds_taken: list[str] = field(default_factory=list)
    lines_spoken: list[str] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)
    """The player's own descriptions of actions, from which the referee judges flair."""


class Account(Struct, omit_defaults=True):
    lines: list[LedgerLine]
    deeds: Deeds
    opening: int | None = None
    """Balances are left out for a viewer who may not know them."""
    closing: int | None = None

    def extend(self, later: "Account") -> None:
        self.lines += later.lines
        self.closing = later.closing
        for deed in Deeds.__struct_fields__:
            setattr(self.deeds, deed, getattr(self.deeds, deed) + getattr(later.deeds, deed))


class SceneLedger(Struct):
    scene: int
    title: str = ""
    players: dict[str, Account] = field(default_factory=dict)
    fought: bool = False

    def account(self, player: str) -> Account:
        return self.players.setdefault(player, Account([], Deeds()))


class Ledger(NamedTuple):
    scenes: list[SceneLedger]
    interventions: list[Entry]
    """The entries of those scenes that were forced, were rerolled or set a field."""
    awarded: set[int]
    """The scenes for which some player has had an award for flair or effectiveness."""


def ledger(campaign: Campaign, head: int, now: Encounter, numbers: range, lens: Lens) -> Ledger:
    """Build the ledger of the scenes in `numbers`, as the lens's viewer may see it."""
    journal, first = campaign.journal, numbers[0]
    # An award may come some scenes late.
    last = min(numbers[-1] + now.longest_delay, now.scene)
    after = points.opening_of(journal, head, first).parent
    state = campaign.timeline.state_at(after).of(Encounter)
    balances = {now.called_now(name): player.honour for name, player in state.players.items()}
    scenes = {n: SceneLedger(n) for n in numbers}
    interventions, awarded = [], set()
    entries = journal.line(head, after, points.scene_span(journal, head, last)[1])

    def noting(entries: Iterator[Entry]) -> Iterator[Entry]:
        for entry in entries:
            if entry.how and state.scene in scenes and (how := lens.how(entry, state)):
                _note_move(scenes[state.scene], entry, how, state, lens)
            yield entry
            if state.scene in scenes:
                scenes[state.scene].title = state.title
                scenes[state.scene].fought |= state.fighting
                word = entry.force or entry.reroll or isinstance(entry.command, Set)
                if word and entry.mode not in ("declare", "skip"):
                    interventions.append(entry)

    for entry, event in walk(noting(entries), state):
        seen = lens.event(event, entry, state)
        if isinstance(event, honour.HonourChanged) and event.scene < first:
            name = now.called_now(event.player)
            balances[name] = balances.get(name, 0) + event.points
        elif isinstance(seen, honour.HonourChanged) and seen.scene in scenes:
            scenes[seen.scene].account(seen.player).lines.append(_line(seen, entry, lens))
            if isinstance(seen, honour.HonourAwarded) and {"flair", "effect"} & {*dict(seen.parts)}:
                awarded.add(seen.scene)
        elif isinstance(event, Died):
            # Who dealt a blow may be a secret, so only the referee has the kills.
            if lens.referee and event.by and state.scene in scenes:
                past = JournalPast(campaign.timeline, entry.parent)
                then = at_the_wound(event, state, past, past.events())
                for name in {hero.player for hero in killers(event, then, past)}:
                    scenes[state.scene].account(name).deeds.kills.append(event.who)
        elif seen and state.scene in scenes:
            _note_deed(scenes[state.scene], event, state, lens)
    for page in scenes.values():
        page.players = _under_present_names(page.players, now)
        seated = [name for name in now.players if _is_seated(name, now, page, balances, lens)]
        page.players = {name: page.account(name) for name in seated}
        for name, account in page.players.items():
            _balance(account, name, balances, lens)
    return Ledger(list(scenes.values()), interventions, awarded)


def _under_present_names(accounts: dict[str, Account], now: Encounter) -> dict[str, Account]:
    merged: dict[str, Account] = {}
    for name, account in accounts.items():
        if (whole := merged.setdefault(now.called_now(name), account)) is not account:
            whole.extend(account)
    return merged


def _is_seated(
    name: str, now: Encounter, page: SceneLedger, balances: dict[str, int], lens: Lens
) -> bool:
    """Return whether a player had joined by this scene, as far as the viewer can tell."""
    joined = bool(now.players[name].seated) and now.players[name].joined <= page.scene
    if name in page.players or (lens.referee and (joined or balances.get(name))):
        return True
    return joined and any(c.player == name and lens.sees(c) for c in now.characters.values())


def _balance(account: Account, name: str, balances: dict[str, int], lens: Lens) -> None:
    if lens.referee or name in lens.names:
        account.opening = balance = balances.get(name, 0)
        for line in account.lines:
            balance += line.points
            line.balance = balance
        account.closing = balances[name] = balance


def _line(event: honour.HonourChanged, entry: Entry, lens: Lens) -> LedgerLine:
    why = entry.why if lens.referee else getattr(event, "reason", "")
    what = Message(what_for(event))
    number = entry.number if lens.referee else None
    return LedgerLine(
        event.scene, event.points, what, Message(UserText(why)) if why else what, entry=number
    )


def _note_move(page: SceneLedger, entry: Entry, how: str, state: Encounter, lens: Lens) -> None:
    # A command with no actor, such as a fall, is credited to the character that it names.
    actor = actor_of(entry.command) or next(named_in(entry.command), "")
    heroes = find(state, actor, exact=True)[1] if actor else []
    for name in dict.fromkeys(hero.player for hero in heroes if hero.player and lens.sees(hero)):
        page.account(name).deeds.moves.append(how)


def _note_deed(page: SceneLedger, event: Event, state: Encounter, lens: Lens) -> None:
    def deeds_of(*ids: str) -> list[Deeds]:
        heroes = (state.characters.get(who) for who in ids)
        return [page.account(name).deeds for name in {c.player for c in heroes if c and c.player}]

    if isinstance(event, Said):
        for deeds in deeds_of(event.who):
            deeds.lines_spoken.append(event.text)
    elif isinstance(event, harm.Wounded):
        for deeds in deeds_of(event.who):
            deeds.wounds_taken.append(event.wound)
    # Who dealt a blow may be a secret, so only the referee sees stuns and wounds dealt.
    if not lens.referee:
        return
    if isinstance(event, harm.Stunned):
        for deeds in deeds_of(*event.by):
            deeds.stuns += 1
    elif isinstance(event, harm.Wounded | harm.ShruggedOff) and event.wound != "fatal":
        for deeds in deeds_of(*event.by):
            deeds.wounds_dealt += 1
