from contextlib import ExitStack, closing
from itertools import count

import pytest

from tests.support.hosting import Hosted
from tests.support.pages import LAPTOP, PHONE
from tests.support.serving import Served

WAIT_MS = 30_000
BANK = """new --seed table
hero Lau --player red --alias Vole --str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --weapon autopistol
hero Mei --player blue --str 12 --spd 16 --edu 10 --exp 10 --skill combat=expert --weapon magnum
scene "The bank"
add thug --as henchman --count 3 --actions 3
villain Kane --str 12 --spd 16 --edu 10 --exp 10 --skill combat=expert --weapon rifle --hidden
set red honour 10
fight
"""


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield lambda script=BANK, name="campaign": stack.enter_context(
            Served(tmp_path / f"{name}.db", script)
        )


@pytest.fixture
def host(tmp_path):
    """host(script) is a table in this process, with no server."""
    names = count()
    with ExitStack() as stack:
        yield lambda script: stack.enter_context(
            closing(Hosted(tmp_path / f"hosted{next(names)}.db", script))
        )


@pytest.fixture
def table(serve):
    return serve()


@pytest.fixture
def sit(browser):
    """sit(table, seat) is a page in a browser of its own. A script error or a blocked load fails."""
    from playwright.sync_api import expect

    expect.set_options(timeout=WAIT_MS)
    contexts, troubles = [], []

    def opened(table, seat, **options):
        viewport = LAPTOP if seat in ("referee", "screen") else PHONE
        contexts.append(browser.new_context(**{"viewport": viewport, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(WAIT_MS)
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda said: "Content Security" in said.text and troubles.append(said))
        page.goto(table.link(seat))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert troubles == []
