"""`expect`: assertions on the status, on the latest rolls, and that a command is refused."""

import re

from commands.context import Context
from commands.language.parameters import Words
from commands.language.requests import read_request
from commands.results import Result, told
from commands.verbs.amend import amend
from commands.verbs.expect_paths import ExpectationFailed, value_at
from pb_events import BadUsage, Refusal
from pb_events.model.names import slug
from pb_events.model.notation import plain_dashes
from projections.formatting.lines import Line


def expect(context: Context, assertion: Words) -> Result[dict[str, bool]]:
    if len(assertion) < 2:
        raise BadUsage("`expect` needs a field and its value.", "Try `expect joe.wound serious`.")
    path, *rest = assertion
    if rest[1:] and re.match(r"#[0-9]+\.[^\W0-9]", rest[0]):
        path += f" {rest.pop(0)}"
    if path.lower() == "refused":
        if not _is_refused(context, rest):
            raise ExpectationFailed(
                f"Expected `{' '.join(rest)}` to be refused, but the rules allow it."
            )
    else:
        wanted, found = " ".join(rest), value_at(context.campaign, path)
        if _normal(wanted) not in _spellings(found):
            raise ExpectationFailed(
                f"Expected {path} to be {wanted}, but it is {_shown(found)}.",
                "See `status --json`.",
            )
    context.assertions += 1
    return told({"ok": True}, *[Line("That holds.", "good")] * context.local)


class _Allowed(Exception):
    """Raised after a command has succeeded, to roll back what it wrote."""


def _is_refused(context: Context, words: list[str]) -> bool:
    def attempt() -> None:
        verb, rest = context.verb(words)
        if verb.target is amend:
            values = verb.parser.parse(rest) or {}
            values.pop("json", None)
            amend(Context(context.campaign, context.catalog, None), **values)
        else:
            context.campaign.submit(read_request(context.verb, words))
        raise _Allowed

    try:
        context.campaign.atomically(attempt)
    except Refusal:
        return True
    except _Allowed:
        pass
    return False


def _shown(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(_shown, value)) or "none"
    if isinstance(value, bool):
        return str(value).lower()
    return "null" if value is None else str(value)


def _spellings(value: object) -> set[str]:
    spellings = {_normal(_shown(value))}
    if value in (None, ""):
        spellings.add("none")
    elif isinstance(value, bool):
        spellings.add("yes" if value else "no")
    return spellings


def _normal(text: str) -> str:
    return ",".join(slug(part).removeprefix("+") for part in plain_dashes(text).split(","))
