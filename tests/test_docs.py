"""The manual shows what the program really does."""

import re

import pytest

from commands.web import limits as table_limits
from docs.build import PAGES, ROOT, rebuilt
from pb_events.journal.raw_reader import LOCK_SECONDS
from pb_events.model import limits

README = ROOT / "README.md"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_page_is_up_to_date(page):
    text = page.read_text("utf-8")

    assert rebuilt(text) == text, "Run `python -m docs.build`, and read what changes."


def test_the_only_example_that_is_refused_is_the_one_that_means_to_be():
    hints = [
        page.name
        for page in PAGES
        for _ in re.findall("^Hint: ", page.read_text("utf-8"), re.MULTILINE)
    ]

    assert hints == ["first-fight.md"]


def test_the_api_examples_run():
    examples = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.DOTALL
    )
    names = {}

    exec("\n".join(examples), names)

    assert "sniper" not in names["for_everyone"]["characters"]


def test_the_readmes_story_is_real(given):
    (excerpt,) = re.findall(r"```text\n(.*?)```", README.read_text("utf-8"), re.DOTALL)

    assert len(excerpt.split()) > 20
    assert excerpt in given((ROOT / "replays/bank-job.fight").read_text("utf-8"))("story")


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    for page in (README, *PAGES):
        for target, anchor in re.findall(
            r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")
        ):
            linked = page.parent / target if target else page
            assert linked.exists()
            if anchor:
                assert f"# {anchor.replace('-', ' ')}\n" in linked.read_text("utf-8").lower()
    assert all(f"docs/{page.name}" in README.read_text("utf-8") for page in PAGES)


CAMPAIGN_LIMITS = {
    "a name; a text; a line": "{NAME_LENGTH}; {TEXT_LENGTH}; {LINE_LENGTH} characters",
    "a number such as a modifier; names in a list": "{NUMBER}; {LIST_LENGTH}",
    "a script or one that is piped; a scenario": "{SCRIPT_BYTES}; {SCENARIO_BYTES}",
    "one entry; all that a script adds to a campaign, or an amendment": (
        "{ENTRY_BYTES}; {STAGED_BYTES}"
    ),
    "entries that an amendment decides again": "{AMENDED_ENTRIES}",
    "a line of an export": "{EXPORT_LINE_BYTES}",
    "dice in a roll; sides on a die": "{DICE}; {SIDES}",
    "characters on stage, the dead included; marks on one": "{CHARACTERS}; {MARKS}",
    "a `sql` query's time; its answer; one value; a `LIKE` pattern": (
        "{SQL_SECONDS} seconds; {SQL_BYTES}; {SQL_VALUE_BYTES}; {SQL_PATTERN_BYTES}"
    ),
    "items; tracks; the most that a track can hold": "{ITEMS}; {TRACKS}; {NUMBER}",
    "`simulate`": "{RUNS} runs of {RUN_ROUNDS} rounds",
    "waiting for another program's lock": "{LOCK_SECONDS} seconds",
}
TABLE_LIMITS = {
    "A request's body": "{BODY_BYTES}, sent within {BODY_SECONDS} seconds",
    "An `id`": "{ID_LENGTH} characters; each seat's last {REMEMBERED_IDS} are remembered",
    "The answer to a long read, such as `story`, that is remembered": "{REMEMBERED_BYTES}",
    "Requests from a seat": (
        "{BURST} at once, then {PER_SECOND} a second. The referee has ten times both"
    ),
    "Open pages": "{SEAT_STREAMS} for a seat, and {STREAMS} in all",
    "Connections": "{CONNECTIONS}, or fewer where a process may open few files",
    "A connection's wait for a request with a key": "{HEADER_SECONDS} seconds",
    "Invited players": "{PLAYERS}",
    "A long read, such as `simulate`": (
        "{LONG_READ_SECONDS} seconds, or {ABANDONED_SECONDS} after its page has closed"
    ),
    "A page's wait for a change": "{POLL_SECONDS} seconds",
    "[Notifications](by-post.md#notifications)": (
        "{QUEUED_MESSAGES} waiting for a reader, and {SEND_TRIES} tries for each"
    ),
}


def spelled(name, value):
    if not name.endswith("BYTES"):
        return f"{value:,}"
    units = (2**20, "MB"), (2**10, "KB"), (1, "bytes")
    return next(f"{value // size} {unit}" for size, unit in units if value % size == 0)


@pytest.mark.parametrize(
    ("page", "rows", "values"),
    [
        ("campaigns.md", CAMPAIGN_LIMITS, vars(limits) | {"LOCK_SECONDS": LOCK_SECONDS}),
        (
            "table.md",
            TABLE_LIMITS,
            {k: v for k, v in vars(table_limits).items() if k != "USUAL_PORT"},
        ),
    ],
    ids=["campaigns", "table"],
)
def test_the_stated_limits_are_the_real_ones(page, rows, values):
    section = (ROOT / "docs" / page).read_text("utf-8").partition("## Limits")[2]
    stated = re.findall(r"^\| (.+?) \| (.+?) \|", section.partition("\n## ")[0], re.MULTILINE)
    real = {name: spelled(name, value) for name, value in values.items() if name.isupper()}

    assert dict(stated[1:]) == {what: cell.format(**real) for what, cell in rows.items()}
    assert set(re.findall(r"{(\w+)}", " ".join(rows.values()))) == set(real)
