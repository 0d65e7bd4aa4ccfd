"""The Honour audit: each scene's ledger, and the findings that the referee should look at."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pb_events import Campaign
from pb_events.journal.checkpoints import load_projection
from pb_events.journal.journal import Journal
from pb_events.journal.past import JournalPast
from pb_events.messages import EntryNumber, Message, UserText
from pb_events.point_blank.state import Encounter
from projections.point_blank.corrections import corrections
from projections.point_blank.findings import Finding, interventions, open_items
from projections.point_blank.ledger import Account, Deeds, SceneLedger, ledger
from projections.point_blank.undone import TakenBack
from projections.secrets import Lens


class Audit(Struct, frozen=True):
    scenes: list[SceneLedger]
    findings: list[Finding] | None
    """None in the players' version, which does not reveal whether there are findings."""

    def listed(self, *, open: bool) -> list[Finding]:
        """Return the findings still to settle or, with `open=False`, those only on the record."""
        return [finding for finding in self.findings or () if finding.open == open]

    def overall(self) -> dict[str, Account]:
        """Return each player's account, summed over all the audited scenes."""
        accounts: dict[str, Account] = {}
        for page in self.scenes:
            for name, account in page.players.items():
                whole = accounts.setdefault(name, Account([], Deeds(), account.opening))
                whole.extend(account)
        return accounts


def audit(campaign: Campaign, point: str | None, numbers: range, lens: Lens) -> Audit:
    head = campaign.resolve(point)
    now = campaign.at(head).of(Encounter)
    scenes, stepped_in, awarded = ledger(campaign, head, now, numbers, lens)
    if not lens.referee:
        return Audit(scenes, None)
    journal, last = campaign.journal, head if point else len(campaign.journal)
    code = Path(__file__).parent
    undone = load_projection(campaign.timeline, TakenBack, last, code, code.parent)

    def scene_of(opening: int, number: int) -> int:
        return min(undone.scene_of(opening, number, now.scene), now.scene)

    # Nobody expects an award for a past scene that had no fight, and no award to anyone.
    quiet = {page.scene for page in scenes if page.scene < now.scene and not page.fought} - awarded
    # What was undone comes first, since entering it again may settle a death or a missing award.
    corrected = corrections(undone, JournalPast(campaign.timeline, head), now)
    findings = [
        *(finding for finding in corrected if finding.scene in numbers),
        *(f for f in open_items(now, numbers) if f.kind != "missing-award" or f.scene not in quiet),
        *undone.rerolls.findings(journal, scene_of, numbers),
        *(finding for entry in stepped_in for finding in interventions(entry)),
    ]
    findings = [replace(each, player=now.called_now(each.player)) for each in findings]
    if undone.dismissals:
        findings = [_with_dismissal(finding, undone, journal, head) for finding in findings]
    return Audit(scenes, sorted(findings, key=lambda finding: finding.scene))


def _with_dismissal(finding: Finding, undone: TakenBack, journal: Journal, head: int) -> Finding:
    origin = journal.entry(finding.entry).first_number if finding.entry else 0
    if not (number := max(undone.dismissals.get(origin, ()), default=0)):
        return finding
    why = next(journal.line(head, number - 1, number)).why
    reason = Message(" (“", UserText(why), "”)") if why else ""
    message = Message(finding.message, " Dismissed in ", EntryNumber(number), reason, ".")
    return replace(finding, message=message, open=False, dismissed=number)
