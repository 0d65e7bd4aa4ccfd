"""A roll as one line of a report and as JSON, and the question that asks for a die."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from pb_events.messages import Message, MessageLike, Term, UserText
from pb_events.model.dice import Wanted
from pb_events.model.events import TABLE, Modifier, Rolled
from projections.formatting.lines import counted

Verdicts = Mapping[str, tuple[str, str]]
"""A game's own words for failure and success, by the purpose of the roll."""
_SHARED_VERDICTS: Verdicts = {"attack": ("miss", "hit")}
_LABELLED_BY_USERS = ("referee", "secret-mark")
"""The rules whose modifiers have a label that a user wrote."""


def roll_text(roll: Rolled, verdicts: Verdicts) -> Message:
    """Word a roll, as in "attack needs 13 (combat 23, aim -10): rolled 8, hit"."""
    verdict = ""
    if roll.success is not None:
        words = {**_SHARED_VERDICTS, **verdicts}.get(roll.purpose, ("fails", "succeeds"))
        verdict = f", {words[roll.success]}"
    purpose = Term("roll" if roll.purpose == "free" else roll.purpose)
    terms = _terms(roll.basis, roll.base, roll.modifiers)
    if roll.total is None:
        needs = "" if roll.needed is None else f" needs {roll.needed}"
        faces = ", ".join(map(str, roll.faces))
        return Message(purpose, needs, terms, f": rolled {faces}{verdict}")
    basis = Message(Term(roll.basis), " ") if roll.base is None and roll.basis else ""
    needs = "" if roll.needed is None else f" against {roll.needed}"
    added = sum(roll.faces) + (roll.base or 0) + sum(m.value for m in roll.modifiers)
    faces = (", " if roll.formula or added != roll.total else "+").join(map(str, roll.faces))
    dice = roll.formula or f"d{roll.sides}"
    result = f" {total_text(roll)}{needs}: {dice} rolled {faces}"
    return Message(basis, purpose, result, terms, verdict)


def total_text(roll: Rolled) -> str:
    """Return a roll's total, or for a dice pool its count, as in "2 successes"."""
    return counted(roll.total or 0, "success", "successes") if roll.is_pool else str(roll.total)


def typed_text(roll: Rolled) -> str:
    """Return a note of the faces that a person gave, as in " (6 typed)", or "" if there is none."""
    if roll.source == "engine":
        return ""
    typed = [str(face) for _, face, draw in roll.each_die() if draw == TABLE]
    return " (typed)" if len(typed) == len(roll.faces) else f" ({', '.join(typed)} typed)"


def terms_text(roll: Rolled) -> str:
    """Return a roll's base and modifiers, as in " (combat 23, aim -10)", or "" if it has none."""
    return _terms_in_words(roll.basis, roll.base, roll.modifiers)


@lru_cache(1024)
def _terms_in_words(basis: str, base: int | None, modifiers: tuple[Modifier, ...]) -> str:
    """Word a roll's terms. A long story has many thousands of rolls, but few different terms."""
    words = _terms(basis, base, modifiers).in_words()
    return f" {words}" if words else ""


def _terms(basis: str, base: int | None, modifiers: tuple[Modifier, ...]) -> Message:
    terms = [] if base is None else [Message(Term(basis), f" {base}")]
    terms += [Message(modifier_label(m), f" {m.value:+}") for m in modifiers]
    return Message(" (", Message.join(", ", terms), ")") if terms else Message()


def modifier_label(modifier: Modifier) -> UserText | Term:
    return (UserText if modifier.rule in _LABELLED_BY_USERS else Term)(modifier.label)


def roll_json(roll: Rolled) -> dict[str, object]:
    names = "target", "basis", "base", "needed", "success", "total", "formula"
    optional = {name: getattr(roll, name) for name in names} | {"kinds": list(roll.kinds)}
    return {
        "who": roll.who,
        "purpose": roll.purpose,
        "faces": list(roll.faces),
        "sides": roll.sides,
        "source": roll.source,
        "modifiers": [{"label": m.label, "value": m.value} for m in roll.modifiers],
        **{key: value for key, value in optional.items() if value not in (None, "", [])},
    }


def die_question(wanted: Wanted, name: Callable[[str], MessageLike] = str) -> Message:
    """Ask for a die, as in "joe's damage on thug2, 2 of 5: d10"."""
    return Message(die_purpose(wanted, name), f": d{wanted.sides}")


def die_purpose(wanted: Wanted, name: Callable[[str], MessageLike]) -> Message:
    """Say what a die is for, as in "joe's damage on thug2, 2 of 5"."""
    return Message(
        name(wanted.who),
        "'s ",
        Term(wanted.purpose),
        Message(" on ", name(wanted.target)) if wanted.target not in ("", wanted.who) else "",
        f", {wanted.place} of {wanted.of}" if wanted.of > 1 else "",
        "" if wanted.needed is None else f", needs {wanted.needed}",
        "" if wanted.after is None else f", again after the {wanted.after}",
    )
