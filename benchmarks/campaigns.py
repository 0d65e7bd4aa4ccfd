"""Campaigns of realistic mixed play, made through the Python API.

Each scene is about 1,000 events: four heroes against 34 others, with talk, checks, single shots,
volleys, melee, slips that are undone, an occasional amendment, and Honour judged and awarded.
It is an evening of its own, and three people with names leave the stage in it.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from random import Random

from freezegun import freeze_time

from pb_events import Campaign, Refusal, Request
from pb_events.commands import Amend, Cease, Fight, Next, Note, Remove, Say, Scene, Set, Undo
from pb_events.model.command import Command
from pb_events.model.names import slug
from pb_events.point_blank import commands as pb
from pb_events.point_blank.state import Character, Encounter

NEW = pb.New(seed="benchmark")
HEROES = {"joe": "red", "mei": "blue", "tang": "green", "fong": "gold"}
SCENE_EVENTS = 1_000
SHOT = "shoot joe thug --force benchmark"
SHOWDOWN = ("new --seed s --scenario bank-job", *["scene --next"] * 3)


def build(
    path: Path, events: int, log: list[Request[Command]] | None = None, crowd: int = 0
) -> int:
    """Play until there are this many events, and stop in mid-fight. Returns how many there are.

    `log` gets the orders that were accepted, and then there are no amendments. A `crowd` of
    bystanders stands in every scene.
    """
    random, count = Random(1), 0
    with freeze_time("2020-01-01") as clock, Campaign.draft(path, Request(NEW)) as campaign:

        def do(command: Command) -> None:
            nonlocal count
            with suppress(Refusal):
                count += len(campaign.do(command).events)
                if log is not None:
                    log.append(Request(command))

        for name, player in HEROES.items():
            guns = ("autopistol", "autopistol", "shotgun")
            skills = ("combat=expert", "awareness=professional")
            do(pb.Hero(name, player, str=16, spd=16, skill=skills, weapon=guns, train=("combat",)))
        for scene in range(1, max(round(events / SCENE_EVENTS), 1) + 1):
            for command in _between_scenes(scene, crowd):
                if isinstance(command, Scene) and scene > 1:
                    clock.tick(timedelta(days=1))
                do(command)
            while count < scene * SCENE_EVENTS:
                for command in _phase(campaign, random):
                    do(command)
                    if random.random() < 0.02:
                        do(Undo())
                        do(command)
                amendable = not isinstance(campaign.timeline.head.command, Amend)
                if log is None and random.random() < 0.01 and amendable:
                    steps = campaign.amend(
                        campaign.head, Note("A shutter bangs."), insert=True
                    ).steps
                    count += sum(len(new.events) for _, new in steps if new)
    return count


def _between_scenes(scene: int, crowd: int) -> Iterator[Command]:
    if scene > 1:
        yield Cease()
        for name, player in HEROES.items():
            yield pb.Award(player, flair=3, effect=2)
            yield pb.Excuse(player, scene=scene - 1)
            yield Set(name, "wound", "none")
    yield Scene(f"Warehouse {scene}")
    if scene == 1:
        yield Note("Somewhere, a xylophone.")
    yield Note("The doors roll back on rows of crates, and a great many men with guns.")
    for group in ("thug", "punk", "goon"):
        yield pb.Add(group, "henchman", 10)
    yield pb.Add("minder", "bodyguard", 2, weapon=("smg",))
    yield pb.Add("clerk", "bystander", 2 + crowd)
    for role in ("Informer", "Fence", "Driver"):
        yield pb.Add(f"{role} of bay {scene}a", "bystander")
        yield Remove(slug(f"{role} of bay {scene}a"))
    for name in HEROES:
        yield pb.Check(name, "awareness")
        yield Say(name, "We were told that the place would be empty.")
    yield Fight()


def _phase(campaign: Campaign, random: Random) -> Iterator[Command]:
    state: Encounter = campaign.state
    foes = [c for c in state.characters.values() if c.alive and c.weapons and not c.player]
    if len(foes) < 12:
        yield pb.Add("thug", "henchman", 10)
    for name in HEROES:
        yield from _hero(campaign.state.characters[name], random.choice(foes).id, random)
    for minder in ("minder1", "minder2"):
        yield pb.Shoot(minder, (random.choice(list(HEROES)),), cover="soft")
    if campaign.state.phase == 4:
        for group in ("thug", "punk", "goon"):
            yield pb.Shoot(group, ("heroes",), cover=random.choice(("soft", "hard")))
    yield Next()


def _hero(hero: Character, foe: str, random: Random) -> Iterator[Command]:
    luck = random.random()
    if hero.wound in ("critical", "mortal", "fatal"):
        yield Set(hero.id, "wound", "minor")
    if hero.weapons[0].state == "dropped":
        yield pb.Pickup(hero.id)
    elif hero.weapons[0].state == "out":
        yield pb.Reload(hero.id)
    elif luck < 0.1:
        yield pb.Check(hero.id, "athletics", mod=("-5:wet floor",))
    elif luck < 0.2:
        yield pb.Strike(hero.id, (foe,))
    else:
        yield pb.Shoot(hero.id, (foe,), aim=5 * (luck < 0.4), cover="hard" if luck > 0.6 else None)
    if luck > 0.9:
        yield Say(hero.id, "Is that all you have?")
