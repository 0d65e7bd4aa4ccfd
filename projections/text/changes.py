"""What differs between two states, a line to each character."""

from collections.abc import Iterator

from pb_events.model.state import AnyStage
from projections.text.lines import Line, capital, merged
from projections.views.changes import Change


def change_lines(found: list[Change], state: AnyStage) -> Iterator[Line]:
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
