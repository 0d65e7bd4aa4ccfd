"""Turn events into the story's facts, and facts into paragraphs. A game may subclass `Narrator`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from pb_events.journal.entry import Entry
from pb_events.model.command import Command, tag_of
from pb_events.model.events import Appeared, Died, Event, Noted, Removed, Revived, Rolled, Said
from pb_events.model.game import AnyGame
from pb_events.model.names import REFEREE
from pb_events.model.state import AnyStage
from pb_events.rules.marks import MarkEnded
from pb_events.rules.rounds.commands import Harm
from pb_events.rules.rounds.events import Attacked
from projections.formatting.lines import capital, series
from projections.formatting.naming import player_name
from projections.story.attacks import Attacks
from projections.story.awards import Awards
from projections.story.cast import Cast
from projections.story.deeds import deed_of, key_of
from projections.story.descriptions import name_pattern
from projections.story.facts import (
    PLAINLY,
    THE_REFEREE,
    ActionFact,
    AttackFact,
    Block,
    Described,
    Entered,
    Fact,
    Flashback,
    Names,
    joined,
)
from projections.story.luck import against_long_odds, may_be_lucky
from projections.story.memory import AnyStanding, Memory
from projections.story.mobs import with_misses_merged
from projections.story.wording import Wording, unworded
from projections.story.writer import Writer


class Narrator:
    """Writes the story of one scene. It is given only the events that the viewer may know."""

    score = ""
    """The name of what `awards` counts, if the game awards anything."""

    def __init__(self, game: AnyGame, folder: Path | None, state: AnyStage) -> None:
        self.words = Wording(folder, state.scene, self.setting(state))
        self._unworded = unworded(game)
        self.cast = Cast(self.words)
        self.memory = Memory(self.cast, self.words)
        self.scene = state.scene
        self.awards = Awards(self.words, self.score)
        self.facts: list[Fact] = []
        """The facts found so far in the phase, or stretch between fights, that is being read."""
        self.highlights: list[Fact] = []
        """What the highlighted entries among those being read have added or completed."""
        self.attacks: list[AttackFact] = []
        self.rolls: list[Rolled] = []
        """The rolls read so far in the present entry."""
        self.entry, self.fighting = 0, False
        self._step = 0 if game.simultaneous else None
        self._effects = self.words.tags("effects")
        self._entered = PLAINLY
        self._unclaimed, self._entry_began = "", 0

    @property
    def secret(self) -> bool:
        """Whether what is being read is unknown to some of the players."""
        return self._entered.secret

    def setting(self, state: AnyStage) -> str:
        """Return the table of wording.toml, such as a genre's, whose phrases come first."""
        return ""

    @staticmethod
    def dealer(command: Command) -> str:
        """Return the id of whoever deals the harm, if a command harms its targets directly."""
        return command.by if isinstance(command, Harm) else ""

    @staticmethod
    def relevant_events(entry: Entry, state: AnyStage) -> tuple[Event, ...]:
        """Return an entry's events without the rolls that cannot affect the prose."""
        return tuple([e for e in entry.events if type(e) is not Rolled or may_be_lucky(e, state)])

    def read(self, events: Sequence[Event], fighting: bool, standing: AnyStanding) -> list[Fact]:
        self.facts, self.attacks, self.fighting = [], [], fighting
        self.highlights, self._highlights_before = [], 0
        for event in events:
            if type(event) is Entered:
                self._next_entry(event)
            elif type(event) is Flashback:
                self.facts += event.blocks
            elif type(event) is Rolled:
                self.rolls.append(event)
                self.rolled(event)
            else:
                if type(event) is Died:
                    self.memory.dead[event.who] = self._entered.secret
                self.happened(event)
        self._next_entry(PLAINLY)
        self.memory.take_in(self.facts, standing)
        return self.facts

    def told(self, facts: Sequence[Fact]) -> list[Block]:
        self.words.begin_phase()
        writer = Writer(self.words, self.cast)
        attacks, deeds = Attacks(writer), list[ActionFact]()
        for fact in with_misses_merged(facts, self.cast) if facts[1:] else facts:
            if isinstance(fact, ActionFact):
                deeds.append(fact)
                continue
            if deeds:
                writer.deeds(deeds)
                deeds = []
            if isinstance(fact, Block):
                writer.block(fact)
            elif fact.harms or not fact.if_it_hits:
                attacks.tell(fact)
        writer.deeds(deeds)
        return writer.finished()

    def summary(self, heroes: dict[str, str]) -> Iterator[Block]:
        """Yield a scene's closing body count and awards. `heroes` names each player's hero."""
        if self.memory.fought and all(self.memory.dead.values()):
            yield Block("summary", self.words.say("body-count.none"))
        yield from self.memory.body_counts()
        yield from self.awards.told(heroes)

    def award(self, player: str, points: int, reason: str) -> None:
        player = self.cast.player(player)
        self.awards.add(player, points, reason, self.secret)
        if self._entered.highlighted:
            hero = self.cast.heroes().get(player, capital(player))
            self.highlights.append(self.awards.sentence([hero], points, reason, self.secret))

    def owed(self, heroes: dict[str, str]) -> Iterator[str]:
        """Yield sentences for a recap about what is still owed to players for this scene."""
        return iter(())

    def rolled(self, roll: Rolled) -> None:
        """Take note of a roll. A game overrides this if its rolls follow their attack."""

    def happened(self, event: Event) -> None:
        secret = self._entered.secret
        if type(event) is Attacked:
            self._attacked(event)
        elif type(event) is Said:
            speaker = capital(self.cast.name(event.who)) or "A voice"
            self.facts.append(Block("dialogue", event.text, speaker, secret, self._readers(event)))
        elif type(event) is Noted:
            self._introduced_by(event.text)
            self.facts.append(Block("note", event.text, secret=secret, to=self._readers(event)))
        elif (type(event) is Removed and self._exit_is_untold(event.who)) or (
            type(event) is MarkEnded and not self._lives(event.who)
        ):
            return
        elif type(event) is Described and event.who in self._just_entered():
            # A newcomer's sheet is still being filled in, which is no part of the story.
            return
        elif self.followed_from_attack(event):
            if self._entered.highlighted:
                self.highlights += [a for a in self.attacks if getattr(event, "who", "") in a.harms]
        elif deed := self.deed(event):
            if type(event) is Revived:
                self.memory.dead.pop(event.who, None)
            self.add(deed, acts=not (event.lands or type(event) is Appeared))

    def deed(self, event: Event) -> ActionFact | None:
        """Return an event as a fact, or None if it has no phrases."""
        key = self.key(event)
        return deed_of(event, key, self.words, self.cast) if key else None

    def key(self, event: Event) -> str:
        """Return the key of an event's phrases in wording.toml, or "" if it has none."""
        if type(event) in self._unworded:
            return "unworded.about" if getattr(event, "who", "") else "unworded.other"
        return key_of(event, self.words, self.cast)

    def add(self, fact: AttackFact | ActionFact, acts: bool = True) -> None:
        """Add a fact. The entry's first fact that `acts` takes the player's description."""
        fact.entry, fact.secret = self.entry, self._entered.secret
        if acts and fact.who and self._unclaimed and not self._entered.quoted:
            # A victim's words are told on their own, before the attack.
            described = self._entered.who
            targeted = isinstance(fact, AttackFact) and described in fact.targets
            if described in fact.who or not targeted:
                fact.how, self._unclaimed = self._unclaimed, ""
        if isinstance(fact, AttackFact):
            self.attacks.append(fact)
        elif not fact.how and (alike := self._alike(fact)):
            alike.who = joined(alike.who, fact.who)
            self.highlights += [alike] * self._entered.highlighted
            return
        self.facts.append(fact)
        if self._entered.highlighted:
            self.highlights.append(fact)

    def followed_from_attack(self, event: Event) -> bool:
        """Attach an effect, such as a death, to the attack seen to cause it. Say if one did."""
        name = tag_of(event)
        if name not in self._effects:
            return False
        who, key = getattr(event, "who", ""), self.key(event)
        harm = self.words.word(f"harm.{key}") or self.words.word(f"harm.{name}")
        hits = [attack for attack in self.attacks if who in attack.harms]
        landing = [a for a in hits if harm and self._step is not None and a.harms[who] == "hit"]
        causes = landing[:1] or [attack for attack in hits if attack.entry == self.entry][-1:]
        for attack in causes:
            attack.entry = self.entry
            attack.one_of_many |= bool(landing)
            if harm:
                attack.harm(who, harm)
                if not attack.one_of_many or attack.harms[who] != harm:
                    continue
                attack.after = [lesser for lesser in attack.after if lesser.who != (who,)]
            if deed := self.deed(event):
                attack.after.append(deed)
        return bool(causes)

    def last_deed(self, key: str) -> ActionFact | None:
        """Return the latest fact, if it is an action with this key."""
        last = self.facts[-1] if self.facts else None
        return last if isinstance(last, ActionFact) and last.key == key else None

    def means(self, melee: bool, weapon: str) -> tuple[str, str]:
        """Return the kind of attack, "blow" or "shot", and the key of its phrases."""
        means = "blow" if melee else "shot"
        own = f"{means}-with.{weapon}"
        return means, own if f"deed.{own}" in self.words else means

    def _readers(self, message: Said | Noted) -> str:
        """Name a private message's readers by their heroes, if the story has met them."""
        names = self.cast.heroes() | {REFEREE: THE_REFEREE} if message.to else {}
        return series([names.get(p, player_name(p)) for p in map(self.cast.player, message.to)])

    def _attacked(self, event: Attacked) -> None:
        means, key = self.means(event.melee, event.weapon)
        attack = AttackFact(
            who=(event.who,),
            targets=(event.target,),
            means=means,
            key=key,
            weapon=event.weapon,
            step=self._step if self.fighting else None,
        )
        if event.result in ("hit", "critical"):
            attack.harms[event.target] = "hit"
            rolls = (r for r in self.rolls if r.who == event.who and r.purpose == "attack")
            attack.long_odds = any(against_long_odds(roll, self.cast) for roll in rolls)
        elif event.result != "miss":
            attack.miss = f"{event.result}-{means}"
        self.rolls = []
        self.add(attack)

    def _next_entry(self, entered: Entered) -> None:
        if entered.continues:
            self._entered = replace(self._entered, secret=entered.secret)
            return
        if self._unclaimed and (who := self._entered.who):
            # A description that no fact has taken is told first, after any entrances.
            key = "quoted" if self._entered.quoted else "acted"
            acted = ActionFact(key, (who,), {}, {}, self._unclaimed, self.entry, self.secret)
            own = self.facts[self._entry_began :]
            entrances = sum(isinstance(fact, ActionFact) and fact.key == "appeared" for fact in own)
            self.facts.insert(self._entry_began + entrances, acted)
        if self._entered.highlighted:
            self.highlights += self.facts[self._entry_began :]
            if len(self.highlights) == self._highlights_before:
                self.highlights += map(self._bare_roll, self.rolls)
            self._highlights_before = len(self.highlights)
        self._entry_began = len(self.facts)
        self._entered, self._unclaimed = entered, entered.how
        self.entry += 1
        self.rolls = []

    def _bare_roll(self, roll: Rolled) -> Block:
        """Return a sentence for a roll that has no prose of its own."""
        total = sum(roll.faces) if roll.total is None else roll.total
        text = self.words.say("recap.rolled", roller=self.cast.roller(roll.who), total=str(total))
        return Block("action", text, secret=self.secret)

    def _alike(self, deed: ActionFact) -> ActionFact | None:
        """Return the same action by others, just before or in the same entry, to merge with."""
        for count, fact in enumerate(reversed(self.facts)):
            if not isinstance(fact, ActionFact) or (count and fact.entry != deed.entry):
                break
            same = (fact.key, fact.words, fact.others) == (deed.key, deed.words, deed.others)
            if same and fact.secret == deed.secret and (not fact.how or fact.entry == deed.entry):
                return fact
        return None

    def _just_entered(self) -> Names:
        """Return those whose entrance is the latest fact."""
        return entrance.who if (entrance := self.last_deed("appeared")) else ()

    def _introduced_by(self, note: str) -> None:
        """Leave out an entrance if the note that follows it names all who enter."""
        figures = [self.cast.figure(who) for who in self._just_entered()]
        if not figures or self.facts[-1].secret != self.secret:
            return
        if all(not f.number and re.search(name_pattern(f.name), note) for f in figures):
            self.facts.pop()
            self._entry_began = min(self._entry_began, len(self.facts))

    def _lives(self, who: str) -> bool:
        return self.cast.figure(who).alive and who not in self.memory.dead

    def _exit_is_untold(self, who: str) -> bool:
        """Return whether an exit should go untold, because the character is dead or never played.

        An unplayed hero's entrance is removed from the story too.
        """
        figure = self.cast.figure(who)
        if not self._lives(who):
            return True
        deeds = [fact for fact in self.facts if isinstance(fact, ActionFact)]
        spoken = any(isinstance(fact, Block) and fact.speaker for fact in self.facts)
        if spoken or self.attacks or any(deed.key != "appeared" for deed in deeds):
            return False
        for deed in deeds:
            if figure.hero and who in deed.who and deed.who[1:]:
                deed.who = tuple(other for other in deed.who if other != who)
                return True
        return False
