"""The manual shows what the program really does."""

import re

import pytest

from docs.build import PAGES, ROOT, rebuilt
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

    assert excerpt in given((ROOT / "replays/bank-job.fight").read_text("utf-8"))("story")


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    for page in (README, *PAGES):
        for target, anchor in re.findall(
            r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text("utf-8")
        ):
            assert (page.parent / target).exists()
            if anchor:
                assert (
                    f"# {anchor.replace('-', ' ')}\n"
                    in (page.parent / target).read_text("utf-8").lower()
                )
    assert all(f"docs/{page.name}" in README.read_text("utf-8") for page in PAGES)


def test_the_stated_limits_are_the_real_ones():
    stated = (ROOT / "docs/campaigns.md").read_text("utf-8").partition("## Limits")[2]

    for name, value in vars(limits).items():
        if name.isupper():
            sized = f"{value >> 20} MB" if value >= 2**20 else f"{value >> 10} KB"
            assert (sized if name.endswith("BYTES") else f"{value:,}") in stated, name
