"""An amend form shows all of its entry, and sends exactly what it shows."""

from random import Random

import msgspec
import pytest
from playwright.sync_api import expect

from commands.web.panels import panel
from commands.web.table_store import REFEREE
from pb_events import Campaign
from pb_events.commands import Amend
from pb_events.games import FOLDERS
from tests.commands.web.conftest import BANK
from tests.support.pages import tap
from tests.support.random_play import opening, random_line

LINE_OF_FORM = """(html) => {
    const body = Object.assign(document.createElement("div"), { innerHTML: html });
    restoreDrafts(body);
    const form = one("form[data-idle]", body);
    return form && form.checkValidity() && !unanswered(form) && lineOf(form);
}"""


@pytest.fixture
def line_of_form(table, sit):
    """Return the line that the page's own script makes of an entry's untouched amend form."""
    page = sit(table, "referee")

    def line(hosted, number):
        return page.evaluate(LINE_OF_FORM, panel(hosted.seat(), "entry", {"number": number}))

    return line


def played(campaign):
    """Return the state and every entry in force, without the numbers that an amendment renews."""
    entries = [entry for entry in campaign.history() if not isinstance(entry.command, Amend)]
    return msgspec.to_builtins(campaign.state), [
        (e.command, e.mode, e.secret, e.how, e.why, e.force, e.reroll, [r.faces for r in e.rolls])
        for e in entries
    ]


@pytest.mark.parametrize("system", FOLDERS)
def test_sending_any_kind_of_amend_form_unchanged_changes_nothing(host, line_of_form, system):
    hosted = host(opening(system, "amend"))
    campaign, random, tried = hosted.table.campaign, Random(2), set()
    for n in range(300):
        line = random_line(campaign, random, ("adventure", "rewind", "undo", "redo"))
        head = campaign.head
        declares = campaign.state.fighting and not n % 3
        hosted.order(REFEREE, f"declare {line}" if declares else line)
        for entry in list(campaign.journal.line(campaign.head, head)):
            kind = (
                type(entry.command),
                entry.mode,
                entry.secret,
                bool(entry.faces or entry.force),
            )
            if kind in tried:
                continue
            tried.add(kind)
            before, amendment = played(campaign), line_of_form(hosted, entry.number)
            assert amendment, line

            hosted.do(REFEREE, amendment)

            assert played(campaign) == before, (line, amendment)
            hosted.do(REFEREE, "undo")

    assert len(tried) > 12


def test_repeated_targets_and_odd_modifiers_are_sent_back_as_they_were(host, line_of_form):
    hosted = host(BANK)
    hosted.do(REFEREE, 'shoot lau thug3 thug1 thug3 --force Fast --shots 3 --mod "-1:wet; dark"')
    line = line_of_form(hosted, hosted.table.campaign.head)

    assert '"lau" "thug3" "thug1" "thug3"' in line
    assert '--mod "-1:wet; dark"' in line


def test_an_amendment_can_clear_secrecy_and_is_previewed_in_sight(table, sit):
    table["referee"].do("shoot mei thug1 --shots 1 --roll 2 --damage 9 --secret --how Spins")
    referee = sit(table, "referee")
    referee.locator("[data-part=log] button", has_text="shoot Thug 1").click()
    tap(referee, "Amend it")

    referee.get_by_label("Secret", exact=True).uncheck()
    referee.get_by_label("Describe it").fill("")

    expect(referee.locator(".foreseen")).to_be_in_viewport(ratio=1)
    expect(referee.get_by_label("Why").filter(visible=True)).to_have_count(1)
    tap(referee, "Amend")
    expect(referee.locator("dialog")).to_be_hidden()
    with Campaign.open(table.file) as campaign:
        shot = list(campaign.history())[-2]
    assert (shot.command.targets, shot.secret, shot.how) == (("thug1",), False, "")
