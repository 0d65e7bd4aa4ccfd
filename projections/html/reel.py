"""Who is on stage at each moment of a page, as changes from the moment before."""

from collections.abc import Iterator

from pb_events.model.game import AnyGame
from pb_events.model.state import AnyStage, Character
from projections.board import card_of
from projections.secrets import Lens
from projections.story.frames import Moment
from projections.text.lines import printable
from projections.views.looks import Look
from projections.views.parts import views_of
from projections.views.portraits import looks_of

Person = tuple[str, int, str, str]
"""A name, a number in their group or 0, their player, and what is secret about them."""


class Reel:
    """Each person and each look is sent once, and known by its place in its table.

    Only those are looked at again whom an event has named, or who have a condition, which may end
    by itself. So a moment costs the same however many stand by.
    """

    def __init__(self, game: AnyGame, lens: Lens) -> None:
        self._lens, self._sheets, self._looks = lens, views_of(game).sheets, looks_of(game)
        self.people: dict[Person, int] = {}
        self.looks: dict[Look, int] = {}
        self._shown: dict[str, tuple[int, int] | None] = {}
        """By true id: the person and their look, or None for one who is not in view."""
        self._seen: dict[str, object] = {}
        self._touched: set[str] = set()
        self._passing: set[str] = set()
        self._scene, self._veiled = 0, False

    def follow(self, moments: Iterator[Moment]) -> Iterator[Moment]:
        for moment in moments:
            self._touched |= moment.passage.touched
            yield moment

    def changes(self, truth: AnyStage) -> str:
        """As "PERSON.LOOK" for each who has changed, and "PERSON." for each who has gone.

        As a scene opens, everyone is listed.
        """
        state, shown = self._lens.seeming(truth), self._shown
        present, veiled = state.characters, "" in truth.veils
        opens = state.scene != self._scene
        stale = present.keys() ^ shown.keys() | self._touched | self._passing
        if veiled or self._veiled:
            stale.update(present)
        self._scene, self._veiled, self._touched = state.scene, veiled, set()
        changes: dict[int, object] = {}
        new: list[Character] = []
        for who in stale:
            if who in present and self._differs(present[who], state):
                new.append(present[who])
            elif who not in present:
                self._passing.discard(who)
                self._seen.pop(who, None)
                if was := shown.pop(who, None):
                    changes[was[0]] = ""
        # The tables fill in an order that owes nothing to any true id.
        for c in sorted(new, key=self._lens.name_of):
            was, now = shown.get(c.id), self._look_at(c, state)
            shown[c.id] = now
            if was and was != now:
                changes.setdefault(was[0], "")
            if now and was != now:
                changes[now[0]] = now[1]
        if opens:
            changes = dict(filter(None, shown.values()))
        return " ".join(f"{person}.{look}" for person, look in sorted(changes.items()))

    def _differs(self, c: Character, state: AnyStage) -> bool:
        card = self._sheets.card(c, state) if self._sheets.card and c.alive else None
        seen = (c.name, c.billing, c.billing_number, c.hidden, c.player, c.alive, [*c.marks], card)
        if self._seen.get(c.id) == seen:
            return False
        self._seen[c.id] = seen
        return True

    def _look_at(self, c: Character, state: AnyStage) -> tuple[int, int] | None:
        lens = self._lens
        if not lens.sees(c):
            return None
        card = card_of(self._sheets, c, state, lens)
        look = self._looks.look(card)
        (self._passing.add if look.conditions else self._passing.discard)(c.id)
        name, number = lens.name_of(c)
        secret = "hidden" if c.hidden else str(card.get("real_name", ""))
        if lens.referee and not c.hidden and c.billing != name:
            secret = f"known as {c.billing}"
        person = (printable(name), number, printable(c.player), printable(secret))
        return (
            self.people.setdefault(person, len(self.people)),
            self.looks.setdefault(look, len(self.looks)),
        )
