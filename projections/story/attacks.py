"""Write each attack as a sentence that says when, who, how, and with what result."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from projections.formatting.lines import series
from projections.story.descriptions import name_pattern
from projections.story.facts import FELLED, GRAVITY, ActionFact, AttackFact, Names
from projections.story.wording import PARTICIPLE, PLURAL, SINGULAR, Phrase
from projections.story.writer import Writer, clauses


class Attacks:
    """Writes the sentences for the attacks of one phase, in order."""

    def __init__(self, writer: Writer) -> None:
        self._writer, self._words, self._cast = writer, writer.words, writer.cast
        self._last: AttackFact | None = None
        self._in_step = 0
        self._falling: set[str] = set()

    def tell(self, attack: AttackFact) -> None:
        writer, last = self._writer, self._last
        if attack.one_of_many:
            attack = replace(attack, harms=dict.fromkeys(attack.harms, "hit"))
        if not last or attack.step is None or attack.step != last.step:
            last, self._in_step, self._falling = None, 0, set()
        other_hand = bool(last and last.who == attack.who and last.hand != attack.hand)
        writer.next_fact(attack.secret, follows=other_hand)
        opening = self._link(attack, other_hand) if last else ""
        if attack.long_odds and attack.harms and not opening:
            opening = self._words.say_if_fresh("link.long-odds")
        after = [deed for deed in attack.after if attack.harms.get(deed.who[0]) != "dead"]
        text = self._sentence(attack, opening, after)
        writer.sentence(f"{text}.", attack.who, (*attack.targets, *attack.harms))
        if after or attack.then:
            writer.deeds([*after, *attack.then], follows=True)
        self._last, self._in_step = attack, self._in_step + (not other_hand)
        self._falling.update([who for who, harm in attack.harms.items() if GRAVITY[harm] >= FELLED])
        for deed in attack.after:
            self._falling.update(deed.who)

    def _link(self, attack: AttackFact, other_hand: bool) -> str:
        """Return the words, such as "in the same instant", that tie an attack to its step."""
        words = self._words
        if other_hand:
            return words.say_if_fresh("link.other-hand")
        if self._falling.issuperset(attack.who):
            just = self._last and attack.who[0] in self._last.harms
            if link := words.say_if_fresh("link.just-hit" if just else "link.falling"):
                return link
        # Without a link, someone just told as fallen would seem to act afterwards.
        if not self._falling.isdisjoint(attack.who):
            return words.say("link.same-instant")
        # A reminder at every fourth attack that they are simultaneous is enough.
        return words.say_if_fresh("link.same-instant") if self._in_step % 4 == 1 else ""

    def _sentence(self, attack: AttackFact, opening: str, after: list[ActionFact]) -> str:
        """Return an attack's sentence, and remove from `after` each side effect that it tells."""
        writer, words = self._writer, self._words
        form = PLURAL if attack.who[1:] else SINGULAR
        if attack.how:
            own = writer.in_own_words(attack.how, attack.who)
            if own.shape == "predicate":
                return self._described(attack, opening, own.text, after)
            opening = f"{own.text}, " if own.shape == "opening" else ""
        start = f"{opening}{writer.subject(attack.who)} "
        if attack.manner:
            start += words.say_if_fresh(f"lead.{attack.manner}", form)
        theirs = self._cast.about(attack.who, attack.weapon)
        past = ""
        if attack.in_the_way and attack.in_the_way not in attack.harms:
            past = f" past {self._cast.name(attack.in_the_way)}"
        if not attack.harms:
            deed = words.say(f"deed.{attack.key}", form, **theirs)
            whom = self._whom(attack, attack.targets)
            return start + words.say(f"miss.{attack.miss}", form, deed=deed + past, whom=whom)
        simple = not (after or past or attack.where or attack.strays) and (
            len(attack.harms) == len(attack.targets) and len(set(attack.harms.values())) == 1
        )
        told = f"deed.{attack.key}" in words
        shape = "participle" if not simple else words.say("shape") if told else "with"
        if shape == "with" and (means := words.say_if_fresh(f"with.{attack.key}", form, **theirs)):
            return f"{start}{self._results(attack, form, after, 'whom')} {means}"
        phrase = (
            words.pick(f"deed.{attack.key}", tuple(theirs), optional=not past) if told else None
        )
        if not phrase:
            return start + self._results(attack, form, after)
        deed = phrase.forms[form].format_map(theirs) + past
        if shape == "participle" or attack.manner or phrase.compound:
            return f"{start}{deed}, {self._results(attack, PARTICIPLE, after)}"
        return f"{start}{deed} and {self._results(attack, form, after)}"

    def _described(
        self, attack: AttackFact, opening: str, deed: str, after: list[ActionFact]
    ) -> str:
        """Return an attack's sentence, made of the player's own description and then the result."""
        writer, cast = self._writer, self._cast
        start = f"{opening}{writer.subject(attack.who)} {deed}"
        names = (cast.figure(who).name for who in (*attack.targets, *attack.harms))
        named = any(re.search(name_pattern(name), deed) for name in names)
        if not attack.harms:
            whom, key = self._whom(attack, attack.targets), "named" if named else "described"
            return f"{start}, {self._words.say(f'miss.{key}', whom=whom)}"
        if not named:
            return f"{start}, {self._results(attack, PARTICIPLE, after)}"
        writer.sentence(f"{start}.", attack.who, attack.targets)
        return f"{self._words.say(f'it.{attack.means}')} {self._results(attack, SINGULAR, after)}"

    def _results(
        self, attack: AttackFact, form: int, after: list[ActionFact], shape: str = ""
    ) -> str:
        groups: dict[tuple[bool, int], Names] = {}
        for who, harm in attack.harms.items():
            kind = (who in attack.strays, -GRAVITY[harm])
            groups[kind] = (*groups.get(kind, ()), who)
        missed = [who for who in attack.targets if who not in attack.harms]
        told: set[str] | None = set() if missed or len(groups) > 1 else None
        results: list[str] = []
        for (stray, _), whom in sorted(groups.items()):
            last = len(results) + 1 == len(groups) and not (stray or missed)
            theirs = [deed for deed in after if deed.who == whom] if last else []
            fields = {"whom": self._whom(attack, whom, told)}
            if attack.where:
                fields |= {**attack.where, "their": self._cast.own(whom) or "the"}
            phrase = self._phrase(attack, whom[0], tuple(fields), "whom" if theirs else shape)
            result = phrase.forms[form].format_map(fields)
            if phrase.ends_in == "whom" and (more := self._writer.predicates(theirs)):
                result += f", who {clauses(more)}"
                after[:] = [deed for deed in after if deed not in theirs[: len(more)]]
            results.append(self._words.say("result.stray", result=result) if stray else result)
        # A missed target is named only if it is the only one.
        if len(missed) == 1 and attack.miss != "parried":
            miss = self._words.say("result.missed", form, whom=self._whom(attack, missed, told))
            return f"{series(results)} but {miss}"
        return series(results)

    def _phrase(
        self, attack: AttackFact, victim: str, fields: tuple[str, ...], shape: str
    ) -> Phrase:
        words, harm = self._words, attack.harms[victim]
        if attack.where:
            key = f"located.{harm}{'-and-more' if 'lesser' in fields and harm != 'dead' else ''}"
            shape = ""
        elif (key := f"{attack.means}.{harm}") not in words or victim in attack.strays:
            key = f"result.{harm}"
        phrase = words.pick(key, fields, shape) or words.pick(f"result.{harm}", ("whom",))
        assert phrase
        return phrase

    def _whom(self, attack: AttackFact, whom: Sequence[str], told: set[str] | None = None) -> str:
        if attack.who[1:] or attack.who[0] not in whom:
            return self._cast.names(whom, told)
        oneself = f"{self._cast.pronoun(attack.who[0], 'object') or 'them'}self"
        others = [who for who in whom if who != attack.who[0]]
        return f"{self._cast.names(others, told)} as well as {oneself}" if others else oneself
