"""Fixtures for the tests of the HTML replay."""

from pathlib import Path

import pytest

from commands.main import run

REPLAYS = Path(__file__).parents[3] / "replays"


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    """job(line) is the page that the line makes of the bank job."""
    folder = tmp_path_factory.mktemp("job")
    campaign = ["-f", str(folder / "job.db")]
    assert run([*campaign, "run", str(REPLAYS / "bank-job.fight")]) == 0

    def made(line="story"):
        path = folder / f"{line.replace(' ', '')}.html"
        assert path.exists() or run([*campaign, *line.split(), "-o", str(path)]) == 0
        return path

    return made


@pytest.fixture
def story_of(given, tmp_path):
    def made(script):
        (path := tmp_path / "story.html").write_text(given(script)("story --format html"), "utf-8")
        return path

    return made


@pytest.fixture
def visit(browser):
    """Opens a page offline, and fails on any error, dialog or request that it causes."""
    contexts, troubles = [], []

    def opened(path, link="", **options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        for trouble in ("pageerror", "dialog", "console"):
            page.on(trouble, lambda what: troubles.append(what))
        page.on("request", lambda r: r.url.startswith(path.as_uri()) or troubles.append(r))
        page.goto(path.as_uri() + link)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert troubles == []
