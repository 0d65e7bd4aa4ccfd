"""Reading Point Blank: each attack with what it did when the step closed, medicine and Honour."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pb_events.journal.entry import Entry
from pb_events.model.events import Died, Event, Rolled
from pb_events.model.state import AnyStage
from pb_events.point_blank.events.actions import Blocked, Checked, Fired, Struck, Surrendered
from pb_events.point_blank.events.harm import (
    Dazed,
    Floored,
    Hit,
    KnockedOut,
    Marked,
    SpecialHit,
    Stunned,
    TimePassed,
    Treated,
    WoundEased,
    Wounded,
    Wrecked,
)
from pb_events.point_blank.events.honour import HonourAwarded, HonourChanged
from pb_events.point_blank.events.sheets import Disarmed, Dropped, Jammed
from pb_events.point_blank.hazards import Harmed
from pb_events.point_blank.state import Encounter
from projections.story.facts import GRAVE, GRAVITY, Attack, Deed, Fact
from projections.story.memory import AnyStanding
from projections.story.narrator import Narrator, against_long_odds
from projections.text.lines import series


class Screenwriter(Narrator):
    score = "Honour"

    def setting(self, state: AnyStage) -> str:
        return state.of(Encounter).setting

    @staticmethod
    def heeds(roll: Rolled, hero: bool) -> bool:
        if roll.purpose == "attack":
            return hero and bool(roll.success)
        return roll.purpose == "check" or len(roll.faces) > 1

    @staticmethod
    def watched(entry: Entry) -> set[str]:
        return {event.who for event in entry.events if type(event) is Jammed}

    def read(self, events: Sequence[Event], fighting: bool, standing: AnyStanding) -> list[Fact]:
        self._own: dict[str, Attack] = {}
        """Each attacker's latest."""
        self._fired: dict[str, Fired] = {}
        self._dealt: dict[str, list[tuple[Attack, str]]] = {}
        """The hits on each target, and what each would do."""
        self._volley: Attack | None = None
        self._waited = self._waited_in = self._gave_up_in = 0
        return super().read(events, fighting, standing)

    def owed(self, heroes: dict[str, str]) -> Iterator[str]:
        waiting = [name for player, name in heroes.items() if player not in self.scores]
        if waiting and (self.memory.fought or self.scores):
            yield self.words.say("unawarded", heroes=series(waiting), scene=str(self.scene))

    def rolled(self, roll: Rolled) -> None:
        attack = self._own.get(roll.who)
        if attack is None or attack.entry != self.entry or attack.who[1:]:
            return
        if roll.purpose == "attack" and against_long_odds(roll):
            attack.luck = "long-odds"
        elif roll.purpose.endswith("damage") and roll.faces[1:] and not attack.luck:
            attack.luck = "exploded"

    def happened(self, event: Event) -> None:
        if isinstance(event, (Fired, Struck)):
            self._declared(event)
        elif isinstance(event, (Hit, Marked, SpecialHit)):
            self._struck(event)
        elif isinstance(event, Jammed) and event.who in self._own:
            self._jammed(event, self._own[event.who])
        elif isinstance(event, Blocked):
            self._blocked(event)
        elif isinstance(event, HonourChanged):
            self._honour(event)
        elif isinstance(event, WoundEased):
            self._eased(event)
        elif type(event) is TimePassed:
            self._time_passed(event)
        elif isinstance(event, Checked):
            self._checked(event)
        elif isinstance(event, Harmed):
            self._harmed(event)
        # It goes without saying that whoever gives up lets go of their weapons.
        elif not (type(event) is Dropped and self._gave_up_in == self.entry):
            if isinstance(event, Surrendered):
                self._gave_up_in = self.entry
            super().happened(event)

    def key(self, event: Event) -> str:
        if isinstance(event, Treated) and event.patient == event.who:
            return f"treated-own.{str(event.success).lower()}"
        if isinstance(event, Checked) and event.targets:
            key = f"opposed.{event.skill}.{event.outcome}"
            return key if key in self.words else f"opposed.other.{event.outcome}"
        return super().key(event)

    def followed_from_attack(self, event: Event) -> bool:
        """What nobody was seen to deal stands alone, so a secret attacker stays secret."""
        hits = self._dealt.get(getattr(event, "who", ""))
        if not hits:
            return False
        if isinstance(event, (Disarmed, KnockedOut, Dazed, Floored)):
            return self._aftermath(event, hits)
        if isinstance(event, Died) and not event.cause:
            harm = "dead"
        elif isinstance(event, Wrecked):
            hits[-1][0].harms[event.who] = "wrecked"
            return True
        elif isinstance(event, Stunned):
            harm = "stunned"
        elif isinstance(event, Wounded) and event.wound not in ("none", "fatal"):
            harm = event.wound
        else:
            return False
        unlanded = [
            (attack, "dead" if dealt == "fatal" else dealt)
            for attack, dealt in reversed(hits)
            if attack.harms[event.who] == "hit"
        ]
        causes = [attack for attack, dealt in unlanded if dealt == harm]
        if not causes and isinstance(event, Wounded):
            # Honour may have made it less than was dealt.
            causes = [attack for attack, dealt in unlanded if GRAVITY.get(dealt, 0) > GRAVITY[harm]]
        for attack in causes[:1]:
            attack.harms[event.who] = harm
        return bool(causes)

    # Attacks

    def _declared(self, event: Fired | Struck) -> None:
        step = int(bool(event.last)) if self.fighting else None
        means, key = self._way(event)
        volley = self._volley
        joins = volley and (volley.entry, volley.means, volley.step) == (self.entry, means, step)
        if volley and joins and event.volley and event.who not in volley.who:
            volley.who += (event.who,)
            volley.targets = tuple(dict.fromkeys(volley.targets + event.targets))
            volley.key, volley.luck = f"many.{means}", ""
            attack = volley
        else:
            attack = Attack(
                who=(event.who,),
                targets=tuple(dict.fromkeys(event.targets)),
                means=means,
                key=key,
                weapon=event.weapon,
                manner="-".join(option for option in ("last", "aim") if getattr(event, option)),
                step=step,
            )
            if isinstance(event, Fired):
                attack.hand, attack.hostage = event.hand, event.hostage
                attack.miss = "cover" if event.cover else "wide"
            else:
                attack.targets, attack.miss = attack.targets[:1], "air"
            self._drawn_for(attack)
            self.add(attack)
            self._volley = attack if event.volley else None
        self._own[event.who] = attack
        if isinstance(event, Fired):
            self._fired[event.who] = event

    def _way(self, event: Fired | Struck) -> tuple[str, str]:
        if isinstance(event, Struck):
            return self.means(True, event.weapon)
        like = event.like or event.weapon
        if like == "grenade":
            return "blast", "grenade"
        if event.shots > 1:
            return "shot", "twice" if event.shots == 2 else "often"
        return self.means(False, like)

    def _drawn_for(self, attack: Attack) -> None:
        """A weapon that is drawn and used at once is named once."""
        last = self.facts[-1] if self.facts else None
        drawn = isinstance(last, Deed) and (last.key, last.who, last.how) == (
            "drew",
            attack.who,
            "",
        )
        if drawn and isinstance(last, Deed) and last.words["weapon"] == attack.weapon:
            self.facts.pop()
            attack.key, attack.manner = f"drawn.{attack.means}", ""

    def _struck(self, event: Hit | Marked | SpecialHit) -> None:
        if attack := self._own.get(event.who):
            attack.harms.setdefault(event.target, "marked" if isinstance(event, Marked) else "hit")
            dealt = event.harm if isinstance(event, Hit) else "special"
            self._dealt.setdefault(event.target, []).append((attack, dealt))
            if isinstance(event, Hit) and event.stray:
                attack.strays += (event.target,)

    def _aftermath(self, event: Event, hits: list[tuple[Attack, str]]) -> bool:
        for attack, dealt in reversed(hits):
            deed = self.deed(event)
            if deed and (dealt == "special" or attack.gravity(deed.who[0]) >= GRAVE):
                own = [each for each in attack.after if each.who == deed.who]
                if own and own[-1].key == deed.key == "disarmed":
                    own[-1].key = "disarmed-twice"
                else:
                    attack.after.append(deed)
                return True
        return False

    def _jammed(self, event: Jammed, attack: Attack) -> None:
        """A shot that was lost to it is not told."""
        fired = self._fired.get(event.who)
        made = sum(roll.who == event.who and roll.purpose == "attack" for roll in self.rolls)
        if fired and not attack.who[1:] and 0 < made < fired.shots:
            aimed_at = fired.targets[: made * len(fired.targets) // fired.shots]
            attack.targets = tuple(dict.fromkeys(aimed_at))
            attack.key = self._way(replace(fired, shots=made))[1]
        jams = [deed for deed in attack.then if deed.key.startswith("jammed")]
        if jams:
            jams[0].key, jams[0].who = "jammed-many", (*jams[0].who, event.who)
        else:
            attack.then.append(Deed("jammed", (event.who,), {"weapon": event.weapon}))

    def _blocked(self, event: Blocked) -> None:
        """A counterblow is told only if it lands, and then as an attack of its own."""
        attack = self._own.get(event.target)
        if attack:
            attack.miss = "parried"
        counter = Attack(
            who=(event.who,),
            targets=(event.target,),
            means="blow",
            key="counter",
            if_it_hits=True,
        )
        self._own[event.who] = counter
        self.add(counter, acts=False)

    # What is not an attack

    def _harmed(self, event: Harmed) -> None:
        if not event.who:
            weapon = {"weapon": event.weapon} if event.weapon else {}
            self.add(Deed("harmed", event.targets, weapon))
            return
        self._own[event.who] = Attack(
            who=(event.who,),
            targets=event.targets,
            means="harm",
            key="harm",
            weapon=event.weapon,
            if_it_hits=True,
        )
        self.add(self._own[event.who])

    def _checked(self, event: Checked) -> None:
        roll = next((r for r in reversed(self.rolls) if r.who == event.who), None)
        if roll and not event.targets:
            # It may have been opposed by the hidden, whom any other outcome would give away.
            event = replace(event, outcome="success" if roll.success else "failure")
        if deed := self.deed(event):
            if roll and event.outcome == "success":
                labels = (m.label for m in roll.modifiers if m.value < 0 and m.rule == "referee")
                if handicap := next((x for x in labels if re.match("(an?|the) ", x)), ""):
                    deed.words["despite"] = handicap
            self.add(deed)

    def _aid(self, patient: str) -> Deed | None:
        """The first aid that is being given them, or that has yet to tell."""
        for fact in reversed(self.facts):
            if isinstance(fact, Deed) and fact.key.startswith("treated"):
                now = self.fighting or fact.entry == self.entry
                if now and patient in ("", *fact.others["patient"]):
                    return fact
        return None

    def _eased(self, event: WoundEased) -> None:
        aid = self._aid(event.who)
        if aid and aid.key.endswith(".true"):
            aid.words["wound"] = event.wound
            aid.key = aid.key.replace(".true", ".eased")
            return
        # Of a long recovery only the end is told, and a scratch mends unremarked.
        for fact in self.facts[::-1]:
            if not isinstance(fact, Deed) or fact.entry != self.entry:
                break
            if fact.key.startswith("wound-eased") and event.who in fact.who:
                fact.who = tuple(who for who in fact.who if who != event.who)
                if not fact.who:
                    self.facts.remove(fact)
        if self._waited_in == self.entry:
            super().happened(event)
        elif event.wound != "none":
            self.add(Deed("not-so-bad", (event.who,)), acts=False)

    def _time_passed(self, event: TimePassed) -> None:
        last = self.facts[-1] if self.facts else None
        if not self.fighting and (aid := self._aid("")):
            self._waited = event.seconds + (self._waited if "time" in aid.words else 0)
            aid.words["time"] = self.time(self._waited)
            aid.key = aid.key if "-timed" in aid.key else aid.key.replace(".", "-timed.")
        elif isinstance(last, Deed) and last.key == "time-passed":
            # Two waits may be one that a hidden character's crisis broke.
            self._waited += event.seconds
            last.words["time"] = self.time(self._waited)
        else:
            self._waited = event.seconds
            super().happened(event)
        self._waited_in = self.entry

    def _honour(self, event: HonourChanged) -> None:
        if not isinstance(event, HonourAwarded):
            if deed := self.deed(event):
                heroes = (who for who, f in self.cast.figures.items() if f.player == event.player)
                hero = self.cast.name(next(heroes, event.player))
                deed.words |= {"points": str(abs(event.points)), "hero": hero}
                self.add(deed)
            return
        self.scores[event.player] = self.scores.get(event.player, 0) + event.points
        parts = [f"“{event.reason}”"] if event.reason else []
        if event.scene != self.scene:
            parts.append(self.words.say("late", points=str(event.points), scene=str(event.scene)))
        if parts:
            self.reasons.setdefault(event.player, []).append(" ".join(parts))
