"""Words to typed values: typer sorts them into parameters, and msgspec converts and checks them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import NODEFAULT

from commands.language.parameters import Dice, Parameter, Words
from commands.language.words import Quoted, join_lists, join_numbers, with_separator
from pb_events import BadUsage, Refusal
from pb_events.commands import AddLike
from pb_events.messages import AtTerminal, Message, MessageLike, Option, UserText
from pb_events.model import limits
from pb_events.model.command import Ordinal
from pb_events.model.field_roles import REASON, has_role
from pb_events.model.names import british, suggest
from pb_events.model.notation import plain_dashes

if TYPE_CHECKING:
    from commands.language.typer_parts import Sorted

Values = dict[str, Any]
"""What was typed for each parameter, converted to its type."""
_NEVER_CUT = ("--force", "--reroll", "--referee")
"""Options that cannot be abbreviated, so that a slip never overrules, rerolls or leaks."""
_SHIELD = "\x00"
_AFTER_DASHES = "Put the command after --."
_NOT_AN_OPTION = r"-[0-9.]|-[^=]*\s"


class Parser:
    def __init__(self, name: str, parameters: Sequence[Parameter]) -> None:
        self._name = name
        self._subject = AtTerminal(f"`{name}`", "This")
        self._parameters = {parameter.name: parameter for parameter in parameters}
        self._required = [p for p in parameters if p.default is NODEFAULT]
        self._raw = next((p.name for p in parameters if p.type == Words), "")

    @cached_property
    def _sort(self) -> Callable[[list[str]], "Sorted"]:
        from commands.language.typer_parts import sorter

        parameters = [p for p in self._parameters.values() if p.name != self._raw]
        return sorter(self._name, parameters, lambda option: british(option.lower()))

    def parse(self, words: Sequence[str]) -> Values | None:
        """Return the values given, by parameter name, or None if the words ask for help."""
        if sum(map(len, words)) > limits.LINE_LENGTH:
            raise Refusal(
                f"A command holds at most {limits.LINE_LENGTH:,} characters.", "Split it up."
            )
        only_raw = self._raw and self._parameters.keys() == {self._raw, "json"}
        if self._raw and not only_raw:
            words = with_separator(words)
        ours = list(words[: words.index("--")] if "--" in words else words)
        if any(word.lower() in ("--help", "-h") and not isinstance(word, Quoted) for word in ours):
            return None
        values: Values = {}
        if self._raw:
            raw = words if only_raw else words[len(ours) + 1 :]
            # --json means the same before the inner command, within it, or after it.
            rest = tuple(word for word in raw if word != "--json" or isinstance(word, Quoted))
            values = {self._raw: rest} | ({"json": True} if len(rest) < len(raw) else {})
        if only_raw:
            return values
        given, extra = self._sorted(ours, () if self._raw else words[len(ours) :])
        if extra:
            if self._raw:
                hint = _AFTER_DASHES
            elif meant := self._repeated(ours, extra[0]):
                hint = f"Give the option again for each: {meant}."
            else:
                hint = "Put words that belong together in double quotes."
            word = UserText(repr(extra[0].lstrip(_SHIELD)))
            problem = Message(self._subject, " does not know what to do with ", word, ".")
            raise BadUsage(problem, AtTerminal(hint))
        for name, typed in given.items():
            if typed is not None and typed != () and typed is not False:
                values[name] = self._convert(self._parameters[name], typed)
        required = [p for p in self._required if p.positional or not is_copy(self._name, values)]
        if missing := [_mention(p) for p in required if p.name not in values]:
            problem = Message(self._subject, " needs ", Message.join(" and ", missing), ".")
            raise BadUsage(problem, self._see_help())
        return values

    def _sorted(self, words: list[str], tail: Sequence[str]) -> "Sorted":
        if not (words or tail):
            return {}, []
        from commands.language.typer_parts import Misused

        # Elsewhere, as in `diff #3 #7`, a # marks an entry.
        if "who" in self._parameters or "secret" in self._parameters:
            words = join_numbers(words, prose=any(p.is_prose for p in self._parameters.values()))
        try:
            return self._sort([*map(_shield, join_lists(list(self._spelt_out(words)))), *tail])
        except Misused as error:
            if not error.unknown:
                raise BadUsage(error.message, self._see_help()) from None
            flags = [p.flags[0][2:] for p in self._parameters.values() if not p.positional]
            otherwise = AtTerminal(_AFTER_DASHES) if self._raw else self._see_help()
            hint = suggest(error.unknown.lstrip("-"), flags, otherwise, "--")
            raise BadUsage(
                Message(self._subject, " has no option ", UserText(error.unknown), "."), hint
            ) from None

    def _repeated(self, words: list[str], extra: str) -> str:
        """Rewrite `--opt a b` as `--opt a --opt b` for a hint, if that explains the extra word."""
        for flag, first, second in zip(self._spelt_out(words), words[1:], words[2:], strict=False):
            if second == extra and any(
                p.repeats and flag in p.flags for p in self._parameters.values()
            ):
                return f"{flag} {first} {flag} {second}"
        return ""

    def _spelt_out(self, words: list[str]) -> Iterator[str]:
        """Yield the words, with each abbreviated long option written in full."""
        options = {p.flags[0]: p for p in self._parameters.values() if not p.positional}
        is_value = False
        for word in words:
            typed, equals, value = word.partition("=")
            flag = british(typed.lower())
            if is_value or isinstance(word, Quoted) or not (flag.startswith("--") and flag[2:]):
                is_value = False
                yield word
                continue
            fitting = [flag] if flag in options else [f for f in options if f.startswith(flag)]
            if len(fitting) > 1:
                raise BadUsage(f"{typed} could be {' or '.join(fitting)}.", "Type more of it.")
            if fitting and (fitting[0] == flag or fitting[0] not in _NEVER_CUT):
                typed, is_value = fitting[0], options[fitting[0]].bare is not bool and not equals
            yield typed + equals + value

    def _convert(self, parameter: Parameter, typed: Any) -> object:
        if typed is True:
            return True
        each = [
            word.removeprefix(_SHIELD) for word in ([typed] if isinstance(typed, str) else typed)
        ]
        if parameter.type == Dice:
            return read_faces(_mention(parameter), ",".join(each))
        raw: Any = each if parameter.repeats else " ".join(each)
        if has_role(parameter.type, REASON) and not raw.strip():
            raise BadUsage(
                Message(_mention(parameter), " needs a reason."), "It is kept, and audits show it."
            )
        if parameter.choices:
            raw = british(raw.strip().lower())
        elif parameter.bare in (int, float):
            raw = re.sub(r"^\+?0*(?=[0-9])", "", plain_dashes(raw).strip().removeprefix("#"))
        elif _lists_numbers(parameter):
            raw = [word.removeprefix("#") for word in " ".join(each).replace(",", " ").split()]
        try:
            "".join(each).encode()
            return msgspec.convert(raw, parameter.type, strict=False)
        except UnicodeError:
            raise BadUsage(
                Message(_mention(parameter), " is not UTF-8 text."),
                "Check the terminal's encoding.",
            ) from None
        except msgspec.ValidationError:
            shown = " ".join(each)
            shown = shown if len(shown) < 40 else f"{shown[:30]}…"
            hint = suggest(raw, parameter.choices) if parameter.choices else _wanted(parameter)
            raise BadUsage(
                Message(_mention(parameter), " cannot be ", UserText(repr(shown)), "."), hint
            ) from None

    def _see_help(self) -> MessageLike:
        return AtTerminal(f"`pb {self._name} --help` has an example.")


def _mention(parameter: Parameter) -> MessageLike:
    """Name a parameter in a message: --off-hand or TARGETS at a terminal, in words on a page."""
    return AtTerminal(parameter.label, Option(parameter.name))


def is_copy(verb: str, values: Values) -> bool:
    """Return whether this is an `add` that copies a sheet, having given none of its own."""
    alone = values.keys() <= {*AddLike.__struct_fields__, "why", "force", "secret", "json"}
    return verb == AddLike.verb and ("like" in values or alone)


def _shield(word: str) -> str:
    """Keep typer from taking a negative number or a quoted word for an option."""
    if word.startswith("-") and (isinstance(word, Quoted) or re.match(_NOT_AN_OPTION, word)):
        return _SHIELD + word
    return word


def _lists_numbers(parameter: Parameter) -> bool:
    return bool(parameter.bare == tuple[Ordinal, ...])


def _wanted(parameter: Parameter) -> str:
    if _lists_numbers(parameter):
        return "It takes a short list of whole numbers, from 1."
    info = msgspec.inspect.type_info(parameter.type)
    info = next(iter(getattr(info, "types", ())), info)
    if isinstance(info, msgspec.inspect.IntType | msgspec.inspect.FloatType):
        whole = "whole " if isinstance(info, msgspec.inspect.IntType) else ""
        return f"It takes a {whole}number from {info.ge:,} to {info.le:,}."
    most = getattr(info, "max_length", 0)
    return f"It takes at most {most:,} {'short values' if parameter.repeats else 'characters'}."


def read_faces(option: MessageLike, typed: str) -> tuple[int | None, ...]:
    faces = [face.strip().lower() for face in plain_dashes(typed).split(",")]
    legible = all(re.fullmatch(r"x|-?[0-9]{1,9}", face) for face in faces)
    if not legible or len(faces) > 2 * limits.DICE:
        raise BadUsage(
            Message(
                option,
                " takes faces with commas between them, not ",
                UserText(repr(typed[:40])),
                ".",
            ),
            Message(
                "Try ", AtTerminal(Message(option, " ")), "7,5. An x lets the engine roll that one."
            ),
        )
    return tuple(None if face == "x" else int(face) for face in faces)
