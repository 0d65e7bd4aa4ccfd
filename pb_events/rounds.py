"""For games whose round has no phases: whose turn it is, and the deeds that such games share."""

from collections.abc import Callable, Collection
from typing import Any, Generic, Literal

from msgspec import Struct, field

from pb_events import stagecraft
from pb_events.commands import Act, Advance, Cease, Command, Scene
from pb_events.errors import Refusal
from pb_events.events import Event, FightBegan, FightEnded, PhaseBegan, PhaseSkipped
from pb_events.game import Decider
from pb_events.names import choose
from pb_events.stage import C, Stage
from pb_events.turn import Turn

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
    turn: Turn[Any, C], character: C, typed: str, owned: list[str], known: Collection[str]
) -> str:
    """The weapon named, out of those `known` to suit, or else the first `owned`."""
    if not (typed or owned):
        raise Refusal(f"{character.name} has no weapon for that.", "`sheet` lists the weapons.")
    kind = choose(typed, known, "suitable weapon") if typed else owned[0]
    if kind not in owned:
        turn.refuse(
            "weapons", f"{character.name} has no {kind}.", "`sheet` lists the weapons.", kind
        )
    return kind


def living(turn: Turn[Any, C], typed: str) -> list[C]:
    """Those named who are alive. A group's dead are passed over, unless they are all of it."""
    named = turn.many(typed)
    if alive := [character for character in named if character.alive]:
        return alive
    turn.refuse("dead", f"{named[0].name} is dead.", "Name another.", named[0].id)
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

    def require_fit(self, turn: Turn[Any, C], character: C) -> None:
        """For anything that a character does, in turn or not."""
        unable = self.unable(turn.state, character) if character.alive else ("dead", "is dead")
        if unable:
            turn.refuse(unable[0], f"{character.name} {unable[1]}.", "See `status`.", character.id)
        turn.involve(character)

    def require_turn(self, turn: Turn[Any, C], character: C) -> None:
        stage, who = turn.state, character.id
        self.require_fit(turn, character)
        if not stage.fighting:
            return
        if who in stage.acted:
            turn.refuse(
                "turns", f"{character.name} has acted in this round.", "Go on with `next`.", who
            )
        elif self.ordered and who in (waiting := self.to_act(stage))[1:]:
            hint = f"Let it go by with `pass {waiting[0]}`."
            turn.refuse("initiative", f"It is {waiting[0]}'s turn before {who}'s.", hint, who)

    def take_turn(self, turn: Turn[Any, C], character: C) -> None:
        self.require_turn(turn, character)
        if turn.state.fighting:
            turn.emit(TurnTaken(character.id))

    def target(self, turn: Turn[Any, C], attacker: C, typed: str) -> C:
        """Whom an attack is on: the one named, or a group's first living member."""
        if not turn.state.fighting:
            turn.refuse("turns", "There is no fight on.", "Start one with `fight`.", "fight")
        named = [character for character in turn.many(typed) if character is not attacker]
        if not named:
            raise Refusal(f"{attacker.name} cannot be both attacker and target.", "Name another.")
        target = min(named, key=lambda character: (not character.alive, character.hidden))
        if not target.alive:
            turn.refuse(
                "dead", f"{target.name} is already dead.", "Name another target.", target.id
            )
        turn.expose(target)
        return target

    def fight(self, turn: Turn[Any, C], command: Advance) -> None:
        stagecraft.require_fight(turn, on=False)
        turn.emit(FightBegan())
        self._advance(turn, command, stagecraft.goal_of(turn, command))

    def next(self, turn: Turn[Any, C], command: Advance) -> None:
        stagecraft.require_fight(turn)
        goal = stagecraft.goal_of(turn, command)
        self.close(turn)
        self._advance(turn, command, goal)

    def cease(self, turn: Turn[Any, C], command: Cease) -> None:
        stagecraft.require_fight(turn)
        self.close(turn)
        turn.emit(FightEnded())

    def scene(self, turn: Turn[Any, C], command: Scene) -> None:
        if turn.state.fighting:
            self.close(turn)
        stagecraft.scene(turn, command)

    def pass_(self, turn: Turn[Any, C], command: Pass) -> None:
        stagecraft.require_fight(turn)
        waiting = self.to_act(turn.state)
        passing = [c.id for c in turn.many(command.who) if c.id in waiting]
        if not passing:
            raise Refusal(f"{command.who} has no turn left in this round.", "See `status`.")
        for who in passing:
            if turn.secret:
                turn.unseen.append(who)
            turn.emit(Passed(who))

    def _advance(self, turn: Turn[Any, C], command: Advance, goal: tuple[int, int] | None) -> None:
        stage = turn.state
        while goal and stage.round + 1 < goal[0]:
            turn.emit(PhaseBegan(stage.round + 1))
            turn.emit(PhaseSkipped(stage.round, 1, tuple(self.to_act(stage))))
            self.close(turn)
        turn.emit(PhaseBegan(stage.round + 1))
        self.open(turn, command)

    def deciders(self) -> dict[type[Command], Decider]:
        """Those that no game needs a command of its own for."""
        return stagecraft.DECIDERS | {Scene: self.scene, Pass: self.pass_}
