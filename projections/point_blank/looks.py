"""Point Blank's characters at a glance, and on a sheet."""

from collections.abc import Iterator

from pb_events.point_blank.state import Character, Encounter
from projections.text.lines import capital, duration
from projections.views.looks import AnyCard, Look, Looks, Panel, flags, scores

_WOUNDS = ("none", "flesh", "minor", "serious", "critical", "mortal")
_FLAGS = "unconscious stunned dazed down out surrendered defending moving"


def _living(card: AnyCard) -> Look:
    wound = card["wound"]
    return Look(
        hurt=_WOUNDS.index(wound) if wound in _WOUNDS else len(_WOUNDS) - 1,
        wound="" if wound == "none" else f"{wound} wound",
        conditions=flags(card, _FLAGS)
        + ("dodging",) * bool(card["dodge"])
        + ("in hospital",) * card.get("hospital", False),
        weapons=tuple(
            gun["kind"] + ("" if gun["state"] == "ready" else f" ({gun['state']})")
            for gun in card["weapons"]
            if gun["state"] != "carried"
        ),
    )


def _panels(card: AnyCard, account: AnyCard) -> Iterator[Panel]:
    yield scores("Stats", {stat.upper(): n for stat, n in card.get("stats", {}).items()})
    fighting = {name: card.get(name) for name in ("actions", "toughness", "armour")}
    fighting["honour"] = card.get("honour", account.get("honour"))
    yield scores("Standing", {capital(k): n for k, n in fighting.items() if n is not None})
    crisis = card.get("crisis_in")
    marks = [card["penalty"] and str(card["penalty"]), crisis and f"crisis in {duration(crisis)}"]
    now = ", ".join(filter(None, marks)) or "now"
    steps: list[tuple[str, ...]] = [
        ("Unhurt" if wound == "none" else capital(wound), now if wound == card["wound"] else "")
        for wound in _WOUNDS
    ]
    yield Panel("Wounds", "track", steps if card["alive"] else [])
    damage = {kind: f"d10{bonus:+}" for kind, bonus in card.get("damage", {}).items()}
    yield Panel(
        "Weapons",
        "table",
        [
            (gun["kind"].replace("-", " "), damage.get(gun["kind"], ""), gun["state"])
            for gun in card["weapons"]
        ],
        ("Weapon", "Damage", "Now"),
    )
    traits = ("archetype", "drive", "quirk", "flaw", "note")
    yield Panel("Who they are", "table", [(capital(t), card[t]) for t in traits if card.get(t)])
    levels = card.get("levels", {})
    skills: list[tuple[str, ...]] = [
        (capital(skill), levels.get(skill, ""), str(total))
        for skill, total in card.get("skills", {}).items()
    ]
    if training := card.get("training"):
        skills.append(("Training", ", ".join(training).replace("-", " "), ""))
    if left := card.get("points_left"):
        skills.append(("Points to spend", "", str(left)))
    yield Panel("Skills", "table", skills, ("Skill", "Level", "Total"))


def _stamp(c: Character, state: Encounter) -> object:
    """All that `_living` reads, so that one look serves a whole mob."""
    hurt = c.wound, c.unconscious, c.stunned, c.dazed, c.down, c.out, c.in_hospital is None
    doing = c.surrendered, state.acted.get(c.id) == "defend", c.moving, c.dodge
    return c.kind, hurt, doing, c.weapons


LOOKS = Looks(_living, _panels, _stamp)
