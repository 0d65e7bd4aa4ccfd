"""`expect`: assertions on the status, on the latest rolls, and that a command is refused."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from commands.language.parameters import Words
from commands.language.requests import read_request
from commands.terminal.session import Session
from pb_events import BadUsage, Campaign, PbError, Refusal
from pb_events.commands import Amend
from pb_events.model.events import Rolled
from pb_events.model.names import Tie, find_one, find_player, slug, suggest
from pb_events.model.notation import plain_dashes
from projections.board import board_of
from projections.secrets import Lens
from projections.text.lines import Line


class Failed(PbError):
    """An assertion does not hold."""


def expect(session: Session, assertion: Words) -> None:
    json = assertion[-1:] == ("--json",)
    words = assertion[:-1] if json else assertion
    if len(words) < 2:
        raise BadUsage("`expect` needs a field and its value.", "Try `expect joe.wound serious`.")
    path, *rest = words
    if rest[1:] and re.match(r"#[0-9]+\.[^\W0-9]", rest[0]):
        path += f" {rest.pop(0)}"
    if path.lower() == "refused":
        _expect_refusal(session, rest)
    else:
        wanted, found = " ".join(rest), _look_up(session.campaign, path)
        if _normal(wanted) not in _spellings(found):
            raise Failed(
                f"Expected {path} to be {wanted}, but it is {_shown(found)}.",
                "See `status --json`.",
            )
    session.assertions += 1
    if json:
        session.screen.json({"ok": True})
    elif not session.scripted:
        session.screen.show([Line("That holds.", "good")])


def _expect_refusal(session: Session, words: list[str]) -> None:
    def attempt() -> None:
        if words[0].lower() == "amend":
            session.within(session.campaign, quiet=True).execute(words)
        else:
            session.campaign.submit(read_request(session, words)[0])
        # Raising also takes back what the command wrote.
        raise Failed(f"Expected `{' '.join(words)}` to be refused, but the rules allow it.")

    with suppress(Refusal):
        session.campaign.atomically(attempt)


def _look_up(campaign: Campaign, path: str) -> Any:
    word, rolls = path.lower(), _latest_rolls(campaign)
    if word == "needed":
        return [roll.needed for roll in rolls if roll.needed is not None]
    if word == "damage" or any(roll.purpose == word for roll in rolls):
        return [roll.total for roll in rolls if roll.purpose == word]
    board = board_of(campaign.game, campaign.state, Lens())
    problem = Failed(
        f"Nothing is called {path!r}.", suggest(word.split(".")[0], [*board, *board["characters"]])
    )
    for value, keys in _starts(campaign, board, word):
        try:
            return _descend(value, keys)
        except Failed as failure:
            problem = failure
    raise problem


def _latest_rolls(campaign: Campaign) -> list[Rolled]:
    entry = campaign.timeline.head
    while isinstance(entry.command, Amend):
        entry = campaign.journal.entry(entry.parent)
    return entry.rolls


def _starts(
    campaign: Campaign, board: dict[str, Any], path: str
) -> Iterator[tuple[Any, list[str]]]:
    """Each place where the path could begin, with the keys that follow. A name may hold dots."""
    parts = path.split(".")
    if parts[0] in ("characters", "players") and parts[1:]:
        parts = parts[1:]
    if parts[0].replace("-", "_") in board:
        yield board, parts
    players = board.get("players", {})
    for cut in range(len(parts) - 1, 0, -1):
        name = ".".join(parts[:cut])
        try:
            if any(_key(parts[cut]) in player for player in players.values()):
                yield players[find_player(name, players)], parts[cut:]
            else:
                yield board["characters"][find_one(campaign.state, name).id], parts[cut:]
        except Tie as tie:
            raise Failed(tie.message, tie.hint) from None
        except Refusal:
            continue


def _descend(value: Any, keys: list[str]) -> Any:
    for key in keys:
        if isinstance(value, list):
            value = dict(enumerate(value))
        members = value if isinstance(value, dict) else {}
        known = {_key(str(name)): member for name, member in members.items()}
        if _key(key) not in known:
            raise Failed(f"There is no field {key!r} there.", suggest(key, known))
        value = known[_key(key)]
    return value


def _key(name: str) -> str:
    return name.replace("_", "-").replace("honor", "honour").replace("armor", "armour")


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(_shown, value)) or "none"
    if isinstance(value, bool):
        return str(value).lower()
    return "null" if value is None else str(value)


def _spellings(value: Any) -> set[str]:
    spellings = {_normal(_shown(value))}
    if value in (None, ""):
        spellings.add("none")
    elif isinstance(value, bool):
        spellings.add("yes" if value else "no")
    return spellings


def _normal(text: str) -> str:
    return ",".join(slug(part).removeprefix("+") for part in plain_dashes(text).split(","))
