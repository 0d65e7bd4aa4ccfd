"""Everyone with a name of their own, on stage or off."""

from msgspec import Struct

from pb_events.campaign import Campaign
from pb_events.journal.past import JournalPast
from pb_events.model.names import just_one, slug
from pb_events.model.state import AnyStage, Character
from pb_events.rules.past import Absent
from pb_events.rules.returning import find_absent


class Member(Struct, frozen=True):
    id: str
    name: str
    alias: str
    player: str
    alive: bool
    fate: str
    on_stage: bool
    scene: int
    """Where they were last seen."""
    title: str


def cast_of(campaign: Campaign) -> list[Member]:
    """Those on stage, then the others, the latest to leave first."""
    state = campaign.state

    def member(each: Character | Absent, seen_in: AnyStage | Absent) -> Member:
        return Member(
            id=each.id,
            name=each.name,
            alias=each.alias,
            player=each.player,
            alive=not each.fate,
            fate=each.fate,
            on_stage=seen_in is state,
            scene=seen_in.scene,
            title=seen_in.title,
        )

    absent = sorted(JournalPast(campaign.timeline).absent().values(), key=lambda each: -each.entry)
    everyone = [member(c, state) for c in state.characters.values() if _is_named(c)]
    return everyone + [member(each, each) for each in absent if _is_named(each)]


def _is_named(each: Character | Absent) -> bool:
    return not each.number or slug(each.name) != each.id


def last_seen(campaign: Campaign, typed: str) -> tuple[str, AnyStage]:
    """The id of someone off stage, and the state as they left it."""
    past = JournalPast(campaign.timeline)
    _, found = find_absent(past, typed)
    who = just_one(typed, [each.id for each in found])
    return who, past.as_they_left(past.absent()[who])
