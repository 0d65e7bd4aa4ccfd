"""For games whose round has no phases: whose turn it is, and the deeds that such games share."""

from collections.abc import Callable, Collection
from typing import Any, Generic, Literal

from msgspec import Struct, field

from pb_events.commands import Act, Advance, Cease, Command, Scene
from pb_events.errors import Refusal
from pb_events.model.events import Event, FightBegan, FightEnded, PhaseBegan, PhaseSkipped
from pb_events.model.game import Decider
from pb_events.model.names import choose
from pb_events.model.state import C, Stage
from pb_events.rules import scenes
from pb_events.rules.decision import Decision

Result = Literal["hit", "critical", "miss", "fumble", "blocked"]


class RoundStage(Stage[C]):
    order: tuple[str, ...] = ()
    """Initiative, first to last. Anyone not in it comes after."""
    acted: list[str] = field(default_factory=list)

    def on_phase(self) -> None:
        self.acted = []
        if not self.phase:
            self.order = ()

    def on_leaving(self, who: str) -> None:
        self.order = tuple(other for other in self.order if other != who)
        self.acted = [other for other in self.acted if other != who]


class Pass(Act, frozen=True, tag="pass"):
    pass


class OrderSet(Event, frozen=True, tag="order-set"):
    order: tuple[str, ...]

    def apply(self, state: RoundStage[Any]) -> None:
        state.order = self.order


class TurnTaken(Event, frozen=True, tag="turn-taken"):
    who: str

    def apply(self, state: RoundStage[Any]) -> None:
        state.acted.append(self.who)


class Passed(TurnTaken, frozen=True, tag="passed"):
    pass


class Attacked(Event, frozen=True, tag="attacked"):
    who: str
    target: str
    weapon: str
    result: Result
    melee: bool = False


class Tested(Event, frozen=True, tag="tested"):
    who: str
    skill: str
    success: bool


class Fell(Event, frozen=True, tag="fell"):
    """The wound just before has knocked them out."""

    who: str

    lands = True


class Loaded(Event, frozen=True):
    """The base of a game's event for a reload."""

    who: str
    weapon: str


def wielded(
    decision: Decision[Any, C], character: C, typed: str, owned: list[str], known: Collection[str]
) -> str:
    """The weapon named, out of those `known` to suit, or else the first `owned`."""
    if not (typed or owned):
        raise Refusal(f"{character.name} has no weapon for that.", "`sheet` lists the weapons.")
    kind = choose(typed, known, "suitable weapon") if typed else owned[0]
    if kind not in owned:
        decision.refuse(
            "weapons", f"{character.name} has no {kind}.", "`sheet` lists the weapons.", kind
        )
    return kind


def living(decision: Decision[Any, C], typed: str) -> list[C]:
    """Those named who are alive. A group's dead are passed over, unless they are all of it."""
    named = decision.many(typed)
    if alive := [character for character in named if character.alive]:
        return alive
    decision.refuse("dead", f"{named[0].name} is dead.", "Name another.", named[0].id)
    return named


class Rounds(Struct, Generic[C], frozen=True):
    """`fight`, `next`, `cease`, `scene` and `pass`, made from what a game does around a round."""

    unable: Callable[[Any, C], tuple[str, str] | None]
    """Given the state and a living character: the rule that stops them acting, and in words."""
    open: Callable[[Any, Any], None]
    """Given the turn and the `fight` or `next`, once a round has begun."""
    close: Callable[[Any], None]
    ordered: bool = True
    """Turns go by initiative. Otherwise all act at once."""

    def to_act(self, stage: RoundStage[C]) -> list[str]:
        if not stage.fighting:
            return []
        cast, acted = stage.characters, set(stage.acted)
        return [
            who
            for who in dict.fromkeys((*stage.order, *cast))
            if who in cast
            and who not in acted
            and cast[who].alive
            and not self.unable(stage, cast[who])
        ]

    def require_fit(self, decision: Decision[Any, C], character: C) -> None:
        """For anything that a character does, in turn or not."""
        unable = self.unable(decision.state, character) if character.alive else ("dead", "is dead")
        if unable:
            decision.refuse(
                unable[0], f"{character.name} {unable[1]}.", "See `status`.", character.id
            )
        decision.involve(character)

    def require_turn(self, decision: Decision[Any, C], character: C) -> None:
        stage, who = decision.state, character.id
        self.require_fit(decision, character)
        if not stage.fighting:
            return
        if who in stage.acted:
            decision.refuse(
                "turns", f"{character.name} has acted in this round.", "Go on with `next`.", who
            )
        elif self.ordered and who in (waiting := self.to_act(stage))[1:]:
            hint = f"Let it go by with `pass {waiting[0]}`."
            decision.refuse("initiative", f"It is {waiting[0]}'s turn before {who}'s.", hint, who)

    def take_turn(self, decision: Decision[Any, C], character: C) -> None:
        self.require_turn(decision, character)
        if decision.state.fighting:
            decision.emit(TurnTaken(character.id))

    def target(self, decision: Decision[Any, C], attacker: C, typed: str) -> C:
        """Whom an attack is on: the one named, or a group's first living member."""
        if not decision.state.fighting:
            decision.refuse("turns", "There is no fight on.", "Start one with `fight`.", "fight")
        named = [character for character in decision.many(typed) if character is not attacker]
        if not named:
            raise Refusal(f"{attacker.name} cannot be both attacker and target.", "Name another.")
        target = min(named, key=lambda character: (not character.alive, character.hidden))
        if not target.alive:
            decision.refuse(
                "dead", f"{target.name} is already dead.", "Name another target.", target.id
            )
        decision.expose(target)
        return target

    def fight(self, decision: Decision[Any, C], command: Advance) -> None:
        scenes.require_fight(decision, on=False)
        decision.emit(FightBegan())
        self._advance(decision, command, scenes.goal_of(decision, command))

    def next(self, decision: Decision[Any, C], command: Advance) -> None:
        scenes.require_fight(decision)
        goal = scenes.goal_of(decision, command)
        self.close(decision)
        self._advance(decision, command, goal)

    def cease(self, decision: Decision[Any, C], command: Cease) -> None:
        scenes.require_fight(decision)
        self.close(decision)
        decision.emit(FightEnded())

    def scene(self, decision: Decision[Any, C], command: Scene) -> None:
        if decision.state.fighting:
            self.close(decision)
        scenes.scene(decision, command)

    def pass_(self, decision: Decision[Any, C], command: Pass) -> None:
        scenes.require_fight(decision)
        waiting = self.to_act(decision.state)
        passing = [c.id for c in decision.many(command.who) if c.id in waiting]
        if not passing:
            raise Refusal(f"{command.who} has no turn left in this round.", "See `status`.")
        for who in passing:
            if decision.secret:
                decision.unseen.append(who)
            decision.emit(Passed(who))

    def _advance(
        self, decision: Decision[Any, C], command: Advance, goal: tuple[int, int] | None
    ) -> None:
        stage = decision.state
        while goal and stage.round + 1 < goal[0]:
            decision.emit(PhaseBegan(stage.round + 1))
            decision.emit(PhaseSkipped(stage.round, 1, tuple(self.to_act(stage))))
            self.close(decision)
        decision.emit(PhaseBegan(stage.round + 1))
        self.open(decision, command)

    def deciders(self) -> dict[type[Command], Decider]:
        """Those that no game needs a command of its own for."""
        return scenes.DECIDERS | {Scene: self.scene, Pass: self.pass_}
