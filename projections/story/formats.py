"""The story as text, Markdown and Fountain. Whatever a user typed stays text in each."""

import re
from collections.abc import Iterable, Iterator

from projections.story.frames import Frame
from projections.story.narrator import Block
from projections.text import Line, markdown, printable, wrap

# After a speaker's name these would mean an extension, or two speaking at once.
_NOT_IN_A_NAME = str.maketrans("()^", "（）＾")


def scene_title(frame: Frame) -> str:
    return f"Scene {frame.scene}: {frame.title}" if frame.title else f"Scene {frame.scene}"


def _with_openings(frames: Iterable[Frame]) -> Iterator[tuple[Frame, bool]]:
    """Each frame, and whether it is the first of its scene."""
    scene = None
    for frame in frames:
        yield frame, frame.scene != scene
        scene = frame.scene


def as_text(frames: Iterable[Frame], width: int) -> Iterator[Line]:
    for frame, opens in _with_openings(frames):
        if opens:
            yield from (Line(scene_title(frame), "head"), Line(""))
        yield from _frame_lines(frame, width)


def _frame_lines(frame: Frame, width: int) -> Iterator[Line]:
    if frame.heading:
        yield Line(frame.heading, "dim")
    for block in frame.blocks:
        text = f"    {block.speaker}: “{block.text}”" if block.speaker else block.text
        yield from (
            Line(line, "warn" if block.speaker else "") for line in wrap(printable(text), width, 0)
        )
        yield Line("")
    yield from (Line(f"    {roll}", "dim") for roll in frame.dice)
    if frame.dice:
        yield Line("")


def as_markdown(frames: Iterable[Frame]) -> Iterator[str]:
    for frame, opens in _with_openings(frames):
        parts = [f"## {markdown(scene_title(frame))}"] * opens
        parts += [f"### {frame.heading}"] * bool(frame.heading)
        parts += map(_markdown_block, frame.blocks)
        parts += ["\n".join(f"- {markdown(roll)}" for roll in frame.dice)] * bool(frame.dice)
        yield from (f"{part}\n\n" for part in parts)


def _markdown_block(block: Block) -> str:
    if block.speaker:
        return f"> **{markdown(block.speaker)}:** “{markdown(block.text)}”"
    return f"**{markdown(block.text)}**" if block.kind == "summary" else markdown(block.text)


def as_fountain(frames: Iterable[Frame]) -> Iterator[str]:
    """Every element is forced by its mark, so no user's words can turn it into another."""
    for frame, opens in _with_openings(frames):
        title = _fountain(frame.title or f"Scene {frame.scene}").upper()
        # A heading is forced by a full stop before a letter or digit.
        parts = [
            f".{title if title[:1].isalnum() else f'SCENE {frame.scene} {title}'} #{frame.scene}#"
        ] * opens
        parts += [f"## {frame.heading}"] * bool(frame.heading)
        for block in frame.blocks:
            text = _fountain(block.text)
            if block.speaker:
                # Brackets at the start would make the line a stage direction.
                speaker = _fountain(block.speaker).upper().translate(_NOT_IN_A_NAME)
                parts.append(f"@{speaker}\n{f'“{text}”' if text[0] in '(~!@#=>.' else text}")
            else:
                parts.append(f"!{text}")
        parts += [f"[[{_fountain(roll)} ]]" for roll in frame.dice]
        yield from (f"{part}\n\n" for part in parts)


def _fountain(text: str) -> str:
    """Escapes emphasis, and parts the pairs of marks that open a note or a cut passage."""
    escaped = re.sub(r"[\\*_]", r"\\\g<0>", printable(text).strip())
    return re.sub(r"([\[\]])(?=\1)", "\\1\u200b", escaped).replace("*/", "*\u200b/") or "…"
