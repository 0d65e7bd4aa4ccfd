"""What differs between two states, in a referee's words."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from pb_events.model.game import Game
from pb_events.model.state import Stage
from projections.board import Sheets, card_of, sheets_of
from projections.secrets import Lens
from projections.text.lines import Line, capital, merged, place
from projections.text.status import plain


class Change(Struct, frozen=True):
    who: str
    """A character's id, a player, or "" for the table."""
    field: str
    old: Any
    new: Any
    text: str


def changes(game: Game[Any], before: Stage[Any], after: Stage[Any]) -> list[Change]:
    sheets, lens, found = sheets_of(game), Lens(), []

    def compare(who: str, old: dict[str, Any], new: dict[str, Any], prefix: str = "") -> None:
        for key in {**old, **new}:
            field, was, now = prefix + key, old.get(key), new.get(key)
            if was == now:
                continue
            if isinstance(was, dict) and isinstance(now, dict):
                compare(who, was, now, f"{field}.")
                continue
            found.append(Change(who, field, was, now, _in_words(sheets, who, field, was, now)))

    if before.position != after.position:
        other_scene = before.scene != after.scene
        old = place(before.position, game.phases, scene=other_scene)
        new = place(after.position, game.phases, scene=other_scene)
        found.append(Change("", "position", old, new, f"{capital(new)} (was {old})."))
    for who in {**before.characters, **after.characters}:
        was, now = before.characters.get(who), after.characters.get(who)
        if was is None or now is None:
            text = "on stage" if now else "not on stage"
            found.append(Change(who, "present", bool(was), bool(now), text))
        elif was != now:
            compare(who, card_of(sheets, was, before, lens), card_of(sheets, now, after, lens))
    old_table, new_table = sheets.table(before), sheets.table(after)
    old_players, new_players = old_table.pop("players", {}), new_table.pop("players", {})
    for player, account in old_players.items():
        if player in new_players:
            compare(player, account, new_players[player])
    compare("", old_table, new_table)
    return found


_LIFE = {
    ("alive", True): "alive again",
    ("alive", False): "dead",
    ("hidden", True): "hidden",
    ("hidden", False): "in view",
}


def _in_words(sheets: Sheets, who: str, field: str, was: Any, now: Any) -> str:
    """Empty for a change that goes without saying."""
    if field.partition(".")[0] in (*sheets.quiet, "known_as"):
        return ""
    if isinstance(now, bool) and (field, now) in _LIFE:
        return _LIFE[field, now]
    if (text := sheets.change(field, was, now)) is not None:
        return text
    label = field.replace("_", " ")
    if isinstance(now, bool) and who:
        return label if now else f"no longer {label}"
    return f"{label} {plain(now)} (was {plain(was)})"


def change_lines(found: list[Change], state: Stage[Any]) -> Iterator[Line]:
    by_subject: dict[str, list[str]] = {}
    for change in found:
        if change.text and change.who:
            by_subject.setdefault(change.who, []).append(change.text)
        elif change.text:
            yield Line(f"  {capital(change.text)}")
    lines = []
    for who, texts in by_subject.items():
        character = state.characters.get(who)
        lines.append(Line("; ".join(texts), about=character.name if character else who))
    yield from (Line(f"  {line.text}") for line in merged(lines))
    if not any(change.text for change in found):
        yield Line("  No sheet differs.", "dim")
