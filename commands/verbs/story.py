"""`story`."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from commands.session import Session
from pb_events import BadUsage, Unusable
from pb_events.commands import Name, Ordinal, Text
from projections.secrets import Lens, lens_for
from projections.story.formats import as_fountain, as_markdown, as_text
from projections.story.frames import frames
from projections.text import WIDTH, Line, printable, wrap

_SUFFIXES = {".md": "md", ".fountain": "fountain", ".html": "html", ".htm": "html"}


def story(
    session: Session,
    *,
    format: Literal["text", "md", "fountain", "html"] | None = None,
    scene: Ordinal | None = None,
    dice: bool = False,
    referee: bool = False,
    player: Name = "",
    output: Text = "",
    at: Name | None = None,
    json: bool = False,
) -> None:
    if output:
        session.forbid_in_script("-o")
    campaign, screen = session.campaign, session.screen
    kind = "json" if json else format or _SUFFIXES.get(Path(output).suffix.lower(), "text")
    lens = shared_lens(session, referee, player)
    told = frames(
        campaign,
        lens,
        campaign.resolve(at),
        scene,
        dice=dice or kind == "html",
        boards=kind == "html",
    )
    chunks: Iterable[str]
    if kind == "html":
        from projections.story.page import as_page

        chunks = as_page(campaign.game, told)
    elif kind == "json":
        chunks = [screen.json_text({"frames": list(told)})]
    elif kind == "md":
        chunks = as_markdown(told)
    elif kind == "fountain":
        chunks = as_fountain(told)
    elif output:
        chunks = (
            f"{text}\n" for line in as_text(told, WIDTH) for text in wrap(printable(line.text))
        )
    else:
        screen.show(as_text(told, min(screen.width, WIDTH)))
        return
    if output:
        _save(session, Path(output).expanduser(), chunks)
        whose = "the referee's" if referee else "the players'"
        if player:
            whose = f"{lens.player}'s"
        screen.show([Line(f"Wrote {output}, in {whose} view.", "code")])
    else:
        screen.write(chunks)


def shared_lens(session: Session, referee: bool, player: str) -> Lens:
    """For what is made to be shared: the players' view, unless the referee's is asked for."""
    if referee and player:
        raise BadUsage("--referee already shows what is every player's own.", "Leave out --player.")
    return lens_for(session.campaign.game, session.campaign.state, not referee, player)


def _save(session: Session, path: Path, chunks: Iterable[str]) -> None:
    """The file appears whole or not at all, and never in place of a campaign."""
    path = path.resolve()
    draft = path.with_name(f".pb-story-{os.getpid()}")
    try:
        if _is_campaign(session, path):
            raise Unusable(
                f"{path.name} is a campaign or part of one.", "Write the story elsewhere."
            )
        direct = path.exists() and not path.is_file()
        with (path if direct else draft).open("w", encoding="utf-8") as file:
            file.writelines(chunks)
        if not direct:
            draft.replace(path)
    except OSError as error:
        raise Unusable(f"Cannot write {path}: {error.strerror}.", "Choose another place.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _is_campaign(session: Session, path: Path) -> bool:
    if not path.is_file():
        return False
    # Asked first, since opening and closing our own file would drop SQLite's locks on it.
    if path.samefile(session.path) or path.name.endswith(("-wal", "-shm")):
        return True
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"
