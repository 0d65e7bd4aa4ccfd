"""`honour audit`: the ledger and its findings."""

from msgspec import Struct

from pb_events import Campaign
from pb_events.point_blank.state import Encounter
from projections.point_blank.findings import Finding, interventions, open_items
from projections.point_blank.ledger import Account, Deeds, SceneLedger, ledger
from projections.point_blank.undone import taken_back
from projections.secrets import Lens


class Audit(Struct, frozen=True):
    scenes: list[SceneLedger]
    findings: list[Finding] | None
    """None for the players, who are not told that there are any."""

    def overall(self) -> dict[str, Account]:
        """Each player's account over all the scenes."""
        accounts: dict[str, Account] = {}
        for page in self.scenes:
            for name, account in page.players.items():
                whole = accounts.setdefault(name, Account([], Deeds(), account.opening))
                whole.lines += account.lines
                whole.closing = account.closing
                for deed in Deeds.__struct_fields__:
                    total = getattr(whole.deeds, deed)
                    total += getattr(account.deeds, deed)
                    setattr(whole.deeds, deed, total)
        return accounts


def audit(campaign: Campaign, point: str | None, numbers: range, lens: Lens) -> Audit:
    head = campaign.resolve(point)
    now = campaign.at(head).of(Encounter)
    scenes, stepped_in = ledger(campaign, head, now, numbers, lens)
    if not lens.referee:
        return Audit(scenes, None)
    undone = taken_back(campaign, now, head if point else len(campaign.journal), numbers)
    quiet = {page.scene for page in scenes if page.scene < now.scene and _is_quiet(page)}
    findings = [
        *(f for f in open_items(now, numbers) if f.kind != "missing-award" or f.scene not in quiet),
        *undone,
        *(finding for entry in stepped_in for finding in interventions(entry)),
    ]
    return Audit(scenes, sorted(findings, key=lambda finding: finding.scene))


def _is_quiet(page: SceneLedger) -> bool:
    """With no fight, and no award for the scene to anyone, nobody is waiting for one."""
    lines = (line.what for account in page.players.values() for line in account.lines)
    return not page.fought and not any(what.startswith(("flair", "effect")) for what in lines)
