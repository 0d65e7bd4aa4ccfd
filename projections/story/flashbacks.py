"""Tell a disclosed entry as the players would have seen it if it had been open."""

from msgspec.structs import replace

from pb_events import Campaign, Entry
from pb_events.journal.past import JournalPast
from pb_events.model.events import Rolled
from pb_events.model.state import AnyStage
from projections.formatting.rolls import roll_text
from projections.game_views import views_of
from projections.secrets import PlayersLens
from projections.story.facts import Block, Flashback
from projections.story.narrator import Narrator
from projections.story.passages import PassageBuilder
from projections.story.wording import told_events
from projections.views.walk import walk


def recalled(campaign: Campaign, flashback: Flashback, head: int) -> Flashback:
    """Return the flashback with its paragraphs, which are the same for every viewer."""
    game, views = campaign.game, views_of(campaign.game)
    secret = JournalPast(campaign.timeline, max(head, flashback.by)).successor(flashback.entry)
    assert secret
    entry, state = replace(secret, secret=False), _stage_for(campaign, secret, flashback.by)
    lens, told = PlayersLens(views.secrets), told_events(game)
    narrator = (views.narrator or Narrator)(game, views.folder, state)
    builder = PassageBuilder(game, lens, state, narrator.dealer)
    scene, fighting = state.scene, state.fighting
    for _, event in walk([entry], state):
        seen = lens.event(event, entry, state) if type(event) in told else None
        builder.watch(event, seen, entry)
    events = builder.passage.events
    narrator.cast.renames = campaign.state.renames
    narrator.cast.meet(builder.passage.cast)
    blocks = narrator.told(narrator.read(events, fighting, lambda down: True))
    if narrator.awards.totals:
        blocks += narrator.summary(narrator.cast.heroes())
    # A roll that has no prose is told by its dice.
    for roll in [] if blocks else [event for event in events if type(event) is Rolled]:
        roller = narrator.cast.roller(roll.who)
        blocks.append(Block("action", f"{roller}: {roll_text(roll, views.reporter.verdicts)}"))
    marked = (
        replace(b, kind="note" if b.kind == "summary" else b.kind, flashback=scene) for b in blocks
    )
    return replace(flashback, blocks=tuple(marked))


def _stage_for(campaign: Campaign, entry: Entry, disclosure: int) -> AnyStage:
    """Return the state before an entry, with whoever has since come out of hiding in view."""
    then, now = map(campaign.timeline.state_at, (entry.parent, disclosure))
    past, then.begun = JournalPast(campaign.timeline, disclosure), True
    for who, character in then.characters.items():
        if not character.hidden:
            continue
        left = who not in now.characters and past.absent().get(who)
        latest = past.as_they_left(left) if left else now
        later = latest.characters.get(who)
        # In another scene, a group's id may belong to someone else.
        if later and not later.hidden and (latest.scene == then.scene or not character.number):
            character.hidden = False
            character.billing, character.billing_number = later.billing, later.billing_number
    return then
