"""Remember who has hurt whom in a scene, so the story can mention revenge or the last foe."""

from collections.abc import Callable, Container, Iterator, Sequence

from projections.story.cast import Cast
from projections.story.facts import (
    FELLED,
    GRAVE,
    GRAVITY,
    HURT,
    ActionFact,
    AttackFact,
    Block,
    Fact,
)
from projections.story.wording import Wording

AnyStanding = Callable[[Container[str]], bool]
"""Returns whether any armed non-player character is alive and in view, besides the given ids."""


class Memory:
    def __init__(self, cast: Cast, words: Wording) -> None:
        self._cast, self._words = cast, words
        self._out_of_it, self._back_in = words.tags("out-of-it"), words.tags("back-in")
        self.dead: dict[str, bool] = {}
        """The ids of the dead, each with whether the death is a secret."""
        self.fought = False
        self.grudges: dict[str, dict[str, tuple[int, object]]] = {}
        """By attacker and then by named victim: how grave the wound was, and when it was dealt."""
        self._foes: set[str] = set()
        self._down: set[str] = set()
        self._felled = 0
        self._passage = 0

    def take_in(self, facts: Sequence[Fact], any_standing: AnyStanding) -> None:
        """Record one phase's facts, and append comments such as "It is payback" to its attacks."""
        self._passage += 1
        latest: AttackFact | None = None
        for fact in facts:
            if isinstance(fact, AttackFact):
                # The fight is not told as won while a foe's simultaneous attack is still to come.
                answered = not self._foes.isdisjoint(fact.who)
                latest = fact if self._attack(fact) else None if answered else latest
            elif isinstance(fact, ActionFact):
                tag = fact.key.partition(".")[0]
                if tag in self._out_of_it and not self._down.issuperset(fact.who):
                    self._down.update(fact.who)
                    latest = None
                elif tag in self._back_in:
                    self._down.difference_update(fact.who)
        done = latest and self._felled > 1 and self._foes <= self._down
        if latest and done and not any_standing(self._down):
            latest.then.append(ActionFact("remark.last-foe", optional=True))
            self._felled = 0

    def body_counts(self) -> Iterator[Block]:
        """Yield a count of the deaths that everyone knows of, and then one of the secret deaths."""
        for secret in (False, True):
            if dead := [who for who, unseen in self.dead.items() if unseen == secret]:
                alike = len({self._cast.figure(who).name for who in dead}) == 1
                key = "body-count.alike" if alike else "body-count.some"
                text = self._words.say(key, count=f"{len(dead):,}", dead=self._cast.names(dead))
                yield Block("summary", text, secret=secret)

    def _attack(self, attack: AttackFact) -> bool:
        """Record an attack, and return whether it took a foe out of the fight."""
        figure, attacker = self._cast.figure, attack.who[0]
        hero, felled = figure(attacker).hero, self._felled
        moment = attack.entry if attack.step is None else attack.step
        now, remark = (self._passage, moment), None
        self.fought = True
        if not hero and any(figure(target).hero for target in attack.targets):
            self._foes.update(attack.who)
        for target, harm in attack.harms.items():
            gravity, victim = GRAVITY[harm], figure(target)
            if gravity < HURT or target in attack.strays:
                continue
            if hero and not victim.hero:
                self._foes.add(target)
            if gravity >= FELLED and target not in self._down:
                self._down.add(target)
                self._felled += target in self._foes
            if attack.who[1:]:
                continue
            if target in self.grudges:
                remark = self._repaid(attacker, target, gravity, now) or remark
            # A comment on a public attack must not recall a secret one.
            if (victim.hero or not victim.number) and not attack.secret:
                self.grudges.setdefault(attacker, {})[target] = (gravity, now)
        if remark:
            attack.then.append(remark)
        return self._felled > felled

    def _repaid(self, attacker: str, target: str, gravity: int, now: object) -> ActionFact | None:
        """Return a comment if this hit avenges an earlier one. Simultaneous hits avenge nothing."""
        cast, grudges = self._cast, self.grudges[target]
        for victim, (harm, moment) in grudges.items():
            if moment == now:
                continue
            if victim == attacker and gravity >= min(harm, GRAVE):
                del grudges[victim]
                them = cast.pronoun(attacker, "object")
                words = {"them": them} if them else {}
                return ActionFact("remark.payback", (attacker,), words, optional=True)
        for victim, (harm, moment) in sorted(grudges.items(), key=lambda debt: -debt[1][0]):
            friends = cast.figure(attacker).hero and cast.figure(victim).hero
            if friends and moment != now and harm >= GRAVE and gravity >= FELLED:
                del grudges[victim]
                return ActionFact("remark.avenged", others={"friend": (victim,)}, optional=True)
        return None
