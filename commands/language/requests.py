"""Turn a writing verb's parsed values into the `Request` that the engine takes."""

from collections.abc import Callable, Sequence

from commands.language.catalog import GO_OPTIONS, Verb
from commands.language.parsing import Values, is_copy
from commands.language.words import inner_command
from pb_events import BadUsage, Request
from pb_events.commands import AddLike, Scene
from pb_events.messages import AtTerminal, Message, Option
from pb_events.model.command import Command


def request_of(verb: Verb, values: Values) -> Request[Command]:
    kind = verb.command
    assert kind
    for option in GO_OPTIONS if verb.mode == "go" else ():
        if option.name in values:
            problem = Message(Option(option.name), " works only at the live table.")
            raise BadUsage(problem, AtTerminal("Start it with `pb serve`, and use your link."))
    if is_copy(verb.name, values):
        kind = AddLike
        for p in verb.parameters:
            if p.name in values and not (p.shared or p.name in kind.__struct_fields__):
                raise BadUsage(
                    Message(
                        Option("like"), " copies a whole sheet, so takes no ", Option(p.name), "."
                    ),
                    AtTerminal("Use `give` or `set` after.", "Change the copy afterwards."),
                )
    command = kind(**{name: values[name] for name in kind.__struct_fields__ if name in values})
    if isinstance(command, Scene) and command.next and command.title:
        raise BadUsage(
            AtTerminal(
                "`scene` takes a title or --next, not both.",
                "The adventure's next scene has a title already.",
            ),
            "The scenario names its scenes.",
        )
    if isinstance(command, Scene) and command.open and (command.next or command.title):
        raise BadUsage(
            Message(Option("open"), " takes no other title, and no ", Option("next"), "."),
            AtTerminal('Put a title of several words in quotes: `scene --open "The docks"`.'),
        )
    faces = {pool: values[name] for pool in kind.dice if (name := pool.replace("-", "_")) in values}
    return Request(command, faces, mode=verb.mode, **{k: values[k] for k in _SHARED if k in values})


_SHARED = ("why", "force", "reroll", "secret", "how")


def read_request(
    find: Callable[[Sequence[str]], tuple[Verb, list[str]]], words: Sequence[str]
) -> Request[Command]:
    """Parse the inner command of a verb such as `amend`, which takes another command."""
    words = inner_command(words)
    if not words:
        raise BadUsage("The command is missing.", AtTerminal("Give one, such as `note Rain`."))
    verb, rest = find(words)
    values = verb.parser.parse(rest) if verb.command else None
    if verb.command is None or values is None or values.get("odds"):
        raise BadUsage(
            Message("That ", AtTerminal(f"`{verb.name}` "), "writes nothing."),
            "Give a command that makes an entry.",
        )
    return request_of(verb, values)
