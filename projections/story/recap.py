"""`recap`: what mattered in an evening, how things stand, and each hero's figures."""

from collections.abc import Iterator

from msgspec import Struct

from pb_events import Campaign
from pb_events.model.events import Rolled, SceneOpened
from pb_events.model.game import AnyGame
from pb_events.model.state import AnyStage
from pb_events.model.veils import apparent
from projections.board import card_of
from projections.formatting.lines import capital, series
from projections.game_views import views_of
from projections.secrets import Lens
from projections.story.cast import Cast
from projections.story.facts import GRAVE, flagged
from projections.story.frames import heroes_of, moments
from projections.story.narrator import Narrator
from projections.story.plot_points import Plot
from projections.views.highlights import highlighted
from projections.views.spans import Span, evenings_back

_WORDS = 165
"""About how many words can be read aloud in a minute."""
_WORDS_PER_LINE = 9
"""The allowance for each line about who is hurt or what is owed."""


class SceneRecap(Struct):
    scene: int
    title: str
    told: list[str]
    """The paragraphs of `plot`, followed by the body count and the awards."""
    plot: list[str]


class HeroFigures(Struct):
    name: str
    player: str
    rolls: int = 0
    attacks: int = 0
    hits: int = 0
    hit_rate: float | None = None
    luck: float | None = None
    """How far the hero's dice ran from average, from -1 (the worst on every die) to 1."""
    best_hit: str = ""


class Recap(Struct):
    scenes: list[SceneRecap]
    hurt: list[str]
    owed: list[str]
    heroes: list[HeroFigures]
    title: str
    """The evening's title, if it has one."""


def latest_recap(campaign: Campaign, lens: Lens, head: int) -> Recap:
    """Return the recap of the last evening that had any play, and not only preparation."""
    fallback = None
    for evening in evenings_back(campaign.timeline, head):
        recap, last_played = _read(campaign, lens, head, evening)
        if last_played and not _was_prepared(campaign, last_played):
            return recap
        fallback = fallback if fallback and fallback.scenes else recap
    assert fallback
    return fallback


def _was_prepared(campaign: Campaign, number: int) -> bool:
    """Return whether an entry is one of the lines with which a prepared scene opened."""
    entry = campaign.journal.entry(number)
    opening = campaign.journal.entry(entry.opened)
    cued = any(isinstance(event, SceneOpened) and event.cued for event in opening.events)
    # The entries that one command wrote all link back to the head before them.
    return cued and entry.back == opening.back


def recap_of(campaign: Campaign, lens: Lens, head: int, span: Span) -> Recap:
    return _read(campaign, lens, head, span)[0]


def _read(campaign: Campaign, lens: Lens, head: int, span: Span) -> tuple[Recap, int]:
    """Return a span's recap, and the last entry of the last passage with play in it, if any."""
    recap, figures, plot = Recap([], [], [], [], span.title), _Figures(), Plot()
    highlights = highlighted(campaign.timeline, head)
    last_played, whole, busy = 0, False, False
    for moment in moments(campaign, lens, head, span, dice=True, highlights=highlights):
        narrator, state = moment.narrator, moment.state
        rolled = [figures.take_in(e, narrator.cast) for e in moment.events if type(e) is Rolled]
        if plot.take_in(moment) or any(rolled):
            last_played = moment.passage.last
        whole |= moment.passage.opens_scene
        busy |= bool(moment.facts)
        if not moment.passage.ends_scene:
            continue
        heroes = heroes_of(state, lens)
        tally = list(_tally(narrator, narrator.cast.heroes(heroes)))
        recap.scenes.append(SceneRecap(state.scene, state.title, tally, []))
        # If a scene began on another evening, its awards may have been made then.
        if whole and busy:
            recap.owed += narrator.owed({narrator.cast.player(p): h for p, h in heroes.items()})
        if state.scene == span.scenes[-1]:
            recap.hurt += _hurt(campaign.game, state, lens, narrator)
            recap.owed += _scores_to_settle(narrator)
        whole = busy = False
    closing = _WORDS_PER_LINE * (len(recap.hurt) + len(recap.owed))
    told = plot.told(max(_WORDS - closing, _WORDS * 2 // 3))
    for scene in recap.scenes:
        scene.plot = told.get(scene.scene, [])
        scene.told[:0] = scene.plot
    recap.scenes = [scene for scene in recap.scenes if scene.told]
    recap.heroes = figures.heroes()
    return recap, last_played


def _tally(narrator: Narrator, heroes: dict[str, str]) -> Iterator[str]:
    """Yield a scene's body count and its awards."""
    yield from (flagged(block.text, block.secret) for block in narrator.memory.body_counts())
    for secret in (False, True):
        ranking = narrator.awards.ranking(secret)
        if awards := series([f"{heroes.get(player, player)} {n}" for player, n in ranking]):
            text = narrator.words.say("recap.awarded", score=narrator.score, awards=awards)
            yield flagged(text, secret)


def _hurt(game: AnyGame, state: AnyStage, lens: Lens, narrator: Narrator) -> Iterator[str]:
    views = views_of(game)
    seen, state = apparent(state).characters, lens.apparent(state)
    for c in state.characters.values():
        if not (c.player and lens.sees(c)):
            continue
        card, public = (card_of(views.sheets, each, state, lens) for each in (c, seen[c.id]))
        if (look := views.sheets.look(card)).hurt:
            standing = ", ".join((look.wound, *look.conditions))
            text = narrator.words.say("recap.hurt", hero=card["name"], state=standing)
            known = views.sheets.look(public)
            differs = (known.wound, known.conditions) != (look.wound, look.conditions)
            yield flagged(text, c.hidden or differs)


def _scores_to_settle(narrator: Narrator) -> Iterator[str]:
    cast, memory = narrator.cast, narrator.memory
    for foe, grudges in memory.grudges.items():
        for victim, (gravity, _) in grudges.items():
            living = foe not in memory.dead and victim not in memory.dead
            if living and gravity >= GRAVE and cast.figure(victim).hero:
                hero = capital(cast.name(victim))
                yield narrator.words.say("recap.score", hero=hero, foe=cast.name(foe))


class _Figures:
    def __init__(self) -> None:
        self._heroes: dict[str, HeroFigures] = {}
        self._luck: dict[str, list[float]] = {}
        """By hero, the sum of their dice's luck and the number of dice."""
        self._best: dict[str, int] = {}

    def take_in(self, roll: Rolled, cast: Cast) -> bool:
        """Count a roll if it is a hero's, and return whether it is."""
        if not (player := cast.figure(roll.who).player):
            return False
        hero = self._heroes.setdefault(roll.who, HeroFigures(cast.name(roll.who), player))
        hero.rolls += 1
        if roll.purpose == "attack" and roll.success is not None:
            hero.attacks += 1
            hero.hits += roll.success
        damage = roll.purpose.endswith("damage")
        if damage and (roll.total or 0) > self._best.get(roll.who, 0):
            self._best[roll.who] = roll.total or 0
            target = f" on {cast.name(roll.target)}" if roll.target else ""
            hero.best_hit = f"{roll.total}{target}"
        # Only for a test or for damage is it known whether a high face is good.
        if damage or roll.success is not None:
            luck, upward = self._luck.setdefault(roll.who, [0, 0]), roll.total is not None
            for sides, face, _ in roll.each_die():
                luck[0] += (2 * (face - 1) / (sides - 1) - 1) * (1 if upward else -1)
                luck[1] += 1
        return True

    def heroes(self) -> list[HeroFigures]:
        for who, hero in self._heroes.items():
            hero.hit_rate = round(hero.hits / hero.attacks, 3) if hero.attacks else None
            total, dice = self._luck.get(who, (0, 0))
            hero.luck = round(total / dice, 3) if dice else None
        return sorted(self._heroes.values(), key=lambda hero: hero.name)
