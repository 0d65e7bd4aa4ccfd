"""Build any verb's form from its parameters' types. The page joins the answers into a line."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import NODEFAULT, Struct, field
from msgspec.structs import replace

from commands.language.catalog import Verb, verb_name, verbs_of
from commands.language.completion import offers_in
from commands.language.help import about
from commands.language.parameters import Dice, Parameter
from commands.rights import players_parameters, require_right
from commands.verbs.proposing import rolled_for
from commands.web.choices import Option, character_options
from commands.web.table_seat import TableSeat
from commands.web.wording import Names, label, title_of
from pb_events.commands import Act, AddLike
from pb_events.errors import BadUsage
from pb_events.messages import Message
from pb_events.model.asking import Source
from pb_events.model.command import Command
from pb_events.model.field_roles import ACTOR, CHARACTER, PLAYER, WORDS, fields_with_role, has_role
from pb_events.model.state import AnyStage
from pb_events.rules.engine_dice import engine_rolls
from projections.board import Board, board_of
from projections.formatting.command_text import quoted
from projections.formatting.lines import capital
from projections.game_views import views_of
from projections.views.cast import cast_of
from projections.views.masking import masked

Kind = Literal[
    "hidden", "one", "many", "picks", "select", "swap", "flag", "number", "text", "words"
]
_CHIPS = 12
_SLOTS = 3


class Field(Struct):
    flag: str
    """The option that the field gives, or "" for an argument."""
    label: str
    kind: Kind
    values: list[str]
    options: list[Option] = field(default_factory=list)
    help: str = ""
    required: bool = False
    again: bool = False
    """In a field of the kind "picks", the same character can be picked more than once."""
    qualifier: "Field | None" = None
    """In a field of the kind "picks", a menu whose choice follows each pick, after a colon."""
    gap: str = ""
    """The value that an empty menu sends, if a later menu for the same option is filled."""
    name: str = ""
    """The name of the parameter that the field gives."""

    def noted(self, notes: Mapping[str, str]) -> "Field":
        """Return the field with a note under each of its choices that `notes` has one for."""

        def with_note(option: Option) -> Option:
            members = list(map(with_note, option.members))
            return replace(option, note=notes.get(option.value, option.note), members=members)

        return replace(self, options=list(map(with_note, self.options)))


class Form(Struct):
    verb: str
    title: str
    summary: str
    declares: bool
    fields: list[Field] = field(default_factory=list)
    more: list[Field] = field(default_factory=list)
    stances: list[tuple[str, list[tuple[str, str]]]] = field(default_factory=list)
    """The free verbs that can be declared with an attack, each with its choices and their lines."""
    subject: str = ""
    """Whom the form was opened for. A draft is restored only for the same subject."""
    lasting: bool = False
    """The form's draft outlasts the phase and the dialog, because it is long to fill in."""
    unnamed: bool = False
    """The form is previewed before its name is typed, so that its points show from the start."""

    def named(self, name: str) -> list[Field]:
        """Return the fields that give one parameter."""
        return [each for each in (*self.fields, *self.more) if each.name == name]

    def without(self, name: str) -> "Form":
        """Return the form with no field for one parameter."""
        return replace(self, fields=[each for each in self.fields if each.name != name])

    def has_values(self, *names: str) -> bool:
        return any(any(each.values) for name in names for each in self.named(name))

    @property
    def more_label(self) -> str:
        """The folded fields' heading, which names the stances because they are easy to miss."""
        return (
            "".join(f"{name}, " for name, _ in self.stances) + "more…" if self.stances else "More"
        )


class Forms:
    """Builds one seat's forms from the state as that seat knows it: now, or `then` if given."""

    def __init__(
        self, seat: TableSeat, then: AnyStage | None = None, board: Board | None = None
    ) -> None:
        """`board` is the seat's board of that state, if the caller has made it already."""
        self._seat, self._game, lens = seat, seat.game(), seat.lens()
        truth = then or seat.campaign.state
        self.state = truth if lens.referee else masked(self._game, truth, lens).state
        self._names, self._cards = (
            Names.of(truth, lens),
            (board or board_of(self._game, truth, lens))["characters"],
        )

    def form(self, verb: Verb, given: Mapping[str, object], who: str = "") -> Form:
        """Return a verb's form, filled in with `given`. `who` is whom the verb is by or about."""
        seat, command = self._seat, verb.command
        if not command:
            raise BadUsage(
                Message(verb_name(verb.name), " has no form."), "Type it on the command line."
            )
        parameters, given = verb.parameters, dict(given)
        if seat.player is not None:
            require_right(seat.player, verb, ())
            throws = not engine_rolls(self.state)
            parameters = [p for p in players_parameters(verb) or [] if throws or not p.dice]
        parameters = [p for p in parameters if p.ask.widget != "none"]
        if command.public:
            parameters = [p for p in parameters if not (p.shared and p.bare is bool)]
        actors = [p.name for p in parameters if has_role(p.type, ACTOR)]
        subjects = [
            p.name
            for p in parameters[:1]
            if has_role(p.type, CHARACTER) or has_role(p.type, PLAYER)
        ]
        if who and (subjects or actors):
            given[(subjects or actors)[0]] = who
        actor = str(given.get(actors[0], "")) if actors else ""
        text = about(self._game, verb.action)
        title = title_of(verb.action, self._game)
        if about_whom := actor or who:
            title = f"{self._names.named(about_whom)}: {title[:1].lower()}{title[1:]}"
        form = Form(verb.name, title, text.get("summary", ""), verb.mode == "declare")
        form.subject, form.lasting = about_whom, verb.makes_hero
        switches_first = issubclass(command, Act) and command.folds_options
        for p in sorted(parameters, key=lambda p: _rank(p, switches_first)):
            main = not _is_folded(p, command)
            for each in self._fields(verb, p, given, actor):
                each.help = self._help(p, each, text.get(p.name, ""))
                each.name = p.name
                (form.fields if main else form.more).append(each)
        if seat.player and verb.makes_hero:
            form.unnamed = not any(f.required and f.flag and not f.values for f in form.fields)
        if actor and form.declares and issubclass(command, Act) and command.attack:
            form.stances = list(self._stances(actor))
        return form

    def _help(self, p: Parameter, made: Field, typed: str) -> str:
        """Return a field's help: its `Ask`'s, or else the command line's if that suits a form."""
        if made.kind == "select" and (p.repeats or not p.ask.help):
            return ""
        if p.positional:
            general = typed == about(self._game, "").get(p.name) or has_role(p.type, WORDS)
            typed = "" if general or made.options else typed
        # The command line's help for a list of words only lists them.
        listed = made.options and not has_role(p.type, CHARACTER)
        return p.ask.help or ("" if listed else typed)

    def _fields(
        self, verb: Verb, p: Parameter, given: Mapping[str, object], actor: str
    ) -> Iterator[Field]:
        value = given.get(p.name)
        each = value if isinstance(value, tuple) else () if value is None else (value,)
        values = ["x" if one is None else str(one) for one in each]
        ask, is_actor = p.ask, has_role(p.type, ACTOR)
        in_words = str.upper if ask.initials else capital
        title = ask.label or (capital if ask.choices else in_words)(label(p.name))
        made = Field("" if p.positional else p.flags[0], title, "text", values)
        # A copy of another character needs none of the options that a new one does.
        made.required = p.default is NODEFAULT and (p.positional or verb.name != AddLike.verb)
        player = self._seat.player
        rolled = rolled_for(self._seat) if player and verb.makes_hero else {}
        offered = self._offers(p, actor)
        if player and (is_actor or p.names_player):
            made.kind, made.values = "hidden", [actor if is_actor else player]
        elif p.name in rolled:
            made.kind, made.values = "swap", values or [str(rolled[p.name])]
            scores = [given.get(name, score) for name, score in rolled.items()]
            made.options = [Option(str(score), str(score)) for score in scores]
        elif p.bare is bool:
            made.kind = "flag"
        elif p.type == Dice:
            made.values = [",".join(values)]
        elif ask.choices is Source.OFF_STAGE:
            away = {m.id: m.name for m in cast_of(self._seat.campaign) if not m.on_stage}
            away |= {who: self._names.named(who) for who in values}
            made.options = [Option(who, capital(name)) for who, name in away.items()]
            made.kind = "one" if away else "text"
        elif has_role(p.type, CHARACTER):
            made.kind = "picks" if p.repeats else "one"
            if ask.qualifier:
                title, choices = ask.qualifier
                menu = [Option(word, capital(label(word))) for word in choices(self.state)]
                made.qualifier = Field("qualifier", title, "select", [], menu)
            made.again = p.positional and getattr(verb.command, "attack", False)
            made.options = self._characters(p, offered, values, actor)
            if is_actor and values and len(made.options) == 1:
                made.kind = "hidden"
        elif ask.levels:
            levels, takes_others = ask.levels(self.state), ask.widget == "text"
            yield from _levels(made, levels, f" {label(p.name)}" if takes_others else "")
            if not takes_others:
                return
            made.kind = "words"
            made.values = [value for value in values if value.partition("=")[0] not in levels]
        elif offered:
            # A list's own values come first, so that it is sent back in the same order.
            words = dict.fromkeys([*values, *offered] if p.repeats else [*offered, *values])
            made.options = [
                Option(word, in_words(label(word)), note=ask.trade(word) if ask.trade else "")
                for word in words
            ]
            if ask.choices is Source.MARKS:
                # A mark is the referee's own text, and not an id.
                made.options = [Option(word, word) for word in words]
            if p.repeats and (ask.slots or len(offered) > _SLOTS + 1):
                yield from _slots(replace(made, gap=ask.gap), ask.slots)
                return
            if ask.choices is Source.SHEET_FIELDS:
                self._name_fields(made.options, actor)
            made.kind = "many" if p.repeats else "one" if len(offered) <= _CHIPS else "select"
            if ask.widget == "text":
                made.kind = "text"
        elif p.repeats:
            made.kind = "words"
        elif p.bare is int:
            made.kind = "number"
        yield made

    def _name_fields(self, options: list[Option], actor: str) -> None:
        """Label a sheet's fields as the sheet does, under headings, and add the actor's values."""
        labels, character = views_of(self._game).sheets.labels, self.state.characters.get(actor)
        for option in options:
            name, _, key = option.value.replace("-", "_").partition(".")
            option.section = capital(label(name)) if key else "The rest of the sheet"
            option.label = labels.get(key or name, capital(label(key or name)))
            now = getattr(character, name, None)
            now = now.get(option.value.partition(".")[2]) if isinstance(now, dict) else now
            option.label += f" (now {now})" if type(now) is int else ""
        options.sort(key=lambda option: "." not in option.value)

    def _offers(self, p: Parameter, actor: str) -> list[str]:
        state = self.state
        if p.ask.choices in (Source.SHEET_FIELDS, Source.MARKS) and actor in state.characters:
            state = replace(state, characters={actor: state.characters[actor]})
        if p.ask.choices is Source.GIFTS and self._seat.player:
            # A player's state has only the items that their heroes hold.
            return sorted(state.items)
        offered = offers_in(self._game, state, p)
        if p.ask.choices is Source.GIFTS:
            return [word for word in offered if word != verbs_of(self._game).unarmed]
        card: Mapping[str, object] = self._cards.get(actor, {})
        if isinstance(held := card.get(p.ask.listed_in), list | dict):
            return list(dict.fromkeys(w["kind"] if isinstance(w, dict) else w for w in held))
        return offered

    def _characters(
        self, p: Parameter, offered: list[str], values: list[str], actor: str
    ) -> list[Option]:
        cast, is_actor = self.state.characters, has_role(p.type, ACTOR)
        if is_actor and values:
            group = cast[actor].group if actor in cast else ""
            whole = [Option(group, f"{capital(label(group))} group")] if group else []
            return [Option(actor, self._names.named(actor)), *whole]
        words = dict.fromkeys([*(w for w in offered if w != actor or p.ask.allies), *values])
        # The actor's opponents come first, unless the field asks for allies.
        heroic = actor in cast and cast[actor].side == "heroes"
        sheets = views_of(self._game).sheets
        return character_options(
            list(words), self._cards, self._names, sheets, heroes_first=heroic == p.ask.allies
        )

    def _stances(self, actor: str) -> Iterator[tuple[str, list[tuple[str, str]]]]:
        """Yield each free verb whose only argument besides the actor is a number."""
        for verb in self._seat.catalog.of(self._game).values():
            if not (verb.command and issubclass(verb.command, Act) and verb.command.stance):
                continue
            wanted = [p for p in verb.parameters[1:] if p.positional]
            if len(wanted) == 1 and wanted[0].bare is int:
                start = f"declare {verb.name} {quoted(actor)}"
                amounts = self._offers(wanted[0], actor)
                yield capital(verb.name), [(n, f"{start} {n}") for n in amounts]


def _is_folded(p: Parameter, command: type[Command]) -> bool:
    """Return whether a parameter belongs under "More". A required one never does."""
    if p.default is NODEFAULT:
        return False
    if p.ask.folded is not None:
        return p.ask.folded
    return not p.positional and (p.shared or command.folds_options)


def _rank(p: Parameter, switches_first: bool) -> tuple[bool, float, bool]:
    """Sort the arguments first, then the options that give an `order`, then the other options."""
    if p.positional:
        return False, 0, False
    return True, p.ask.order or math.inf, switches_first and p.bare is not bool


def _levels(made: Field, levels: Mapping[str, Sequence[str]], suffix: str) -> Iterator[Field]:
    """Split a field of NAME=LEVEL values into one menu for each name, the shortest menus first."""
    for name in sorted(levels, key=lambda name: (len(levels[name]), name)):
        prefix = f"{name}="
        chosen = [value for value in made.values if value.startswith(prefix)]
        words = dict.fromkeys([*(prefix + level for level in levels[name]), *chosen])
        options = [Option(word, capital(word.removeprefix(prefix))) for word in words]
        yield Field(made.flag, capital(label(name)) + suffix, "select", chosen, options)


def _slots(made: Field, labels: Sequence[str]) -> Iterator[Field]:
    """Split a list into a menu for each position, so that it keeps its order and can repeat."""
    for n in range(max(len(labels) or _SLOTS, len(made.values))):
        title = labels[min(n, len(labels) - 1)] if labels else f"{made.label} {n + 1}"
        yield replace(made, label=title, kind="select", values=made.values[n : n + 1])


def verbs_for(seat: TableSeat) -> dict[str, list[str]]:
    """Group the seat's verbs for buttons: "attacks", "others" (actions) and players' "accounts"."""
    game, fighting = seat.game(), seat.campaign.state.fighting
    found = defaultdict(list)
    for _, verb in sorted(seat.catalog.of(game).items()):
        kind, group = verb.command, ""
        if kind and issubclass(kind, Act):
            verb = verb.declared if fighting and verb.declarable else verb
            group = "attacks" if kind.attack else "others"
        elif kind and fields_with_role(kind, PLAYER):
            group = "accounts"
        if seat.player is None or players_parameters(verb) is not None:
            found[group].append(verb.name)
    return found
