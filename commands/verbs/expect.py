"""`expect`: assertions on the status, on the latest rolls, and that a command is refused."""

import re

from commands.language.parameters import Words
from commands.language.requests import read_request
from commands.results import Result, told
from commands.sitting import Sitting
from commands.verbs.amend import amend
from pb_events import BadUsage, Refusal
from pb_events.model.names import slug
from pb_events.model.notation import plain_dashes
from projections.text.lines import Line


def expect(sitting: Sitting, assertion: Words) -> Result[dict[str, bool]]:
    from commands.verbs.paths import Failed, value_at

    if len(assertion) < 2:
        raise BadUsage("`expect` needs a field and its value.", "Try `expect joe.wound serious`.")
    path, *rest = assertion
    if rest[1:] and re.match(r"#[0-9]+\.[^\W0-9]", rest[0]):
        path += f" {rest.pop(0)}"
    if path.lower() == "refused":
        if not _is_refused(sitting, rest):
            raise Failed(f"Expected `{' '.join(rest)}` to be refused, but the rules allow it.")
    else:
        wanted, found = " ".join(rest), value_at(sitting.campaign, path)
        if _normal(wanted) not in _spellings(found):
            raise Failed(
                f"Expected {path} to be {wanted}, but it is {_shown(found)}.",
                "See `status --json`.",
            )
    sitting.assertions += 1
    return told({"ok": True}, *[Line("That holds.", "good")] * sitting.local)


class _Allowed(Exception):
    """Raising it takes back what the command wrote."""


def _is_refused(sitting: Sitting, words: list[str]) -> bool:
    def attempt() -> None:
        verb, rest = sitting.verb(words)
        if verb.target is amend:
            values = verb.parser.parse(rest) or {}
            amend(Sitting(sitting.campaign, sitting.catalog, None), **values)
        else:
            sitting.campaign.submit(read_request(sitting.verb, words))
        raise _Allowed

    try:
        sitting.campaign.atomically(attempt)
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
