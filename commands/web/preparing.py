"""The referee's Prepare tab: its panels, and loading an adventure that the browser sends."""

from pathlib import PureWindowsPath

from commands.language.help import about
from commands.language.scripts import commands_of, text_of
from commands.language.words import split
from commands.results import Fields
from commands.verbs.new import adventure_from, is_preparable
from commands.verbs.preparing import revise
from commands.web.forms import Forms
from commands.web.read_workers import LongRead
from commands.web.rendering import macro
from commands.web.table_seat import TableSeat
from pb_events.commands import Scene
from pb_events.errors import Refusal
from pb_events.journal.preparation import preparation_of
from pb_events.model import limits
from pb_events.model.command import Request
from projections.views.prepared import play_up_to


def prepare(seat: TableSeat) -> LongRead:
    """Return the read that draws the tab. It tries every scene, so a worker runs it."""
    return LongRead(None, "prepared", "prepare")


def forecast(seat: TableSeat, part: int, runs: int) -> LongRead:
    """Return the read that says how the fight of prepared scene `part` may go."""
    return LongRead(None, f"prepared {part} --odds --runs {runs}", "lines")


def prepared_form(
    seat: TableSeat, verb: str = "", line: str = "", part: int | None = None, at: int | None = None
) -> str:
    """Draw the form for a new line of scene `part`, or for line `at`, or with neither a new scene.

    The form offers the characters who would be on stage when the line is reached.
    """
    campaign, words = seat.campaign, split(line or verb) or ["help"]
    found, values = seat.verb(words)[0], (line and seat.read(words).values) or {}
    with campaign.rehearsing():
        preparation = preparation_of(campaign.timeline)
        play_up_to(campaign, preparation, len(preparation.scenes) + 1 if part is None else part, at)
        form = Forms(seat).form(found, values)
    if found.command is Scene:
        # A prepared scene has its own title, so it cannot ask for the next one.
        form.fields = [field for field in form.fields if field.kind != "flag"]
        for title in form.named("title"):
            title.required = True
    return macro("prepare", "line_form", form, preparation.row, part, at)


def prepared_verbs(seat: TableSeat, part: int) -> str:
    """Draw a button for each verb that a line of a prepared scene can use."""
    verbs = [
        (about(seat.game(), name).get("job", "More"), name)
        for name, verb in sorted(seat.catalog.of(seat.game()).items())
        if is_preparable(verb) and verb.command is not Scene
    ]
    return macro("prepare", "verbs", seat, verbs, part)


def prepared_scenes(seat: TableSeat, part: int = 0) -> str:
    """Draw the form that opens a prepared scene, with scene `part` or else the next one chosen."""
    preparation = preparation_of(seat.campaign.timeline)
    if not preparation.scenes:
        raise Refusal("No scene is prepared.", "Write one on the Prepare tab.")
    form = Forms(seat).form(seat.verb(["scene"])[0], {})
    staying = [field for field in form.fields if field.kind == "picks" and field.options]
    chosen = part or (preparation.next.number if preparation.next else 0)
    return macro("prepare", "opening", seat, preparation.scenes, chosen, staying)


PANELS = (prepare, forecast, prepared_form, prepared_verbs, prepared_scenes)


def load_script(seat: TableSeat, file_name: str, data: bytes) -> Fields:
    """Replace the unplayed scenes with those of a script. The file's name is only a label."""
    name = PureWindowsPath(file_name).name[-limits.NAME_LENGTH :] or "adventure"
    lines = list(commands_of(text_of(data, name, limits.SCENARIO_BYTES), name))
    read = adventure_from(seat, name, lines)
    result = revise(seat, Request(read), read)
    seat.table.unsettled = True
    seat.table.settle()
    return result
