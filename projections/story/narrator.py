"""Turn events into the story's facts, and facts into paragraphs. A game may subclass `Narrator`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from pb_events.journal.entry import Entry
from pb_events.model.command import Command, tag_of
from pb_events.model.durations import DAY, HOUR, MINUTE, WEEK
from pb_events.model.events import Appeared, Died, Event, Noted, Removed, Revived, Rolled, Said
from pb_events.model.field_roles import fields_with_role
from pb_events.model.game import AnyGame
from pb_events.model.names import REFEREE
from pb_events.model.renames import Renames, latest_name
from pb_events.model.state import AnyStage
from pb_events.rules.items import ItemEvent
from pb_events.rules.marks import MarkEnded
from pb_events.rules.places import Placed
from pb_events.rules.rounds.commands import Harm
from pb_events.rules.rounds.events import Attacked
from pb_events.rules.tracks import TrackEvent
from projections.formatting.lines import capital, duration, series
from projections.formatting.naming import player_name
from projections.story.attacks import Attacks
from projections.story.cast import Cast, name_of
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
    Figure,
    Flashback,
    Names,
    joined,
)
from projections.story.memory import AnyStanding, Memory
from projections.story.mobs import with_misses_merged
from projections.story.wording import Wording, unworded
from projections.story.writer import Writer

LONG_ODDS = 0.25
_UNITS = {WEEK: "week", DAY: "day", HOUR: "hour", MINUTE: "minute", 1: "second"}


class Narrator:
    """Writes the story of one scene. It is given only the events that the viewer may know."""

    score = ""
    """The name of what `scores` counts, if the game awards anything."""

    def __init__(self, game: AnyGame, folder: Path | None, state: AnyStage) -> None:
        self.words = Wording(folder, state.scene, self.setting(state))
        self._unworded = unworded(game)
        self.cast = Cast(self.words)
        self.memory = Memory(self.cast, self.words)
        self.scene = state.scene
        self.scores: dict[str, int] = {}
        """The points awarded to each player in this scene."""
        self.scored_in_secret = False
        """Whether any points were awarded in secret."""
        self._awards: dict[bool, dict[str, int]] = {False: {}, True: {}}
        """Each player's points, with the public awards under False and the secret ones under True.
        """
        self._reasons: dict[tuple[bool, str], list[str]] = {}
        self.renames: Renames = ()
        """Every renaming of a player so far, so that each is counted under one name."""
        self.off_stage: dict[str, str] = {}
        """By player, the name of a hero who left in an earlier scene."""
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
        """Return the table of wording.toml, such as a genre's, whose phrases replace the usual
        ones.
        """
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
        words = self.words
        if self.memory.fought and all(self.memory.dead.values()):
            yield Block("summary", words.say("body-count.none"))
        yield from self.body_counts()
        for secret in (False, True):
            alike: dict[tuple[int, str], list[str]] = {}
            for player, points in self.ranking(secret):
                reasons = "; ".join(self._reasons.get((secret, player), ()))
                alike.setdefault((points, reasons), []).append(heroes.get(player, player))
            for (points, reasons), names in alike.items():
                yield self._award_told(names, points, reasons, secret)

    def body_counts(self) -> Iterator[Block]:
        """Yield a count of the deaths that everyone knows of, and then one of the secret deaths."""
        for secret in (False, True):
            if dead := [who for who, unseen in self.memory.dead.items() if unseen == secret]:
                alike = len({self.cast.figure(who).name for who in dead}) == 1
                key = "body-count.alike" if alike else "body-count.some"
                text = self.words.say(key, count=f"{len(dead):,}", dead=self.cast.names(dead))
                yield Block("summary", text, secret=secret)

    def award(self, player: str, points: int, reason: str) -> None:
        player = self.player(player)
        secret = self._entered.secret
        self.scored_in_secret |= secret
        for totals in (self.scores, self._awards[secret]):
            totals[player] = totals.get(player, 0) + points
        if reason:
            self._reasons.setdefault((secret, player), []).append(reason)
        if self._entered.highlighted:
            hero = self.with_absent({}).get(player, capital(player))
            self.highlights.append(self._award_told([hero], points, reason, secret))

    def _award_told(self, heroes: Sequence[str], points: int, reasons: str, secret: bool) -> Block:
        key = f"awarded.{'each.' if heroes[1:] else ''}{'for' if reasons else 'plain'}"
        said = {"hero": series(heroes), "points": str(points), "reasons": reasons}
        return Block("summary", self.words.say(key, score=self.score, **said), secret=secret)

    def with_absent(self, heroes: dict[str, str]) -> dict[str, str]:
        """Return each player's hero's name, from `heroes` or else from those who have left the
        stage.
        """
        met = {f.player: self.cast.name(who) for who, f in self.cast.figures.items() if f.player}
        return self.by_player(self.off_stage) | self.by_player(met) | self.by_player(heroes)

    def by_player(self, heroes: dict[str, str]) -> dict[str, str]:
        return {self.player(name): hero for name, hero in heroes.items()}

    def player(self, name: str) -> str:
        """Return the present name of the player who once had this name."""
        return latest_name(self.renames, name)

    def ranking(self, secret: bool) -> list[tuple[str, int]]:
        """Return the players who were awarded any points, with the points, highest first."""
        awards = [(player, points) for player, points in self._awards[secret].items() if points]
        return sorted(awards, key=lambda pair: (-pair[1], pair[0]))

    def owed(self, heroes: dict[str, str]) -> Iterator[str]:
        """Yield sentences for a recap about what is still owed to players for this scene."""
        return iter(())

    # Reading

    def rolled(self, roll: Rolled) -> None:
        """Take note of a roll.

        A game overrides this if its rolls follow the attack that they are for.
        """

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
        """Return an event as a fact whose placeholders are its fields, or None if it has no
        phrases.
        """
        if not (key := self.key(event)):
            return None
        if type(event) is Appeared:
            # Its other fields differ for each newcomer, and would stop entrances from merging.
            return ActionFact(key, (event.who,))
        deed, people = ActionFact(key), fields_with_role(type(event))
        if type(event) in self._unworded:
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
                deed.words[name] = self.words.word(f"noun.{value}", value) if is_noun else value
            elif name == "seconds":
                deed.words["time"] = self.time(value)
            elif type(value) is int:
                deed.words[name] = self.cast.number(value)
        if isinstance(event, ItemEvent | TrackEvent):
            deed.words["thing"] = name_of(Figure(event.label))
        if isinstance(event, TrackEvent):
            deed.words |= {"value": str(event.value), "of": str(event.of)}
        return deed

    def key(self, event: Event) -> str:
        """Return the key of an event's phrases in wording.toml, or "" if it has none."""
        key, words = tag_of(event), self.words
        if type(event) in self._unworded:
            return "unworded.about" if getattr(event, "who", "") else "unworded.other"
        if type(event) is Appeared:
            figure = self.cast.figure(event.who)
            return "" if figure.inanimate else key if figure.alive else "appeared-dead"
        if type(event) is Placed and not (event.spot and event.spot.cover):
            return ""
        for by in words.word(f"{key}.by").split():
            value = f"{key}.{str(getattr(event, by)).lower()}"
            key = value if value in words else f"{key}.other"
        return key if words.has_phrases(key) else ""

    def time(self, seconds: int) -> str:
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
                return f"{self.cast.number(count)} {_UNITS[size]}s"
        return duration(seconds)

    def add(self, fact: AttackFact | ActionFact, acts: bool = True) -> None:
        """Add a fact to the story.

        The entry's first fact that `acts` takes the player's description.
        """
        fact.entry, fact.secret = self.entry, self._entered.secret
        # A victim's words are told on their own, before the attack.
        suffered = isinstance(fact, AttackFact) and self._entered.who in {*fact.targets} - {
            *fact.who
        }
        if acts and fact.who and self._unclaimed and not (suffered or self._entered.quoted):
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
        """Attach an effect, such as a death, to the attack seen to cause it.

        Return whether one did.
        """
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

    def means(self, melee: bool, weapon: str) -> tuple[str, str]:
        """Return the kind of attack, "blow" or "shot", and the key of its phrases."""
        means = "blow" if melee else "shot"
        own = f"{means}-with.{weapon}"
        return means, own if f"deed.{own}" in self.words else means

    def _readers(self, message: Said | Noted) -> str:
        """Name a private message's readers by their heroes, if the story has met them."""
        names = self.with_absent({}) | {REFEREE: THE_REFEREE} if message.to else {}
        return series([names.get(p, player_name(p)) for p in map(self.player, message.to)])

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
            attack.long_odds = any(map(self.against_long_odds, rolls))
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
            acted = ActionFact(
                key, (who,), {}, {}, self._unclaimed, self.entry, self._entered.secret
            )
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
        roller = "The referee" if roll.who == REFEREE else capital(self.cast.name(roll.who))
        total = sum(roll.faces) if roll.total is None else roll.total
        text = self.words.say("recap.rolled", roller=roller, total=str(total))
        return Block("action", text, secret=self.secret)

    def _alike(self, deed: ActionFact) -> ActionFact | None:
        """Return the same action by other characters, just before or in the same entry, to merge
        with.
        """
        for count, fact in enumerate(reversed(self.facts)):
            if not isinstance(fact, ActionFact) or (count and fact.entry != deed.entry):
                break
            same = (fact.key, fact.words, fact.others) == (deed.key, deed.words, deed.others)
            if same and fact.secret == deed.secret and (not fact.how or fact.entry == deed.entry):
                return fact
        return None

    def _just_entered(self) -> Names:
        """Return those whose entrance is the latest fact."""
        last = self.facts[-1] if self.facts else None
        return last.who if isinstance(last, ActionFact) and last.key == "appeared" else ()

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
        """Return whether a character's exit should go untold, because they are dead or never
        played.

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

    def against_long_odds(self, roll: Rolled) -> bool:
        """Return whether a hero's roll succeeded with a chance of `LONG_ODDS` or less."""
        if not roll.success or roll.needed is None or not self.cast.figure(roll.who).hero:
            return False
        if roll.total is None:
            return max(roll.needed, min(roll.faces)) <= LONG_ODDS * roll.sides
        if roll.formula or len(roll.faces) == 1:
            return False
        wanted, faces = roll.needed - roll.total + sum(roll.faces), range(1, roll.sides + 1)
        return sum(a + b >= wanted for a in faces for b in faces) <= LONG_ODDS * roll.sides**2


def may_be_lucky(roll: Rolled, state: AnyStage) -> bool:
    return bool(roll.success and (roller := state.characters.get(roll.who)) and roller.player)
