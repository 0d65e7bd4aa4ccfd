"""Narrate Point Blank: each attack with the wounds that it later lands, medicine and Honour."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from pb_events.journal.entry import Entry
from pb_events.model.command import Command
from pb_events.model.events import Died, Event, Rolled
from pb_events.model.state import AnyStage
from pb_events.point_blank.commands import Hurt
from pb_events.point_blank.events import actions, harm, honour, sheets
from pb_events.point_blank.hazards import Harmed
from pb_events.point_blank.state import Encounter
from projections.formatting.lines import series
from projections.story.deeds import time_in_words
from projections.story.facts import GRAVE, GRAVITY, ActionFact, AttackFact, Fact, joined
from projections.story.luck import LONG_ODDS, against_long_odds, may_be_lucky
from projections.story.memory import AnyStanding
from projections.story.narrator import Narrator

_MANNERS = {(0, 0): "", (0, 1): "aim", (1, 0): "last", (1, 1): "last-aim"}
"""The key of an attack's opening words, by whether it goes last and whether it is aimed."""


class Screenwriter(Narrator):
    score = "Honour"

    def setting(self, state: AnyStage) -> str:
        return state.of(Encounter).setting

    @staticmethod
    def dealer(command: Command) -> str:
        return command.by if isinstance(command, Hurt) else ""

    @staticmethod
    def relevant_events(entry: Entry, state: AnyStage) -> tuple[Event, ...]:
        jammed = {event.who for event in entry.events if type(event) is sheets.Jammed}
        return tuple(
            [
                e
                for e in entry.events
                if type(e) is not Rolled
                or (e.faces[0] <= LONG_ODDS * e.sides and may_be_lucky(e, state))
                or e.purpose == "check"
                or e.who in jammed
            ]
        )

    def read(self, events: Sequence[Event], fighting: bool, standing: AnyStanding) -> list[Fact]:
        self._own: dict[str, AttackFact] = {}
        """Each attacker's latest attack."""
        self._fired: dict[str, actions.Fired] = {}
        self._dealt: dict[str, list[tuple[AttackFact, str]]] = {}
        """The hits on each target, and what each would do."""
        self._volley: AttackFact | None = None
        self._waited = self._waited_in = self._gave_up_in = 0
        return super().read(events, fighting, standing)

    def owed(self, heroes: dict[str, str]) -> Iterator[str]:
        waiting = [name for player, name in heroes.items() if player not in self.awards.totals]
        if waiting and (self.memory.fought or self.awards.totals):
            yield self.words.say("unawarded", heroes=series(waiting), scene=str(self.scene))

    def rolled(self, roll: Rolled) -> None:
        attack = self._own.get(roll.who)
        if attack is None or attack.entry != self.entry or attack.who[1:]:
            return
        if roll.purpose == "attack" and against_long_odds(roll, self.cast):
            attack.long_odds = True

    def happened(self, event: Event) -> None:
        _READERS.get(type(event), Narrator.happened)(self, event)

    def key(self, event: Event) -> str:
        if type(event) is harm.Treated and event.patient == event.who:
            return f"treated-own.{str(event.success).lower()}"
        if type(event) is actions.Checked and event.targets:
            key = f"opposed.{event.skill}.{event.outcome}"
            return key if key in self.words else f"opposed.other.{event.outcome}"
        return super().key(event)

    def followed_from_attack(self, event: Event) -> bool:
        """Attach a wound or its effect to the attack seen to cause it, and return whether one did.

        A wound with no visible cause is told alone, so that a secret attacker stays secret.
        """
        hits = self._dealt.get(getattr(event, "who", ""))
        if not hits:
            return False
        if type(event) in (sheets.Disarmed, harm.KnockedOut, harm.Dazed, harm.Floored):
            return self._aftermath(event, hits)
        if type(event) is Died and not event.cause:
            landed = "dead"
        elif type(event) is harm.Wrecked:
            hits[-1][0].harms[event.who] = "wrecked"
            return True
        elif type(event) is harm.Stunned:
            landed = "stunned"
        elif type(event) is harm.Wounded and event.wound not in ("none", "fatal"):
            landed = event.wound
        else:
            return False
        unlanded = [
            (attack, "dead" if dealt == "fatal" else dealt)
            for attack, dealt in reversed(hits)
            if attack.harms[event.who] == "hit"
        ]
        causes = [attack for attack, dealt in unlanded if dealt == landed]
        if not causes and type(event) is harm.Wounded:
            # Honour may have made it less than was dealt.
            causes = [
                attack for attack, dealt in unlanded if GRAVITY.get(dealt, 0) > GRAVITY[landed]
            ]
        for attack in causes[:1]:
            attack.harms[event.who] = landed
        return bool(causes)

    # Attacks

    def _declared(self, event: actions.Fired | actions.Struck) -> None:
        step = int(bool(event.last)) if self.fighting else None
        means, key = self._way(event)
        attack = self._volley
        if (
            event.volley
            and attack
            and (attack.entry, attack.means, attack.step) == (self.entry, means, step)
            and event.who not in attack.who
        ):
            attack.who += (event.who,)
            attack.targets = joined(attack.targets, event.targets)
            attack.key, attack.long_odds = f"many.{means}", False
        else:
            attack = AttackFact(
                who=(event.who,),
                targets=joined((), event.targets),
                means=means,
                key=key,
                weapon=event.weapon,
                manner=_MANNERS[bool(event.last), bool(event.aim)],
                step=step,
            )
            if type(event) is actions.Fired:
                attack.hand, attack.in_the_way = event.hand, event.hostage
                attack.miss = "cover" if event.cover else "wide"
            else:
                attack.targets, attack.miss = attack.targets[:1], "air"
            self._drawn_for(attack)
            self.add(attack)
            self._volley = attack if event.volley else None
        self._own[event.who] = attack
        if type(event) is actions.Fired:
            self._fired[event.who] = event

    def _way(self, event: actions.Fired | actions.Struck) -> tuple[str, str]:
        if type(event) is not actions.Fired:
            return self.means(True, event.weapon)
        like = event.like or event.weapon
        if like == "grenade":
            return "blast", "grenade"
        if event.shots > 1:
            return "shot", "twice" if event.shots == 2 else "often"
        return self.means(False, like)

    def _drawn_for(self, attack: AttackFact) -> None:
        """Merge the drawing of a weapon into the attack that follows, to name it only once."""
        last = self.last_deed("drew")
        if not last or last.how or last.secret != self.secret:
            return
        if (last.who, last.words["weapon"]) == (attack.who, attack.weapon):
            self.facts.pop()
            attack.key, attack.manner = f"drawn.{attack.means}", ""

    def _struck(self, event: harm.Hit | harm.Marked | harm.SpecialHit) -> None:
        if attack := self._own.get(event.who):
            attack.harms.setdefault(event.target, "marked" if type(event) is harm.Marked else "hit")
            dealt = event.harm if type(event) is harm.Hit else "special"
            self._dealt.setdefault(event.target, []).append((attack, dealt))
            if type(event) is harm.Hit and event.stray:
                attack.strays += (event.target,)

    def _aftermath(self, event: Event, hits: list[tuple[AttackFact, str]]) -> bool:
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

    def _jammed(self, event: sheets.Jammed) -> None:
        """Add a jam to its attack, and leave out the shots that the jam prevented."""
        if not (attack := self._own.get(event.who)):
            super().happened(event)
            return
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
            attack.then.append(ActionFact("jammed", (event.who,), {"weapon": event.weapon}))

    def _blocked(self, event: actions.Blocked) -> None:
        """Mark an attack as parried, and prepare a counterblow that is told only if it hits."""
        attack = self._own.get(event.target)
        if attack:
            attack.miss = "parried"
        counter = AttackFact(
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
            self.add(ActionFact("harmed", event.targets, weapon))
            return
        self._own[event.who] = AttackFact(
            who=(event.who,),
            targets=event.targets,
            means="harm",
            key="harm",
            weapon=event.weapon,
            if_it_hits=True,
        )
        self.add(self._own[event.who])

    def _checked(self, event: actions.Checked) -> None:
        roll = next((r for r in reversed(self.rolls) if r.who == event.who), None)
        if roll and not event.targets:
            # A hidden character may have opposed the check, and another outcome would show it.
            event = replace(event, outcome="success" if roll.success else "failure")
        if deed := self.deed(event):
            if roll and event.outcome == "success":
                labels = (m.label for m in roll.modifiers if m.value < 0 and m.rule == "referee")
                if handicap := next((x for x in labels if re.match("(an?|the) ", x)), ""):
                    deed.words["despite"] = handicap
            self.add(deed)

    def _aid(self, patient: str) -> ActionFact | None:
        """Return the fact for first aid just given to `patient`, or to anyone if it is empty."""
        for fact in reversed(self.facts):
            if isinstance(fact, ActionFact) and fact.key.startswith("treated"):
                now = self.fighting or fact.entry == self.entry
                if now and patient in ("", *fact.others["patient"]):
                    return fact
        return None

    def _eased(self, event: harm.WoundEased) -> None:
        aid = self._aid(event.who)
        if aid and aid.key.endswith(".true"):
            aid.words["wound"] = event.wound
            aid.key = aid.key.replace(".true", ".healed" if event.wound == "none" else ".eased")
            return
        # Only the end of a long recovery is told, and a flesh wound heals without mention.
        for fact in self.facts[::-1]:
            if not isinstance(fact, ActionFact) or fact.entry != self.entry:
                break
            if fact.key.startswith("wound-eased") and event.who in fact.who:
                fact.who = tuple(who for who in fact.who if who != event.who)
                if not fact.who:
                    self.facts.remove(fact)
        if self.last_deed("crisis-survived") or self._waited_in == self.entry:
            super().happened(event)
        elif event.wound != "none":
            self.add(ActionFact("not-so-bad", (event.who,)), acts=False)

    def _time_passed(self, event: harm.TimePassed) -> None:
        if not self.fighting and (aid := self._aid("")):
            self._waited = event.seconds + (self._waited if "time" in aid.words else 0)
            aid.words["time"] = time_in_words(self._waited, self.cast)
            aid.key = aid.key if "-timed" in aid.key else aid.key.replace(".", "-timed.")
        elif (last := self.last_deed("time-passed")) and last.secret == self.secret:
            # Two waits may be one that a hidden character's crisis broke.
            self._waited += event.seconds
            last.words["time"] = time_in_words(self._waited, self.cast)
        else:
            self._waited = event.seconds
            super().happened(event)
        self._waited_in = self.entry

    def _surrendered(self, event: actions.Surrendered) -> None:
        self._gave_up_in = self.entry
        super().happened(event)

    def _dropped(self, event: sheets.Dropped) -> None:
        """Tell of a dropped weapon, unless it was dropped in surrendering."""
        if self._gave_up_in != self.entry:
            super().happened(event)

    def _honour(self, event: honour.HonourChanged) -> None:
        if deed := self.deed(event):
            player, figures = self.cast.player(event.player), self.cast.figures
            heroes = (who for who, f in figures.items() if self.cast.player(f.player) == player)
            hero = self.cast.name(next(heroes, player))
            deed.words |= {"points": str(abs(event.points)), "hero": hero}
            self.add(deed)

    def _awarded(self, event: honour.HonourAwarded) -> None:
        parts = [f"“{event.reason}”"] if event.reason else []
        if event.scene != self.scene:
            parts.append(self.words.say("late", points=str(event.points), scene=str(event.scene)))
        self.award(event.player, event.points, " ".join(parts))


_READERS: dict[type[Event], Callable[[Screenwriter, Any], None]] = {
    **dict.fromkeys((actions.Fired, actions.Struck), Screenwriter._declared),
    **dict.fromkeys((harm.Hit, harm.Marked, harm.SpecialHit), Screenwriter._struck),
    **dict.fromkeys(
        (honour.HonourLost, honour.HonourRedeemed, honour.HonourSpent), Screenwriter._honour
    ),
    sheets.Jammed: Screenwriter._jammed,
    actions.Blocked: Screenwriter._blocked,
    Harmed: Screenwriter._harmed,
    actions.Checked: Screenwriter._checked,
    harm.WoundEased: Screenwriter._eased,
    harm.TimePassed: Screenwriter._time_passed,
    actions.Surrendered: Screenwriter._surrendered,
    sheets.Dropped: Screenwriter._dropped,
    honour.HonourAwarded: Screenwriter._awarded,
}
