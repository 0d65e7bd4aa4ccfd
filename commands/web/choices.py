"""The choices that a form offers, and how it lays out a list of characters."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from commands.web.mobs import grouped
from commands.web.wording import Names, label
from pb_events.model.names import HEROES, as_one_word, split_number
from pb_events.model.plot import default_side
from projections.board import Card
from projections.formatting.lines import capital
from projections.game_views import AnySheets

_HEROES, _ARMED, _OTHERS, _DEAD = "Heroes", "Armed", "Others", "Dead"


class Option(Struct):
    value: str
    label: str
    hero: bool = False
    note: str = ""
    """A line under the label, which says what the choice trades."""
    hidden: bool = False
    """The choice is a character whom the players cannot see."""
    section: str = ""
    """The heading under which the choice is listed."""
    members: list["Option"] = field(default_factory=list)
    """If there are any, this is no choice itself, but a mob that opens to show them."""


def _side(card: Card) -> str:
    """Return a character's side as far as a card shows it. Only the referee's cards have tags."""
    return card.get("side") or default_side(card["player"], card.get("tags", ()))


def character_options(
    words: Sequence[str],
    cards: Mapping[str, Card],
    names: Names,
    sheets: AnySheets,
    *,
    heroes_first: bool,
) -> list[Option]:
    """Lay out characters and groups under headings, with each mob folded into one option.

    The order depends only on the viewer's `cards`, so a player's list reveals no kind or tag.
    """

    def section(members: Sequence[str]) -> str:
        sides = {_side(cards[who]) for who in members}
        if members and not any(cards[who]["alive"] for who in members):
            return _DEAD
        if sides == {"heroes"}:
            return _HEROES
        armed = sides != {"neither"} and any(sheets.look(cards[who]).weapons for who in members)
        return _ARMED if armed else _OTHERS

    def option(word: str, members: Sequence[str], text: str = "") -> Option:
        hero = any(cards[who]["player"] for who in members)
        hidden = sum(cards[who].get("hidden", False) for who in members)
        text = (text or names.named(word)) + f", {hidden} hidden" * (0 < hidden < len(members))
        return Option(word, text, hero, hidden=0 < hidden == len(members), section=section(members))

    options, offered = [], {who: cards[who] for who in words if who in cards}
    mobs = grouped(offered)
    for name, members in mobs.items():
        counted = f"{capital(label(name))} ×{len(members)}" if members[1:] else ""
        options.append(made := option(name, members, counted))
        if members[1:]:
            whole = name if name in words else as_one_word(members)
            made.members = [option(whole, members, f"{capital(label(name))} group")]
            made.members += [
                Option(who, names[who], hidden=cards[who].get("hidden", False)) for who in members
            ]
    placed = {each.value for made in options for each in (made, *made.members)}
    for word in (word for word in words if word not in placed):
        if word == HEROES:
            options.append(option(word, [w for w in cards if cards[w]["player"]], "The heroes"))
        else:
            members = [who for who in cards if split_number(who)[0] == word]
            options.append(option(word, members, f"{capital(label(word))} group" * bool(members)))
    order = [_HEROES, _ARMED, _OTHERS] if heroes_first else [_ARMED, _OTHERS, _HEROES]
    return sorted(options, key=lambda each: [*order, _DEAD].index(each.section))
